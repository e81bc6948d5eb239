// The built-in meshes. Each is 1 wide, centred, and faces +z with y and v up.
#pragma once

#include "io/mesh/triangle_mesh.h"

namespace texq {

TriangleMesh plane_mesh(float height = 1);
// The whole texture is on each face.
TriangleMesh cube_mesh();
// 20,000 triangles, with u for longitude and v for latitude.
TriangleMesh sphere_mesh();

// Unlike cos() and sin(), the same bits on every machine.
std::array<double, 2> on_unit_circle(double degrees);

} // namespace texq
