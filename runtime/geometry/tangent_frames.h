// The normal, tangent and bitangent at each corner of each facet's triangle.
#pragma once

#include "common/kernel_contract.h"
#include "runtime/geometry/facets.h"
#include "runtime/geometry/tangents.h"

#include <optional>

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
    explicit TangentFrames(const Allocator &allocator)
        : normals(allocator), tangents(allocator), bitangents(allocator) {}

    // All three turn round on a back face, as in glTF, so that a bump is a dent from behind.
    void fill(const Mesh &mesh, const Camera &camera, const Facets &facets,
              const std::optional<Tangents> &directions);

    Table<CornerVectors> normals;
    Table<CornerVectors> tangents;
    Table<CornerVectors> bitangents;
};

} // namespace texq
