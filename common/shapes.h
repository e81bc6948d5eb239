// The curves that weigh a filter's taps, for mips and for resizes.
#pragma once

#include "common/trigonometry.h"

#include <cstdint>

namespace texq {

enum class Shape : std::uint8_t { triangle, mitchell, lanczos3, kaiser, opencv_cubic, lanczos4 };
constexpr std::array shape_radii{1, 2, 3, 3, 2, 4};

constexpr int radius_of(Shape shape) {
    return shape_radii[static_cast<int>(shape)];
}

inline double sinc(double t) {
    return t == 0 ? 1 : cosine_and_sine(180 * t)[1] / (std::numbers::pi * t);
}

// The modified Bessel function of 2 * sqrt(x), for x up to 4.
inline double bessel_i0(double x) {
    double sum = 1;
    for (int k = 16; k > 0; --k) {
        sum = 1 + sum * x / (k * k);
    }
    return sum;
}

// `t` is a distance from the middle, below the radius.
inline double height_of(Shape shape, double t) {
    switch (shape) {
    case Shape::triangle:
        return 1 - t;
    case Shape::mitchell:
        return (t < 1 ? (21 * t - 36) * t * t + 16 : ((36 - 7 * t) * t - 60) * t + 32) / 18;
    case Shape::opencv_cubic:
        return (t < 1 ? (5 * t - 9) * t * t + 4 : ((15 - 3 * t) * t - 24) * t + 12) / 4;
    case Shape::kaiser:
        return sinc(t) * bessel_i0(4 * (1 - t * t / 9)) / bessel_i0(4);
    default:
        return sinc(t) * sinc(t / radius_of(shape));
    }
}

} // namespace texq
