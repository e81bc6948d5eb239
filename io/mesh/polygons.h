// Flat or nearly flat outlines in space.
#pragma once

#include "common/vector3.h"

#include <array>
#include <vector>

namespace texq {

// The normal, as long as twice the area.
Vector3 area_vector(const std::vector<Vector3> &outline);

// Triangles that fill it, as places in the outline. A convex one is a fan from its first corner.
// `normal` is its area_vector().
std::vector<std::array<std::size_t, 3>> triangulate(const std::vector<Vector3> &outline,
                                                    const Vector3 &normal);

} // namespace texq
