#pragma once

#include "runtime/core/context.h"
#include "runtime/image/general_route.h"

#include <span>

namespace texq {

// Box-filters one level into the next.
class BoxReducer {
  public:
    // It needs only the source's size. `scratch` has scratch_bytes() for `source` or a larger
    // level.
    BoxReducer(Context &context, const Level &source, std::byte *scratch, int depth = 1);
    static std::size_t scratch_bytes(const Level &largest, int depth = 1);

    // For a part of the next level that starts there, and the texels under it.
    [[nodiscard]] BoxReducer from(int left, int top) const;
    void reduce(const Image &source, const Image &next) const;
    // For a 3D texture. Each image is its level's first slice.
    void reduce_slices(const Image &source, const Image &next) const;

  private:
    // For each texel along a side of the next level: its first, middle and last weight.
    using Weights = std::array<std::int16_t *, 3>;

    void fill_weights(const Weights &weights, int source_side) const;
    void reduce_row(const Image &source, const Image &next, int y) const;
    // Has sum(sums, count, texels) make the span of `next` that starts there.
    template <typename Sum>
    void fill_span(const Image &source, const Image &next, int x, int y, const Sum &sum) const;
    void add_span(const Image &source, int x, int y, int count, ChannelSums &sums) const;

    Context &context_;
    Weights across_{};
    Weights down_{};
    Weights deep_{};
    int depth_;
};

// Makes as many of the levels after the first as one pass over it can, by halving even sides.
// Returns how many, which may be 0.
int halve_levels(Context &context, std::span<const Level> levels, const Format &format);

} // namespace texq
