// The reference's parts of docs/sharp-arithmetic.md that resizes and the wide filters share.
#pragma once

#include "tests/reference/filters.h"

#include <algorithm>
#include <cmath>

namespace texq::reference {

using Floats = std::array<float, 4>;

// "Numbers": a texel's, for a result of the format `to`, and the result that sums of them give.
Floats floats_of(Texel texel, const TexelFormat &from, const TexelFormat &to);
Texel texel_of(Floats sums, const TexelFormat &from, const TexelFormat &to);
float saturated(float number);

// "Shapes", by a TEXQ_RESIZE_*.
int radius_of(int kernel);
std::int64_t knot(int kernel, std::int64_t index);
// Whole weights in these proportions, which total 2^bits.
std::vector<int> shares(const std::vector<std::int64_t> &heights, int bits);

// "Limits".
struct Span {
    float low = INFINITY;
    float high = -INFINITY;

    void add(float number) {
        low = std::min(low, number);
        high = std::max(high, number);
    }
};
Span with_peaks(const Span &inner, const Span &outer);
float held_within(float sum, const Span &bounds);

// Where a resize's pixels lie.
struct Grid {
    std::array<double, 2> origin;
    std::array<double, 2> step;
    std::array<int, 2> first{};
};
// The sampler gives the address modes, the border and which way v runs.
void resample(const Pixels &source, const texq_sampler &sampler, int kernel, const Grid &grid,
              const Pixels &destination);

// A sample of the sharp filter, or of one of OpenCV's.
Texel filter_wide(const Chain &chain, const texq_sampler &sampler, const Plan &plan,
                  const std::function<Position(const Pixels &level)> &position_on,
                  const TexelFormat &result);

} // namespace texq::reference
