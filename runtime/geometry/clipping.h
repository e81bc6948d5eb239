// Cuts triangles at the near plane, and where they would leave the range of snapped positions.
#pragma once

#include "runtime/geometry/camera.h"

#include <span>

namespace texq {

// In pixels, each way from the frame's corner.
constexpr double guard_band = 1 << 20;

bool needs_clipping(const ClipPoint &point);

class ClippedTriangle {
  public:
    struct Corner {
        ClipPoint point;
        Vector3 weights; // of the triangle's own corners
    };

    explicit ClippedTriangle(const std::array<ClipPoint, 3> &triangle);

    // Of the polygon that is left, which may have none.
    [[nodiscard]] std::span<const Corner> corners() const {
        return std::span(corners_).first(count_);
    }

  private:
    void cut(int plane);

    // Eight would do but for rounding, with which each of the five cuts can add half again.
    std::array<Corner, 20> corners_{};
    std::size_t count_ = 3;
};

} // namespace texq
