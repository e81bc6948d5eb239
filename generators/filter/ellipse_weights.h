// The taps of a sharp sample that shrinks: "Ellipses" in docs/sharp-arithmetic.md.
#pragma once

#include "common/ellipse_taps.h"
#include "generators/math/numbers.h"

namespace texq {

using DeviceEllipse = EllipseTaps<Halide::Expr>;

// A texel's squared distance in pixels is the sum of these, as binary32.
inline Halide::Expr square_across(const DeviceEllipse &taps, const Halide::Expr &from_middle) {
    const Halide::Expr across =
        Halide::cast<float>(from_middle) * (1 / Halide::cast<float>(taps.width));
    return across * across;
}
inline Halide::Expr square_down(const DeviceEllipse &taps, const Halide::Expr &row) {
    const Halide::Expr down =
        Halide::cast<float>(row * subtexels - taps.y) * (1 / Halide::cast<float>(taps.height));
    return down * down;
}

// It is a multiple of 2^-23, so that totals are exact, and small, so that sums cannot overflow.
inline Halide::Expr ellipse_weight(const Halide::Expr &square) {
    const Halide::Expr fade = max(ellipse_radius * ellipse_radius - square, 0);
    const Halide::Expr height =
        ((1.5625F - square) * (5.125F - square)) * ((fade * fade) * (fade * fade));
    // This sum's last bit is 2^-23.
    return (height * 0x1p-26F + 1.5F) - 1.5F;
}

} // namespace texq
