#include "runtime/resize/scaling.h"

#include "runtime/core/arguments.h"

#include <cmath>

namespace texq {

std::int64_t AxisScale::centre(int pixel) const {
    return std::llrint((origin + step * (first + pixel + 0.5)) * position_unit);
}

double AxisScale::length() const {
    return static_cast<float>(std::abs(step));
}

Scaling Scaling::of(const texq_resize_options &options, const Level &source,
                    const Level &destination) {
    constexpr int farthest = 4 * TEXQ_MAX_SIDE;
    const auto along = [&](int axis, int texels, int pixels) {
        const double origin = options.origin[axis];
        const char *const start = axis == 0 ? "left" : "top";
        const int first = in_range(axis == 0 ? options.left : options.top, 0, TEXQ_MAX_SIDE, start);
        if (first != 0 && options.step[axis] == 0) {
            refuse(TEXQ_ERROR_ARGUMENT, start,
                   " is set, so the step must be too: a region does not show the whole's size");
        }
        const double step =
            options.step[axis] == 0 ? static_cast<double>(texels) / pixels : options.step[axis];
        require_finite(origin, "origin");
        require_finite(step, "step");
        if (const double reach = std::abs(origin) + std::abs(step) * (first + pixels);
            reach > farthest) {
            refuse(TEXQ_ERROR_LIMIT, "origin and step reach ", reach,
                   " texels from the source's origin; the limit is ", farthest);
        }
        if (const double longest = std::max(2.0 * texels, longest_short_step);
            std::abs(step) > longest) {
            refuse(TEXQ_ERROR_LIMIT, "step is ", step, "; the limit for this source is ", longest);
        }
        return AxisScale{origin, step, first};
    };
    return {
        in_range(options.kernel, 0, TEXQ_RESIZE_OPENCV_LANCZOS4, "kernel"),
        {along(0, source.width, destination.width), along(1, source.height, destination.height)}};
}

bool Scaling::copies(const Format &from, const Format &to) const {
    const auto only_moves = [&](const AxisScale &axis) {
        return kernel != TEXQ_RESIZE_MITCHELL && std::abs(axis.step) == 1 &&
               axis.origin == std::floor(axis.origin);
    };
    return from == to && (takes_nearest() || (only_moves(axes[0]) && only_moves(axes[1])));
}

} // namespace texq
