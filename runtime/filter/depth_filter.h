// Filters spans of a 3D texture's samples. A probe there is a quad on each of two slices.
#pragma once

#include "runtime/sample/blender.h"
#include "runtime/sample/footprints.h"

namespace texq {

class DepthFilter {
  public:
    // `w` has each sample's point in depth.
    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    DepthFilter(const Sampler &sampler, const Samples &samples, const std::int32_t *w)
        : sampler_(sampler), samples_(samples), w_(w) {}

    void filter(Blender &blender, std::byte *results);
    // Of the nearest texels on level 0, whose positions these are. It needs no footprints.
    void find_indices(const std::int32_t *x, const std::int32_t *y, const std::int32_t *z,
                      std::byte *results);

  private:
    // A row for each of the two slices.
    using Pair = SpanOf<std::int32_t, 2>;

    // On the level that is so many past each sample's finer one.
    Turns place(int later);
    void place_slices(const std::int32_t *x, const std::int32_t *y, const std::int32_t *z,
                      const std::int32_t *details, int later);
    void mix_levels(Blender &blender, std::byte *results);

    const Sampler &sampler_;
    Samples samples_;
    const std::int32_t *w_;
    Pair x_;
    Pair y_;
    Pair slices_;
    Pair details_;
    Pair shares_;
    std::array<Reach, 2> sides_;
};

} // namespace texq
