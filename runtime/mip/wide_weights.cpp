#include "runtime/mip/wide_weights.h"

#include "common/kernel_contract.h"
#include "common/shapes.h"

#include <texq/texq.h>

#include <cmath>

namespace texq {

namespace {

static_assert(static_cast<int>(Shape::kaiser) == TEXQ_KERNEL_KAISER - TEXQ_KERNEL_TRIANGLE);

Shape shape_of(int kernel) {
    return static_cast<Shape>(kernel - TEXQ_KERNEL_TRIANGLE);
}

int reach_of(int radius, int size) {
    // A short odd side shrinks by up to three.
    return (size % 2 == 0 || size / 2 >= 2 * radius ? 2 : 3) * radius - 1;
}

} // namespace

WideAxis::WideAxis(int kernel, int size)
    : reach(size == 1 ? 0 : reach_of(radius_of(shape_of(kernel)), size)),
      taps(size == 1 ? 1 : 2 * reach + 2 + size % 2), kernel_(kernel), size_(size) {}

std::array<std::int16_t, most_wide_taps> WideAxis::weights(int i) const {
    const Shape shape = shape_of(kernel_);
    const std::int64_t next = std::max(1, size_ / 2);
    std::array<std::int64_t, most_wide_taps + 1> before{};
    for (int tap = 0; tap < taps; ++tap) {
        const std::int64_t distance =
            (2 * (2 * i - reach + tap) + 1) * next - (2 * i + 1LL) * size_;
        const double t = static_cast<double>(std::abs(distance)) / (2 * size_);
        before[tap + 1] =
            before[tap] + (t < radius_of(shape) ? std::llrint(height_of(shape, t) * 65536) : 0);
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
