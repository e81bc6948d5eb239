#include "runtime/mip/wide_reducer.h"

#include "runtime/core/copy.h"
#include "runtime/image/address_mode.h"
#include "runtime/image/general_route.h"

namespace texq {

namespace {

// So that the columns under a span of results fit one ChannelSpan.
constexpr int span_results = 96;
constexpr std::array<std::int16_t, span_results> no_weights{};

std::size_t weights_for(const Level &level) {
    return std::max(level.width, level.height) / 2 + block_samples;
}

} // namespace

std::size_t WideReducer::scratch_bytes(const Level &largest) {
    return most_wide_taps * weights_for(largest) * sizeof(std::int16_t);
}

WideReducer::WideReducer(Context &context, const MipSettings &settings, const Texel &border,
                         const Image &source, std::byte *scratch)
    : context_(context), settings_(settings), border_(border), source_(source),
      upright_(source.width == 1), length_(upright_ ? source.height : source.width),
      across_(settings.kernel, length_), down_(settings.kernel, upright_ ? 1 : source.height),
      has_even_sides_(source.width % 2 == 0 && source.height % 2 == 0) {
    std::memset(scratch, 0, scratch_bytes(source));
    Weights weights{};
    for (int x = 0; x < std::max(1, length_ / 2); ++x) {
        weights = x == 0 || length_ % 2 == 1 ? across_.weights(x) : weights;
        for (int tap = 0; tap < across_.taps; ++tap) {
            column_weights_[tap] =
                reinterpret_cast<std::int16_t *>(scratch) + tap * weights_for(source);
            column_weights_[tap][x] = weights[tap];
        }
    }
    const WideAxis even(settings.kernel, 2);
    std::copy_n(even.weights(0).begin(), even.taps / 2, pair_weights_.end() - even.taps / 2);
}

WideReducer WideReducer::for_window(const Image &window, int left, int top) const {
    WideReducer moved = *this;
    moved.source_ = window;
    moved.length_ = upright_ ? window.height : window.width;
    moved.first_row_ = top;
    moved.margin_ = {across_.reach, down_.reach};
    for (int tap = 0; tap < across_.taps; ++tap) {
        moved.column_weights_[tap] += upright_ ? top : left;
    }
    return moved;
}

void WideReducer::reduce(const Image &next) const {
    if (upright_) {
        context_.threads.for_each(pieces(next.height, span_results), [&](std::int64_t span) {
            reduce_span(next, static_cast<int>(span) * span_results, 0, {1});
        });
        return;
    }
    const bool halves = context_.kernels.halve_wide[index_of(next.format)] != nullptr &&
                        has_even_sides_ && next.width >= shortest_fast_row &&
                        settings_.mode_y != AddressMode::border;
    context_.for_each_band(next.width, next.height, [&](int first, int end) {
        for (int y = first; y < end; ++y) {
            if (halves) {
                halve_row(next, y);
                continue;
            }
            const Weights down = down_.weights(first_row_ + y);
            for (int x = 0; x < next.width; x += span_results) {
                reduce_span(next, x, y, down);
            }
        }
    });
}

void WideReducer::fetch(int x, int y, int count, std::byte *to, std::ptrdiff_t stride) const {
    const std::ptrdiff_t bytes = source_.format.texel_bytes();
    const int row = upright_ ? 0 : addressed(y + margin_[1], source_.height, settings_.mode_y);
    x += margin_[0];
    const std::ptrdiff_t step = source_.span_stride(upright_);
    for (int done = 0; done < count;) {
        const int column =
            addressed(x + done, length_, upright_ ? settings_.mode_y : settings_.mode_x);
        const bool inside = row >= 0 && x + done >= 0 && column == x + done;
        const int run = inside ? std::min(count - done, length_ - column) : 1;
        copy_items(row < 0 || column < 0 ? border_.data() : source_.row(row) + column * step, step,
                   to + done * stride, stride, bytes, run);
        done += run;
    }
}

void WideReducer::halve_row(const Image &next, int y) const {
    constexpr int taps = 2 * wide_tap_pairs;
    constexpr int reach = wide_tap_pairs - 1;
    constexpr int end_texels = shortest_fast_row;
    const auto run = [&](int x, int count, const auto &row) {
        [&]<int... Tap>(std::integer_sequence<int, Tap...>) {
            context_.kernels.halve_wide[index_of(next.format)](Arg(row(Tap))..., Arg(pair_weights_),
                                                               Arg(next.at(x, y), count));
        }(std::make_integer_sequence<int, taps>());
    };
    if (next.width > 2 * end_texels) {
        const int count = std::max(next.width - 2 * end_texels, end_texels);
        const int x = (next.width - count) / 2;
        run(x, count, [&](int tap) {
            return source_.at(
                2 * x - reach + margin_[0],
                addressed(2 * y - reach + tap + margin_[1], source_.height, settings_.mode_y));
        });
    }
    // The ends of the row reach past the edges, so they go through a copy.
    std::array<std::array<std::byte, std::size_t{4} * (2 * end_texels + taps)>, taps> copied;
    for (const int x : {0, next.width - end_texels}) {
        run(x, end_texels, [&](int tap) {
            fetch(2 * x - reach, 2 * y - reach + tap, 2 * (end_texels + reach), copied[tap].data(),
                  next.format.texel_bytes());
            return copied[tap].data();
        });
    }
}

// Down each column and then across, a pair of taps at a time from the outside in.
void WideReducer::reduce_span(const Image &next, int x, int y, const Weights &down) const {
    static constexpr ChannelSpan zeros{};
    static constexpr ChannelSpan nothing = filled_span(-0.0);
    const Format &format = next.format;
    const auto add_pair = context_.kernels.add_tap_pair;
    const int count = std::min(span_results, (upright_ ? next.height : next.width) - x);
    const int padded = whole_blocks(count);
    const int columns = whole_blocks(2 * padded + across_.taps);
    ChannelSums sums(context_.kernels, format, format);
    std::array<ChannelSpan, ChannelSums::sum_count> floors;
    SpanOf<std::byte, 2 * largest_texel_bytes> texels;
    std::memset(texels.data(), 0, 2 * format.slot_bytes() * columns);

    for (int outer = 0, inner = down_.taps - 1; outer <= inner; ++outer, --inner) {
        for (std::byte *to = texels.data(); const int tap : {outer, inner}) {
            fetch(2 * x - across_.reach, 2 * y - down_.reach + tap, 2 * (count - 1) + across_.taps,
                  to, format.slot_bytes());
            to += format.slot_bytes() * columns;
        }
        sums.add(texels.data(), 2 * columns,
                 [&](const double *taps, const double *before, double *after, int which) {
                     add_pair(Arg(taps), Arg(taps + columns), Arg(taps), Arg(taps + columns),
                              Arg(&down[outer]),
                              Arg(outer == inner ? no_weights.data() : &down[inner]), false, false,
                              Arg(before), Arg(outer == 0 ? zeros : floors[which]),
                              Arg(after, columns), Arg(floors[which]));
                 });
    }
    sums.for_each_sum([&](ChannelSpan &column_sums, int which) {
        ChannelSpan row_sums;
        ChannelSpan row_floors;
        for (int outer = 0, inner = across_.taps - 1; outer <= inner; ++outer, --inner) {
            add_pair(Arg(&column_sums[outer]), Arg(&column_sums[inner]), Arg(&floors[which][outer]),
                     Arg(&floors[which][inner]), Arg(column_weights_[outer] + x),
                     Arg(outer == inner ? no_weights.data() : column_weights_[inner] + x), true,
                     inner - outer < 2 && !upright_, Arg(outer == 0 ? nothing : row_sums),
                     Arg(outer == 0 ? zeros : row_floors), Arg(row_sums, padded), Arg(row_floors));
        }
        if (upright_) {
            // The pass across comes last, and cuts the sum. The first one took a weight of 1 from
            // it.
            static constexpr std::int16_t rest =
                wide_axis_weight * wide_axis_weight / box_axis_weight;
            add_pair(Arg(row_sums), Arg(row_sums), Arg(row_floors), Arg(row_floors), Arg(&rest),
                     Arg(no_weights), false, true, Arg(nothing), Arg(zeros), Arg(row_sums, padded),
                     Arg(row_floors));
        }
        std::copy_n(row_sums.begin(), padded, column_sums.begin());
    });
    sums.finish(Ties::to_even, padded, texels.data());
    copy_items(texels.data(), format.slot_bytes(), next.row(y) + x * next.span_stride(upright_),
               next.span_stride(upright_), format.texel_bytes(), count);
}

} // namespace texq
