// Which way the texture runs at each corner of a mesh: "Frames" in docs/mesh-arithmetic.md.
#pragma once

#include "runtime/core/table.h"
#include "runtime/geometry/mesh.h"

namespace texq {

struct Tangent {
    [[nodiscard]] Vector3 bitangent() const { return across * side; }

    Vector3 along;  // u, at right angles to the normal
    Vector3 across; // the normal crossed with it
    double side;    // which makes `across` point up the texture, whichever way v runs
};

class Tangents {
  public:
    Tangents(const Allocator &allocator, const Mesh &mesh, bool v_up);

    // `normals` are the mesh's for those corners.
    [[nodiscard]] std::array<Tangent, 3> at(const Mesh::Corners &corners,
                                            const std::array<Vector3, 3> &normals) const;

  private:
    const Mesh &mesh_;
    bool v_up_;
    Table<Vector3> sums_;
};

} // namespace texq
