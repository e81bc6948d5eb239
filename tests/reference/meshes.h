// What the reference's triangles, surfaces and displacement share.
#pragma once

#include "tests/reference/filters.h"

#include <cmath>

namespace texq::reference {

using Triple = std::array<double, 3>;

template <typename Component> Triple triple(const Component &component) {
    return {static_cast<double>(component(0)), static_cast<double>(component(1)),
            static_cast<double>(component(2))};
}

template <std::size_t Size> Triple widened(const std::array<float, Size> &values) {
    return {values[0], values[1], values[2]};
}

inline Triple operator+(const Triple &a, const Triple &b) {
    return triple([&](int axis) { return a[axis] + b[axis]; });
}

inline Triple operator-(const Triple &a, const Triple &b) {
    return triple([&](int axis) { return a[axis] - b[axis]; });
}

inline Triple operator*(const Triple &a, double factor) {
    return triple([&](int axis) { return a[axis] * factor; });
}

inline double inner(const Triple &a, const Triple &b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Triple outer(const Triple &a, const Triple &b) {
    return triple([&](int axis) {
        return a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
    });
}

inline Triple normalised(const Triple &a) {
    return inner(a, a) == 0 ? Triple{} : a * (1 / std::sqrt(inner(a, a)));
}

inline double sign(double value) {
    return value < 0 ? -1 : 1;
}

// One of a mesh's triangles.
struct Face {
    Face(const TriangleMesh &mesh, std::size_t triangle);

    std::array<std::uint32_t, 3> vertices;
    std::array<Triple, 3> positions{};
    Triple u{};
    Triple v{};
    Triple normal{};
    std::array<Triple, 3> normals{};
    double winding = 1;
};

class TangentField {
  public:
    TangentField(const TriangleMesh &mesh, const texq_sampler &sampler);

    // A corner's c, and the sign that makes it the bitangent.
    [[nodiscard]] std::pair<Triple, double> across(const Face &face, int corner) const;

  private:
    const TriangleMesh &mesh_;
    double up_;
    std::vector<std::array<Triple, 2>> sums_;
};

// What a pixel shows.
struct Fragment {
    std::size_t triangle;
    bool clockwise;
    double u;
    double v;
    Derivatives derivatives;
    std::array<double, 2> weights; // of the triangle's second and third corners
};

CameraMatrix camera_of(const Rendering &job);
// In reading order.
std::vector<std::optional<Fragment>> rasterise(const Rendering &job);

// A normal or height map.
class RawMap {
  public:
    RawMap(const Pixels &image, texq_sampler sampler, bool prepared);

    // NaN is 0.
    [[nodiscard]] std::array<double, 4> at(double u, double v,
                                           const Derivatives &derivatives) const;

  private:
    texq_sampler sampler_;
    Chain chain_;
};

} // namespace texq::reference
