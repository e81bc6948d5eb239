// The numbers that resizes and the wide filters add up: "Numbers" in docs/sharp-arithmetic.md.
// Every test for NaN is on the bits, since GPU compilers assume that there are none.
#pragma once

#include "common/resampling.h"
#include "generators/math/texel.h"

#include <limits>

namespace texq {

constexpr float largest_number = std::numeric_limits<float>::max();

inline Halide::Expr magnitude_bits(const Halide::Expr &number) {
    return Halide::reinterpret<int32_t>(number) & 0x7FFFFFFF;
}

inline Halide::Expr is_nan_number(const Halide::Expr &number) {
    return magnitude_bits(number) > 0x7F800000;
}

// A channel's bits, with the largest finite value in place of infinity.
inline Halide::Expr finite_bits(const Halide::Expr &bits, TexelType type) {
    if (!is_floating(type)) {
        return bits;
    }
    const bool half = type == TexelType::f16;
    return select((bits & (half ? 0x7FFF : 0x7FFFFFFF)) == (half ? 0x7C00 : 0x7F800000), bits - 1,
                  bits);
}

inline Halide::Expr saturated(const Halide::Expr &number) {
    return Halide::reinterpret<float>(
        finite_bits(Halide::reinterpret<uint32_t>(number), TexelType::f32));
}

// In pairs, which matters where the sums are rounded.
template <typename Product> Halide::Expr sum_of_four(const Product &product) {
    return (product(0) + product(1)) + (product(2) + product(3));
}

// From an 8-bit code, and from the linear16 of an sRGB one.
inline Halide::Expr narrow_number(const Halide::Expr &code, const Halide::Expr &is_srgb) {
    const Halide::Expr intensity =
        select(is_srgb, linear16(code) >> 1, Halide::cast<uint16_t>(code) << narrow_code_shift);
    return Halide::reinterpret<int16_t>(intensity) + narrow_black;
}

// As uint16: the linear16 of an sRGB channel, and the code of any other.
inline Halide::Expr from_narrow(const Halide::Expr &number, const Halide::Expr &is_srgb) {
    const Halide::Expr intensity =
        Halide::reinterpret<uint16_t>(clamp(number, narrow_black, narrow_white) - narrow_black);
    return select(is_srgb, 2 * intensity + 1, min((intensity + 64) >> narrow_code_shift, 255));
}

// Clear texels keep this much weight, so that an area of them keeps its colour.
constexpr float least_alpha = 0x1p-32F;

// One channel of a texel with straight alpha.
inline Halide::Expr weighted_number(const Halide::Expr &number, const Halide::Expr &alpha,
                                    const Halide::Expr &is_alpha) {
    const Halide::Expr clear = !is_nan_number(alpha) && alpha < least_alpha;
    const Halide::Expr weight = select(clear, least_alpha, alpha);
    return select(is_alpha, weight, clear && is_nan_number(number), 0.0F,
                  saturated(number * weight));
}

// `unit` is a colour's full intensity.
inline Halide::Expr unweighted_number(const Halide::Expr &sum, const Halide::Expr &alpha,
                                      const Halide::Expr &is_alpha, const Halide::Expr &unit) {
    const Halide::Expr clear = !is_nan_number(alpha) && alpha < 2 * least_alpha;
    const Halide::Expr colour = saturated(sum / alpha);
    const Halide::Expr is_lost =
        is_alpha || is_nan_number(colour) || colour <= 0 || colour > 2 * unit;
    return select(clear && is_lost, 0.0F, is_alpha, alpha, colour);
}

} // namespace texq
