// What a perspective matrix does to a rectangle of pixels, from its corners alone. Every answer
// allows for the kernels' rounding, so it changes speed and never bytes.
#pragma once

#include "runtime/warp/mapping.h"
#include "runtime/warp/matrix.h"

namespace texq {

class ProjectionBounds {
  public:
    ProjectionBounds(const Locator &locator, const Projection &terms, Corner corner, Size size);

    // Whether no pixel reaches the horizon or a point's limit.
    [[nodiscard]] bool is_tame() const;
    [[nodiscard]] TileClass tile_class() const;

  private:
    struct Interval {
        double least;
        double most;
    };
    // The most that a footprint's two axes can measure, in texels.
    struct Ellipse {
        double major;
        double minor;
    };

    [[nodiscard]] double row_at(int first, int corner) const;
    [[nodiscard]] double rounding_in(int first) const;
    [[nodiscard]] Ellipse largest_ellipse() const;
    [[nodiscard]] bool is_past_edge(int axis, double major, int level) const;
    [[nodiscard]] TileClass sharp_class(const Ellipse &largest, int last) const;

    const Locator &locator_;
    const Projection &terms_;
    Interval x_;
    Interval y_;
    double sign_ = 1; // makes w positive at the first corner, if that is drawn
    Interval w_{};
    bool is_visible_;
    std::array<Interval, 2> points_{};
};

} // namespace texq
