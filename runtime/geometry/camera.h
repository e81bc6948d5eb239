// What takes a mesh's positions to pixels.
#pragma once

#include "common/vector3.h"

#include <array>

namespace texq {

// Its pixel is (x / w, y / w), and it is drawn if z is not negative.
struct ClipPoint {
    double x;
    double y;
    double z;
    double w;
};

// A value that varies evenly over pixels: its gradients across and down, and its value at the
// centre of pixel (0, 0).
using Interpolant = std::array<double, 3>;

class Camera {
  public:
    using Entries = std::array<double, 16>;

    // Null is the identity.
    explicit Camera(const double *matrix);

    [[nodiscard]] ClipPoint project(const Vector3 &position) const {
        const auto along = [&](int row) {
            return dot(axis(row), position) + entries_[4 * row + 3];
        };
        return {along(0), along(1), along(2), along(3)};
    }

    // -1 if it shows the mesh as a mirror would, or else 1.
    [[nodiscard]] double handedness() const;
    // The direction from what a pixel shows to the eye, at any length: its x, y and z.
    [[nodiscard]] std::array<Interpolant, 3> to_eye() const;

  private:
    [[nodiscard]] Vector3 axis(int row) const {
        return {entries_[4 * row], entries_[4 * row + 1], entries_[4 * row + 2]};
    }

    Entries entries_{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

struct Lens {
    double degrees; // from the top edge to the bottom
    double near_distance;
    double width;
    double height;
};

Camera::Entries look_at(const Vector3 &eye, const Vector3 &target, const Vector3 &up,
                        const Lens &lens);

} // namespace texq
