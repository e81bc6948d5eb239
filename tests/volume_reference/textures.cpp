// The reference's "3D textures".
#include "tests/reference/filters.h"
#include "tests/reference/numbers.h"
#include "tests/volume_reference/volumes.h"

#include <bit>

namespace texq::reference {

namespace {

int depth_on(const Stack &stack, std::size_t level) {
    return std::max(1, stack.options.depth >> level);
}

Pixels slice_in(const Pixels &level, int depth, std::int64_t slice) {
    const int rows = level.height / depth;
    return level.rows(static_cast<int>(slice) * rows, rows);
}

// One level's part in a sample.
struct LevelTaps {
    std::size_t level;
    int share;
    std::array<Taps, 3> along;
};

class DepthSampler {
  public:
    DepthSampler(const Stack &stack, const Chain &levels, const texq_sampler &sampler)
        : stack_(stack), levels_(levels), sampler_(sampler), deep_(sampler) {
        deep_.address_u = deep_.address_v = sampler.address_w;
        std::ranges::fill(deep_.window, 0);
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            const int depth = depth_on(stack, level);
            firsts_.push_back(slice_in(levels_[level], depth, 0));
            depths_.emplace_back(depth, 1, grey8);
        }
    }

    [[nodiscard]] Texel answer(const std::array<std::int64_t, 3> &place, float lod, int result_type,
                               const TexelFormat &result) const {
        if (result_type == TEXQ_RESULT_LOD) {
            return {std::bit_cast<std::uint32_t>(query_lod(firsts_, sampler_, lod))};
        }
        if (result_type == TEXQ_RESULT_INDEX) {
            const auto [column, row] = query_index(firsts_, sampler_, place[0], place[1]);
            const std::int64_t slice =
                taps_on(0, 256, place, TEXQ_FILTER_NEAREST).along[2][0].index;
            return {static_cast<std::uint32_t>(slice < 0 ? -1 : column),
                    static_cast<std::uint32_t>(
                        slice < 0 || row < 0 ? -1 : slice * firsts_[0].height + row)};
        }
        const Plan plan = plan_for(firsts_, sampler_, lod);
        std::vector<LevelTaps> parts;
        const int coarser = plan.in_chain % 256;
        if (coarser > 0) {
            parts.push_back(taps_on(plan.in_chain / 256 + 1, coarser, place, plan.filter));
        }
        parts.push_back(taps_on(plan.in_chain / 256, 256 - coarser, place, plan.filter));
        const auto &[across, down, deep] = parts[0].along;
        const TexelFormat &format = stack_.image.format;
        if (parts.size() * across.size() * down.size() * deep.size() == 1 && result == format) {
            return texel(parts[0].level, across[0], down[0], deep[0]);
        }
        const Sum sum = [&](const Number &number) {
            double total = -0.0;
            for (const LevelTaps &part : parts) {
                total += part.share / 256.0 * level_sum(part, number, sums_in_binary32(result));
            }
            return total;
        };
        return resolve(sum, format, result, Ties::up);
    }

  private:
    [[nodiscard]] LevelTaps taps_on(std::size_t level, int share,
                                    const std::array<std::int64_t, 3> &place, int filter) const {
        return {level,
                share,
                {coordinate_taps(firsts_, sampler_, 0, place[0], level, filter),
                 coordinate_taps(firsts_, sampler_, 1, place[1], level, filter),
                 coordinate_taps(depths_, deep_, 0, place[2], level, filter)}};
    }

    [[nodiscard]] Texel texel(std::size_t level, const Tap &column, const Tap &row,
                              const Tap &slice) const {
        return fetch(slice_in(levels_[level], depth_on(stack_, level),
                              std::max<std::int64_t>(slice.index, 0)),
                     sampler_, slice.index < 0 ? slice : column, row);
    }

    [[nodiscard]] double level_sum(const LevelTaps &part, const Number &number, bool narrow) const {
        double total = -0.0;
        for (const Tap &slice : part.along[2]) {
            total += quad_sum(part.along[0], part.along[1], slice.weight, narrow,
                              [&](const Tap &column, const Tap &row) {
                                  return number(texel(part.level, column, row, slice));
                              });
            total = narrow ? binary32(total) : total;
        }
        return total;
    }

    const Stack &stack_;
    const Chain &levels_;
    Chain firsts_; // each level's first slice
    Chain depths_; // a row as long as each level is deep
    texq_sampler sampler_;
    texq_sampler deep_;
};

} // namespace

Chain chain_in_depth(const Stack &stack) {
    Chain chain{stack.image};
    while (chain.back().width > 1 || chain.back().height > 1) {
        const Pixels level = chain.back();
        const int depth = depth_on(stack, chain.size() - 1);
        const int rows = std::max(1, level.height / depth / 2);
        const Pixels next(std::max(1, level.width / 2), rows * depth_on(stack, chain.size()),
                          level.format);
        for (int index = 0; index < next.width * next.height; ++index) {
            const int row = index / next.width;
            const Sum sum = [&](const Number &number) {
                double total = -0.0;
                for (const Tap &slice : box_taps(row / rows, depth)) {
                    total += slice.weight / 4096.0 *
                             box_sum(slice_in(level, depth, slice.index),
                                     box_taps(index % next.width, level.width),
                                     box_taps(row % rows, level.height / depth), number);
                }
                return total;
            };
            store(next, index, 0, resolve(sum, level.format, level.format, Ties::to_even));
        }
        chain.push_back(next);
    }
    return chain;
}

void sample_in_depth(const Stack &stack, std::span<const Batch> batches) {
    const Chain levels = chain_in_depth(stack);
    for (const Batch &batch : batches) {
        if (!batch.depths) {
            continue;
        }
        const Pixels &depths = *batch.depths;
        const DepthSampler sampler(stack, levels, batch.sampler);
        const auto fixed = [&](std::uint32_t bits) {
            return batch.q16 ? from_q16(static_cast<std::int32_t>(bits))
                             : from_float(std::bit_cast<float>(bits), batch.sampler);
        };
        for (int index = 0; index < batch.results.height; ++index) {
            const Texel flat = load(batch.coordinates, 0, index);
            store(batch.results, 0, index,
                  sampler.answer({fixed(flat[0]), fixed(flat[1]), fixed(load(depths, 0, index)[0])},
                                 std::bit_cast<float>(load(batch.details, 0, index)[0]),
                                 batch.result_type, batch.results.format));
        }
    }
}

} // namespace texq::reference
