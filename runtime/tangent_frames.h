// The normal, tangent and bitangent at each corner of each facet's triangle.
#pragma once

#include "facets.h"
#include "kernel_contract.h"

namespace texq {

inline std::int32_t in_vector_units(double value) {
    return static_cast<std::int32_t>(std::lrint(value * vector_unit));
}

inline std::array<std::int32_t, 3> in_vector_units(const Vector3 &vector) {
    return {in_vector_units(vector.x), in_vector_units(vector.y), in_vector_units(vector.z)};
}

// One vector for each corner, in vector_unit.
using CornerVectors = std::array<std::array<std::int32_t, 3>, 3>;

struct TangentFrames {
    // Normals turn to face the camera, so that both sides of a sheet are lit alike.
    TangentFrames(const Allocator &allocator, const Mesh &mesh, const Camera &camera,
                  const Facets &facets);

    // A bitangent points up the texture, whichever way v runs.
    void add_tangents(const Mesh &mesh, const Facets &facets, bool v_up);

    Table<CornerVectors> normals;
    Table<CornerVectors> tangents;
    Table<CornerVectors> bitangents;
};

} // namespace texq
