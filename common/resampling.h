// What the kernels of resizes and of the wide filters must agree on with the runtime.
#pragma once

#include "common/kernel_contract.h"
#include "common/shapes.h"

namespace texq {

// A shape is a table of knots, from its middle outwards, in which its peak is about 2^24.
constexpr int knot_bits = 10;
constexpr int knots_per_shape = (4 << knot_bits) + 2;

// Narrow numbers are int16, and count 15 bits of intensity from black.
constexpr int narrow_black = -(1 << 14);
constexpr int narrow_white = (1 << 14) - 1;
// A linear code has this many bits fewer.
constexpr int narrow_code_shift = 7;
// The weights of narrow numbers total 2^14, and the others 2^23.
constexpr int narrow_weight_bits = 14;
constexpr int float_weight_bits = 23;
// A binary32 sum goes through runs of this many taps, so that a long one loses little.
constexpr int longest_run = 64;

// A resize takes whole lines of numbers as its taps, and their lengths are multiples of this.
constexpr int line_lanes = 32;
// A pixel's row in a table of lines. Its taps follow these, and then its inner taps.
enum LineEntry : std::uint8_t { centre_line, line_before, line_after, first_tap_line };
// What keeps a pass's results from overshooting.
enum class Limit : std::int32_t { none, floor, sharp };

// The layout of a table of lines.
struct LineRules {
    std::int32_t pitch; // entries for each pixel
    std::int32_t runs;
    std::int32_t run;         // taps
    std::int32_t first_inner; // an entry
    std::int32_t inner;       // taps
    Limit limit;
    std::int32_t keeps_peaks;
};

// The side of a square filter's taps.
constexpr int square_side(TexelFilter filter) {
    if (filter == TexelFilter::sharp) {
        return 6;
    }
    return filter == TexelFilter::opencv_lanczos4 ? 8 : 4;
}

// Each of a square filter's 256 phases has this many weights: the even taps', then the odd ones'.
constexpr int phase_weights = 8;
template <typename Index> Index place_in_phase(const Index &tap) {
    return tap % 2 * (phase_weights / 2) + tap / 2;
}
// Where a filter starts in the table of phases, which has all of them but bicubic.
constexpr int first_phase_weight(TexelFilter filter) {
    return (static_cast<int>(filter) - static_cast<int>(TexelFilter::sharp)) * subtexels *
           phase_weights;
}

// The sharp filter is a square up to this many texels to a pixel, and an ellipse past it.
constexpr float widest_square = 1.125F;
// In pixels.
constexpr int ellipse_radius = 3;
// An ellipse's level leaves it from 3 to 6 texels to a pixel, or four times that along its length.
constexpr float least_on_mip = 3;
constexpr float length_over_width = 4;
constexpr float longest_ellipse = 2 * least_on_mip * length_over_width;
// A row of an ellipse is summed in runs of this many taps.
constexpr int ellipse_run = 8;

} // namespace texq
