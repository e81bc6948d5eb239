// Texture coordinates for a mesh that has none, as if a texture on each side of a cube shone on it.
#pragma once

#include "common/vector3.h"
#include "io/mesh/triangle_mesh.h"

namespace texq {

// The side that a face with this normal looks at most: +x, -x, +y, -y, +z or -z, from 0.
int box_side(const Vector3 &normal);

// Each vertex has a side. The cube just holds the mesh, and v is up.
void project_on_box(TriangleMesh &mesh, const std::vector<int> &sides);

} // namespace texq
