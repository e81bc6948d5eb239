#include "tests/reference/sharp.h"

#include "tests/reference/numbers.h"

#include <cfloat>
#include <numbers>
#include <numeric>

namespace texq::reference {

namespace {

bool is_weighted(const TexelFormat &format) {
    return format.has_alpha() && format.alpha == TEXQ_ALPHA_STRAIGHT;
}

// Six times the cubic of Mitchell and Netravali.
double cubic(double t, double b, double c) {
    const double t2 = t * t;
    const double t3 = t2 * t;
    return t < 1
               ? (12 - 9 * b - 6 * c) * t3 + (12 * b + 6 * c - 18) * t2 + 6 - 2 * b
               : (-b - 6 * c) * t3 + (6 * b + 30 * c) * t2 - (12 * b + 48 * c) * t + 8 * b + 24 * c;
}

double curve(int kernel, double t) {
    const auto sinc = [](double x) {
        return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
    };
    switch (kernel) {
    case TEXQ_RESIZE_TRIANGLE:
    case TEXQ_RESIZE_OPENCV_LINEAR:
        return 1 - t;
    case TEXQ_RESIZE_MITCHELL:
        // Thirds would round before the ties do.
        return (cubic(t, 1, 1) + 2 * cubic(t, 0, 0)) / 18;
    case TEXQ_RESIZE_OPENCV_CUBIC:
        return cubic(t, 0, 0.75) / 6;
    case TEXQ_RESIZE_KAISER:
        return sinc(t) * std::cyl_bessel_i(0, 4 * std::sqrt(1 - t * t / 9)) /
               std::cyl_bessel_i(0, 4.0);
    default:
        return sinc(t) * sinc(t / radius_of(kernel));
    }
}

} // namespace

float saturated(float number) {
    return std::isinf(number) ? std::copysign(FLT_MAX, number) : number;
}

Floats floats_of(Texel texel, const TexelFormat &from, const TexelFormat &to) {
    Floats numbers{};
    for (int channel = 0; channel < from.channels; ++channel) {
        texel[channel] -=
            from.floating() && std::isinf(value_of(texel[channel], from.type)) ? 1 : 0;
        numbers[channel] = static_cast<float>(Numbers{from, to}.read(texel, channel));
    }
    if (is_weighted(from)) {
        float &alpha = numbers[from.channels - 1];
        const bool clear = alpha < 0x1p-32F;
        alpha = clear ? 0x1p-32F : alpha;
        for (int channel = 0; channel < from.channels - 1; ++channel) {
            numbers[channel] =
                clear && std::isnan(numbers[channel]) ? 0 : saturated(numbers[channel] * alpha);
        }
    }
    return numbers;
}

Texel texel_of(Floats sums, const TexelFormat &from, const TexelFormat &to) {
    const Numbers numbers{from, to};
    if (is_weighted(from)) {
        float &alpha = sums[from.channels - 1];
        const bool clear = alpha < 0x1p-31F;
        for (int channel = 0; channel < from.channels - 1; ++channel) {
            const float colour = saturated(sums[channel] / alpha);
            sums[channel] = !clear || (colour > 0 && colour <= 2 * numbers.unit(0)) ? colour : 0;
        }
        alpha = clear ? 0 : alpha;
    }
    Texel texel{};
    for (int channel = 0; channel < from.channels; ++channel) {
        texel[channel] = numbers.write(sums[channel], 1, channel, Ties::to_even);
    }
    return texel;
}

int radius_of(int kernel) {
    return std::array{3, 0, 0, 1, 2, 3, 3, 0, 1, 2, 0, 4}[kernel];
}

std::int64_t knot(int kernel, std::int64_t index) {
    static const auto tables = [] {
        std::array<std::vector<std::int64_t>, TEXQ_RESIZE_OPENCV_LANCZOS4 + 1> made;
        for (int each = 0; each < std::ssize(made); ++each) {
            for (int at = 0; at < 1024 * radius_of(each); ++at) {
                made[each].push_back(std::llrint(curve(each, at / 1024.0) * 0x1p24));
            }
        }
        return made;
    }();
    return index < std::ssize(tables[kernel]) ? tables[kernel][index] : 0;
}

std::vector<int> shares(const std::vector<std::int64_t> &heights, int bits) {
    const double scale =
        std::ldexp(1, bits) / static_cast<double>(std::reduce(heights.begin(), heights.end()));
    std::vector<int> weights;
    std::int64_t total = 0;
    long given = 0;
    for (const std::int64_t height : heights) {
        total += height;
        weights.push_back(static_cast<int>(std::lrint(static_cast<double>(total) * scale) - given));
        given += weights.back();
    }
    return weights;
}

Span with_peaks(const Span &inner, const Span &outer) {
    const float low = inner.low - std::max(outer.low - inner.low, 0.0F) / 4;
    const float high = inner.high + std::max(inner.high - outer.high, 0.0F) / 4;
    return {std::max(low, std::min(inner.low, 0.0F)), inner.high <= 1 && high > 1 ? 1 : high};
}

float held_within(float sum, const Span &bounds) {
    return std::isnan(sum) ? sum : saturated(std::clamp(sum, bounds.low, bounds.high)) + 0.0F;
}

} // namespace texq::reference
