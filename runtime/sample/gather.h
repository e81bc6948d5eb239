// Copies texels out of a level, for the kernels to read instead of it. Texels stay packed, and may
// be the border colour or lie more than 2^31 bytes apart.
#pragma once

#include "runtime/sample/reach.h"

namespace texq {

// For addressed positions, of which each is on level_of[i], or all on `level` if that is null. With
// the first, each may also be on slice_of[i].
struct Gather {
    const Sampler &sampler;
    const Positions &at;
    int level;
    const std::int32_t *level_of = nullptr;
    const std::int32_t *slice_of = nullptr;

    // One slot for each position, which has the taps of the wide filters past an edge.
    void nearest(std::byte *slots) const;
    // Two texels for each position's upper taps, and after all of those, two for its lower ones.
    void quads(std::byte *taps) const;
};

// One slot for each offset.
void copy_taps(const std::byte *base, const std::int32_t *offsets, int count,
               std::ptrdiff_t texel_bytes, std::byte *slots);

} // namespace texq
