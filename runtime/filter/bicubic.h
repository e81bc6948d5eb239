#pragma once

#include "runtime/image/general_route.h"
#include "runtime/sample/reach.h"

namespace texq {

// Room for its work, which a caller may lend from memory that is idle.
struct BicubicRoom {
    std::array<ChannelSpan, ChannelSums::sum_count> floors;
    SpanOf<std::byte, 4 * largest_texel_bytes> taps;
};

// By the general route, for up to span_samples positions on level 0.
void filter_bicubic(const Sampler &sampler, const Positions &centres, BicubicRoom &room,
                    std::byte *results);

} // namespace texq
