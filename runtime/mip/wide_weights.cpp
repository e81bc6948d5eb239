#include "runtime/mip/wide_weights.h"

#include "common/kernel_contract.h"
#include "runtime/core/trigonometry.h"

#include <texq/texq.h>

#include <cmath>
#include <numbers>

namespace texq {

namespace {

int radius_of(int kernel) {
    return std::min<int>(kernel, TEXQ_KERNEL_LANCZOS3);
}

double sinc(double t) {
    return t == 0 ? 1 : cosine_and_sine(180 * t)[1] / (std::numbers::pi * t);
}

// The modified Bessel function of 2 * sqrt(x), for x up to 4.
double bessel_i0(double x) {
    double sum = 1;
    for (int k = 16; k > 0; --k) {
        sum = 1 + sum * x / (k * k);
    }
    return sum;
}

// `t` is a distance in the next level's texels, below the radius.
double shape(int kernel, double t) {
    switch (kernel) {
    case TEXQ_KERNEL_TRIANGLE:
        return 1 - t;
    case TEXQ_KERNEL_MITCHELL:
        return (t < 1 ? (21 * t - 36) * t * t + 16 : ((36 - 7 * t) * t - 60) * t + 32) / 18;
    case TEXQ_KERNEL_LANCZOS3:
        return sinc(t) * sinc(t / 3);
    default:
        return sinc(t) * bessel_i0(4 * (1 - t * t / 9)) / bessel_i0(4);
    }
}

int reach_of(int radius, int size) {
    // A short odd side shrinks by up to three.
    return (size % 2 == 0 || size / 2 >= 2 * radius ? 2 : 3) * radius - 1;
}

} // namespace

WideAxis::WideAxis(int kernel, int size)
    : reach(size == 1 ? 0 : reach_of(radius_of(kernel), size)),
      taps(size == 1 ? 1 : 2 * reach + 2 + size % 2), kernel_(kernel), size_(size) {}

std::array<std::int16_t, most_wide_taps> WideAxis::weights(int i) const {
    const std::int64_t next = std::max(1, size_ / 2);
    std::array<std::int64_t, most_wide_taps + 1> before{};
    for (int tap = 0; tap < taps; ++tap) {
        const std::int64_t distance =
            (2 * (2 * i - reach + tap) + 1) * next - (2 * i + 1LL) * size_;
        const double t = static_cast<double>(std::abs(distance)) / (2 * size_);
        before[tap + 1] =
            before[tap] + (t < radius_of(kernel_) ? std::llrint(shape(kernel_, t) * 65536) : 0);
    }
    // Rounding running totals keeps the sum, and rounding them from the middle keeps the symmetry.
    const std::int64_t total = before[taps];
    const auto rounded = [&](int tap) {
        const std::int64_t scaled = (2 * before[tap] - total) * wide_axis_weight;
        return (scaled + (scaled < 0 ? -total : total)) / (2 * total);
    };
    std::array<std::int16_t, most_wide_taps> result{};
    for (int tap = 0; tap < taps; ++tap) {
        result[tap] = static_cast<std::int16_t>(rounded(tap + 1) - rounded(tap));
    }
    return result;
}

} // namespace texq
