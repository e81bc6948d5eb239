#pragma once

#include "runtime/image/general_route.h"
#include "runtime/sample/reach.h"

namespace texq {

// Room for its work, which a caller may lend from memory that is idle.
struct BicubicRoom {
    std::array<ChannelSpan, ChannelSums::sum_count> floors;
    SpanOf<std::byte, 4 * largest_texel_bytes> taps;
};

// From bilinear positions on level 0. With `details`, it writes only the samples that they make
// bicubic.
void filter_bicubic(const Sampler &sampler, const Positions &centres, const std::int32_t *details,
                    BicubicRoom &room, std::byte *results);

} // namespace texq
