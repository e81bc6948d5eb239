// Binary32 values that carry their derivatives across and down the output, with the trigonometry
// of docs/sphere-arithmetic.md. Angles count turns.
#pragma once

#include <Halide.h>

#include <array>
#include <numbers>
#include <span>

namespace texq {

constexpr auto turn_in_radians = static_cast<float>(2 * std::numbers::pi);

// A kernel that stores only the values does none of the work for the derivatives.
struct Dual {
    Halide::Expr value;
    Halide::Expr across = 0.0F;
    Halide::Expr down = 0.0F;
};

using Direction = std::array<Dual, 3>;

template <typename Rule>
Dual derived(const Halide::Expr &value, const Dual &a, const Dual &b, const Rule &rule) {
    return {value, rule(a.across, b.across), rule(a.down, b.down)};
}

// For a rule that is the same for the value and for its derivatives.
template <typename Rule> Dual partwise(const Dual &a, const Dual &b, const Rule &rule) {
    return derived(rule(a.value, b.value), a, b, rule);
}

inline Dual with_slope(const Halide::Expr &value, const Dual &a, const Halide::Expr &slope) {
    return {value, a.across * slope, a.down * slope};
}

inline Dual operator+(const Dual &a, const Dual &b) {
    return partwise(a, b, std::plus<>());
}
inline Dual operator-(const Dual &a, const Dual &b) {
    return partwise(a, b, std::minus<>());
}
inline Dual scaled(const Dual &a, const Halide::Expr &factor) {
    return with_slope(a.value * factor, a, factor);
}
inline Dual operator-(const Dual &a) {
    return scaled(a, -1.0F);
}
inline Dual operator*(const Dual &a, const Dual &b) {
    return derived(a.value * b.value, a, b, [&](const Halide::Expr &da, const Halide::Expr &db) {
        return da * b.value + a.value * db;
    });
}
inline Dual operator/(const Dual &a, const Dual &b) {
    const Halide::Expr inverse = 1.0F / b.value;
    const Halide::Expr quotient = a.value * inverse;
    return derived(quotient, a, b, [&](const Halide::Expr &da, const Halide::Expr &db) {
        return (da - quotient * db) * inverse;
    });
}

inline Dual either(const Halide::Expr &condition, const Dual &a, const Dual &b) {
    return partwise(a, b, [&](const Halide::Expr &chosen, const Halide::Expr &otherwise) {
        return select(condition, chosen, otherwise);
    });
}

inline Halide::Expr sign_for(const Halide::Expr &is_negative) {
    return select(is_negative, -1.0F, 1.0F);
}

inline Dual magnitude(const Dual &a) {
    return scaled(a, sign_for(a.value < 0.0F));
}

// A point of a plane, which is moved off the origin so that it has an angle.
struct Polar {
    Polar(Dual along, Dual beside) : a(std::move(along)), b(std::move(beside)) {
        a.value = select(max(abs(a.value), abs(b.value)) < 0x1p-30F, 0x1p-30F, a.value);
        const Halide::Expr root = sqrt(a.value * a.value + b.value * b.value);
        length = derived(root, a, b, [&](const Halide::Expr &da, const Halide::Expr &db) {
            return (a.value * da + b.value * db) * (1.0F / root);
        });
    }

    Dual a;
    Dual b;
    Dual length;
};

inline Halide::Expr polynomial(const Halide::Expr &x, std::initializer_list<float> from_highest) {
    Halide::Expr sum = *from_highest.begin();
    for (const float coefficient : std::span(from_highest).subspan(1)) {
        sum = sum * x + coefficient;
    }
    return sum;
}

// From `along` towards `beside`, which are not both 0.
inline Dual angle_of(const Dual &along, const Dual &beside) {
    const Halide::Expr a = abs(along.value);
    const Halide::Expr b = abs(beside.value);
    const Halide::Expr ratio = min(a, b) / max(a, b);
    const Halide::Expr eighth =
        ratio *
        polynomial(ratio * ratio, {-0.00063397206F, 0.003440202F, -0.008844316F, 0.015308079F,
                                   -0.02212223F, 0.03174331F, -0.053045906F, 0.15915483F});
    const Halide::Expr quarter = select(b > a, 0.25F - eighth, eighth);
    const Halide::Expr half = select(along.value < 0.0F, 0.5F - quarter, quarter);
    const Halide::Expr rate = 1.0F / ((a * a + b * b) * turn_in_radians);
    return derived(half * sign_for(beside.value < 0.0F), along, beside,
                   [&](const Halide::Expr &da, const Halide::Expr &db) {
                       return (along.value * db - beside.value * da) * rate;
                   });
}

struct CosineAndSine {
    Dual cosine;
    Dual sine;
};

inline CosineAndSine cosine_and_sine(const Dual &angle) {
    const Halide::Expr quarters = Halide::cast<int32_t>(round(angle.value * 4.0F));
    const Halide::Expr rest = angle.value - Halide::cast<float>(quarters) * 0.25F;
    const Halide::Expr odd =
        rest * polynomial(rest * rest, {-74.61545F, 81.5717F, -41.341507F, 6.283185F});
    const Halide::Expr even =
        polynomial(rest * rest, {58.561214F, -85.42312F, 64.93914F, -19.739208F, 1.0F});
    const Halide::Expr swaps = (quarters & 1) != 0;
    const Halide::Expr cosine = select(swaps, odd, even) * sign_for(((quarters + 1) & 2) != 0);
    const Halide::Expr sine = select(swaps, even, odd) * sign_for((quarters & 2) != 0);
    return {with_slope(cosine, angle, sine * -turn_in_radians),
            with_slope(sine, angle, cosine * turn_in_radians)};
}

} // namespace texq
