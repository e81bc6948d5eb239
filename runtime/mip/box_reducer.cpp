#include "runtime/mip/box_reducer.h"

#include "runtime/core/copy.h"
#include "runtime/image/srgb_tables.h"

namespace texq {

namespace {

// Kernels read whole blocks of weights.
std::size_t weights_for(int side) {
    return side / 2 + block_samples;
}

} // namespace

std::size_t BoxReducer::scratch_bytes(const Level &largest, int depth) {
    return Weights().size() *
           (weights_for(largest.width) + weights_for(largest.height) + weights_for(depth)) *
           sizeof(std::int16_t);
}

BoxReducer::BoxReducer(Context &context, const Level &source, std::byte *scratch, int depth)
    : context_(context), depth_(depth) {
    std::memset(scratch, 0, scratch_bytes(source, depth));
    auto *weights = reinterpret_cast<std::int16_t *>(scratch);
    for (std::size_t tap = 0; tap < across_.size(); ++tap) {
        across_[tap] = weights;
        down_[tap] = across_[tap] + weights_for(source.width);
        deep_[tap] = down_[tap] + weights_for(source.height);
        weights = deep_[tap] + weights_for(depth);
    }
    fill_weights(across_, source.width);
    fill_weights(down_, source.height);
    fill_weights(deep_, depth);
}

void BoxReducer::fill_weights(const Weights &weights, int source_side) const {
    context_.kernels.box_weights(source_side, Arg(weights[0], std::max(source_side / 2, 1)),
                                 Arg(weights[1]), Arg(weights[2]));
}

BoxReducer BoxReducer::from(int left, int top) const {
    BoxReducer moved = *this;
    for (std::size_t tap = 0; tap < across_.size(); ++tap) {
        moved.across_[tap] += left;
        moved.down_[tap] += top;
    }
    return moved;
}

void BoxReducer::reduce(const Image &source, const Image &next) const {
    context_.for_each_band(next.width, next.height, [&](int first, int end) {
        for (int y = first; y < end; y += source.width == 1 ? span_samples : 1) {
            reduce_row(source, next, y);
        }
    });
}

void BoxReducer::reduce_row(const Image &source, const Image &next, int y) const {
    auto *const reduce_odd = context_.kernels.reduce_odd[index_of(source.format)];
    // A row past the last one has no weight.
    const auto row = [&](int tap) { return source.row(std::min(2 * y + tap, source.height - 1)); };

    int x = 0;
    // It reads a third column, which the last texel of an even row does not have.
    const int with_third_column = (source.width - 1) / 2;
    if (reduce_odd != nullptr && with_third_column >= shortest_fast_row) {
        x = with_third_column;
        reduce_odd(Arg(row(0)), Arg(row(1)), Arg(row(2)), down_[0][y], down_[1][y], down_[2][y],
                   Arg(across_[0]), Arg(across_[1]), Arg(across_[2]), Arg(next.row(y), x));
    }
    for (; x < next.width; x += span_samples) {
        fill_span(source, next, x, y, [&](ChannelSums &sums, int count, std::byte *texels) {
            add_span(source, x, y, count, sums);
            sums.finish(Ties::to_even, whole_blocks(count), texels);
        });
    }
}

void BoxReducer::reduce_slices(const Image &source, const Image &next) const {
    const auto reduce_span = [&](int x, int y, int z) {
        const auto sum = [&](ChannelSums &sums, int count, std::byte *texels) {
            SharedSums mixed(sums);
            for (const int tap : {0, 2, 1}) {
                if (deep_[tap][z] != 0) {
                    SpanOf<std::int32_t> shares;
                    std::fill_n(shares.begin(), whole_blocks(count), deep_[tap][z]);
                    add_span({source.slice(2 * z + tap), source.format}, x, y, count, sums);
                    mixed.add(shares.data(), whole_blocks(count));
                }
            }
            mixed.finish(Ties::to_even, whole_blocks(count), texels);
        };
        fill_span(source, {next.slice(z), next.format}, x, y, sum);
    };
    const int rows = next.height * std::max(depth_ / 2, 1);
    context_.for_each_band(next.width, rows, [&](int first, int end) {
        for (int row = first; row < end; ++row) {
            const int y = row % next.height;
            const bool starts_span = source.width > 1 || y % span_samples == 0;
            for (int x = 0; starts_span && x < next.width; x += span_samples) {
                reduce_span(x, y, row / next.height);
            }
        }
    });
}

// The span runs down a level that is one texel wide, where each result has its own rows' weights.
template <typename Sum>
void BoxReducer::fill_span(const Image &source, const Image &next, int x, int y,
                           const Sum &sum) const {
    const Format &format = source.format;
    const bool upright = source.width == 1;
    const int count = std::min(span_samples, upright ? next.height - y : next.width - x);
    ChannelSums sums(context_.kernels, format, format);
    SpanOf<std::byte, largest_texel_bytes> texels;
    sum(sums, count, texels.data());
    copy_items(texels.data(), format.slot_bytes(), next.at(x, y), next.span_stride(upright),
               format.texel_bytes(), count);
}

void BoxReducer::add_span(const Image &source, int x, int y, int count, ChannelSums &sums) const {
    static constexpr SpanOf<std::int16_t> zero_weights{};
    const Format &format = source.format;
    const bool upright = source.width == 1;
    const int padded = whole_blocks(count);
    const int padded_taps = whole_blocks(2 * padded + 1);
    SpanOf<std::byte, 3 * largest_texel_bytes> texels;

    const int rows = source.height == 1 ? 1 : 2 + source.height % 2;
    for (const int tap : {0, 2, 1}) { // so that a flipped level gives the same sums
        if (upright ? tap >= rows : down_[tap][y] == 0) {
            continue;
        }
        const int available = upright ? source.height - 2 * y - tap : source.width - 2 * x;
        stage_items(source.at(2 * x, 2 * y + tap), source.span_stride(upright), texels.data(),
                    format.slot_bytes(), format.texel_bytes(), std::min(2 * count + 1, available),
                    padded_taps);
        const auto weights = [&](int column) {
            if (!upright) {
                return Arg(across_[column] + x);
            }
            return Arg(column == 0 ? down_[tap] + y : zero_weights.data());
        };
        sums.add(texels.data(), padded_taps,
                 [&](const double *row, const double *before, double *after, int /*which*/) {
                     context_.kernels.add_box_row(Arg(row), weights(0), weights(1), weights(2),
                                                  upright ? box_axis_weight : down_[tap][y],
                                                  sums.in_binary32(), Arg(before),
                                                  Arg(after, padded));
                 });
    }
}

int halve_levels(Context &context, std::span<const Level> levels, const Format &format) {
    auto *const halve = context.kernels.halve[index_of(format)];
    const auto halves = [&](const Level &level) {
        return halve != nullptr && level.width % 2 == 0 && level.height % 2 == 0 &&
               level.width >= 2 * shortest_fast_row;
    };
    const int most =
        std::min(context.kernels.traversal.levels_per_pass, static_cast<int>(levels.size()) - 1);
    int depth = 0;
    while (depth < most && halves(levels[depth])) {
        ++depth;
    }
    if (depth == 0) {
        return 0;
    }
    // A row of the deepest level stands for this many of level 1.
    const int rows = 1 << (depth - 1);
    context.for_each_band(levels[1].width * rows, levels[depth].height, [&](int first, int end) {
        for (int row = first * rows; row < end * rows; ++row) {
            // The second row of each pair completes a row of the next level.
            for (int level = 1, y = row; level <= depth; ++level, y /= 2) {
                halve(Arg(levels[level - 1].row(2 * y)), Arg(levels[level - 1].row(2 * y + 1)),
                      Arg(srgb_steps), Arg(levels[level].row(y), levels[level].width));
                if (y % 2 == 0) {
                    break;
                }
            }
        }
    });
    return depth;
}

} // namespace texq
