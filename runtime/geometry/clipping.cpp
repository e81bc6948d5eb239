#include "runtime/geometry/clipping.h"

#include <algorithm>
#include <utility>

namespace texq {

namespace {

constexpr int planes = 5;

// Each is negative outside its plane.
std::array<double, planes> distances(const ClipPoint &point) {
    const double reach = guard_band * point.w;
    return {point.z, reach + point.x, reach - point.x, reach + point.y, reach - point.y};
}

bool is_at_the_eye(const ClipPoint &point) {
    return point.w <= 0x1p-100;
}

// Always from the inside out, so that triangles cut an edge that they share at the same point.
ClippedTriangle::Corner crossing(const ClippedTriangle::Corner &inside,
                                 const ClippedTriangle::Corner &outside, int plane) {
    const ClipPoint &from = inside.point;
    const ClipPoint &to = outside.point;
    const double share = distances(from)[plane] / (distances(from)[plane] - distances(to)[plane]);
    const auto along = [&](const auto &start, const auto &end) {
        return start + (end - start) * share;
    };
    return {{along(from.x, to.x), along(from.y, to.y), along(from.z, to.z), along(from.w, to.w)},
            along(inside.weights, outside.weights)};
}

} // namespace

bool needs_clipping(const ClipPoint &point) {
    const std::array each = distances(point);
    return is_at_the_eye(point) || *std::min_element(each.begin(), each.end()) < 0;
}

ClippedTriangle::ClippedTriangle(const std::array<ClipPoint, 3> &triangle)
    : corners_{{{triangle[0], {1, 0, 0}}, {triangle[1], {0, 1, 0}}, {triangle[2], {0, 0, 1}}}} {
    for (int plane = 0; plane < planes; ++plane) {
        cut(plane);
    }
    if (std::any_of(corners().begin(), corners().end(),
                    [](const Corner &corner) { return is_at_the_eye(corner.point); })) {
        count_ = 0;
    }
}

void ClippedTriangle::cut(int plane) {
    const auto before = corners_;
    const std::size_t count = std::exchange(count_, 0);
    for (std::size_t index = 0; index < count; ++index) {
        const Corner &corner = before[index];
        const Corner &next = before[(index + 1) % count];
        const bool inside = distances(corner.point)[plane] >= 0;
        if (inside) {
            corners_[count_++] = corner;
        }
        if (inside != (distances(next.point)[plane] >= 0)) {
            corners_[count_++] =
                inside ? crossing(corner, next, plane) : crossing(next, corner, plane);
        }
    }
}

} // namespace texq
