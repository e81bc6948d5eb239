// Weighted sums of taps: "Filters", "Box" and "Sums" in docs/arithmetic.md.
#pragma once

#include <Halide.h>

#include <array>
#include <vector>

namespace texq {

enum class Ties : std::uint8_t { up, to_even };

// Top-left, top-right, bottom-left, bottom-right.
using Quad = std::array<Halide::Expr, 4>;

// A tap with no weight must have no effect, even if it is NaN. Its value is cleared by a mask and
// its weight is -0, so the product is -0, whose addition changes nothing, not even a zero's sign.
struct Weight {
    Halide::Expr factor; // binary32 or binary64
    Halide::Expr mask;   // int32: all ones, or 0 for no weight
};

struct Tap {
    Weight weight;
    Halide::Expr value; // binary32 or binary64
};

// An int32 weight times a power of two.
Weight make_weight(const Halide::Expr &weight, Halide::Type type, double scale = 1);

// An int32 weight on a binary64 value.
Tap binary64_tap(const Halide::Expr &weight, const Halide::Expr &value);

// int32 weights that total 2^16.
Quad bilinear_weights(const Halide::Expr &fx, const Halide::Expr &fy);

// Catmull-Rom weights for the two texels on each side of a position; they total 4096.
Quad cubic_weights(const Halide::Expr &fraction);

// The weights of source texels 2i, 2i + 1 and 2i + 2 on a side of `size`; they total 4096.
std::array<Halide::Expr, 3> box_weights(const Halide::Expr &i, const Halide::Expr &size);

// Adds products from left to right. Each is exact, so fusing cannot change the sum.
Halide::Expr weighted_sum(const std::vector<Tap> &taps);

// Rounds to binary32, then cuts to 16 bits so that an 8-bit weight times it is exact.
Halide::Expr cut_for_weighting(const Halide::Expr &sum);

// The bilinear blend for half results: across and then down, in binary32.
Halide::Expr blend_in_binary32(const Quad &values, const std::array<Weight, 2> &across,
                               const std::array<Weight, 2> &down);
// The weights of a position's two taps, which total 1.
std::array<Weight, 2> binary32_weights(const Halide::Expr &fraction);

// These three add to the binary64 sum `before`. Where `in_binary32`, they keep to binary32.

// One bilinear blend, with a share out of 256.
Halide::Expr add_blend(const Halide::Expr &before, const Quad &taps, const Halide::Expr &fx,
                       const Halide::Expr &fy, const Halide::Expr &share,
                       const Halide::Expr &in_binary32);
// One source row of a box reduction, whose own weight is `share`.
Halide::Expr add_box_row(const Halide::Expr &before, const std::array<Halide::Expr, 3> &taps,
                         const std::array<Halide::Expr, 3> &weights, const Halide::Expr &share,
                         const Halide::Expr &in_binary32);
// One row of a bicubic sample. The floor is the lowest tap so far, or 0, and the last row keeps the
// sum from passing it.
struct FlooredSum {
    Halide::Expr sum;
    Halide::Expr floor;
};
FlooredSum add_cubic_row(const FlooredSum &before, const Quad &taps, const Halide::Expr &fx,
                         const Halide::Expr &fy, const Halide::Expr &row);

// value_at(0, 0) if it is finite, or else the mean of those round it that are.
Halide::Expr mend(const std::function<Halide::Expr(int across, int down)> &value_at);

// binary64 colour times alpha, cut to 29 bits so that a weight times it is still exact.
Halide::Expr weight_by_alpha(const Halide::Expr &colour, const Halide::Expr &alpha);

// weighted / alpha * scale, or `plain` where there is no alpha to divide by.
Halide::Expr unweight(const Halide::Expr &weighted, const Halide::Expr &alpha,
                      const Halide::Expr &plain, const Halide::Expr &scale);

// `unit` if a binary32 reference passes a Compare against a binary64 number of that unit, or else
// 0.
Halide::Expr compared(const Halide::Expr &number, const Halide::Expr &unit,
                      const Halide::Expr &reference, const Halide::Expr &compare);

// The mean of a sum over several equal probes.
Halide::Expr per_probe(const Halide::Expr &sum, const Halide::Expr &probes);

// The rest reach the same integers as weighted_sum and one rounding, in narrower lanes.

// An unsigned sum over 2^bits.
Halide::Expr round_shift(const Halide::Expr &sum, int bits, Ties ties);

// (256 - f) * a + f * b. The difference may wrap; the result always fits.
Halide::Expr lerp_times_256(const Halide::Expr &a, const Halide::Expr &b, const Halide::Expr &f);

// That over 256, rounded down, for uint16 lanes that cannot hold the product.
Halide::Expr lerp_floor(const Halide::Expr &a, const Halide::Expr &b, const Halide::Expr &f);

// The bilinear blend of values that fill the low half of their uint16 or uint32 lanes. The result
// is in the high half.
Halide::Expr blend_integers(const Quad &values, const Halide::Expr &fx, const Halide::Expr &fy);

// A sum over `total`, as int32, from its low 32 bits and a binary32 estimate. The quotient has up
// to 16 bits, and the int32 total is from 1 to 2^24.
Halide::Expr rounded_quotient(const Halide::Expr &wrapped_sum, const Halide::Expr &estimate,
                              const Halide::Expr &total, Ties ties);
// The same for the sum of two uint32 rows times their weights, with halves up.
Halide::Expr weighted_mean(const std::array<Halide::Expr, 2> &rows,
                           const std::array<Halide::Expr, 2> &weights, const Halide::Expr &total);

} // namespace texq
