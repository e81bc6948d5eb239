#include "runtime/geometry/mesh.h"

#include "runtime/core/arguments.h"

namespace texq {

namespace {

void check_count(std::int64_t count, std::int64_t limit, const char *name) {
    if (count < 0) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is ", count);
    }
    if (count > limit) {
        refuse(TEXQ_ERROR_LIMIT, name, " is ", count, "; the limit is ", limit);
    }
}

template <std::size_t Size>
void check_attribute(const Attribute<Size> &attribute, int vertices, const char *name) {
    check_reach(vertices, attribute.stride, "stride");
    for (int vertex = 0; attribute.values != nullptr && vertex < vertices; ++vertex) {
        for (const float value : attribute[vertex]) {
            if (!std::isfinite(value)) {
                refuse(TEXQ_ERROR_ARGUMENT, "the ", name, " of vertex ", vertex, " holds ", value);
            }
        }
    }
}

} // namespace

texq_mesh Mesh::checked(const texq_mesh *given) {
    require_pointer(given, "mesh");
    const texq_mesh mesh = read_tagged(given, "texq_mesh");
    check_count(mesh.triangle_count, TEXQ_MAX_TRIANGLES, "triangle_count");
    check_count(mesh.vertex_count, std::int64_t{3} * TEXQ_MAX_TRIANGLES, "vertex_count");
    if (mesh.vertex_count > 0) {
        require_pointer(mesh.positions, "positions");
        require_pointer(mesh.uvs, "uvs");
    }
    return mesh;
}

Mesh::Mesh(const texq_mesh &mesh)
    : vertices_(mesh.vertex_count), triangles_(static_cast<int>(mesh.triangle_count)),
      indices_(mesh.indices), positions_{mesh.positions, mesh.position_stride},
      uvs_{mesh.uvs, mesh.uv_stride}, normals_{mesh.normals, mesh.normal_stride},
      tangents_{mesh.tangents, mesh.tangent_stride} {
    check_attribute(positions_, vertices_, "position");
    check_attribute(uvs_, vertices_, "uv");
    check_attribute(normals_, vertices_, "normal");
    check_attribute(tangents_, vertices_, "tangent");
    for (int triangle = 0; triangle < triangles_; ++triangle) {
        for (const std::int64_t vertex : corners(triangle)) {
            if (vertex >= vertices_) {
                refuse(TEXQ_ERROR_ARGUMENT, "triangle ", triangle, " uses vertex ", vertex,
                       ", but vertex_count is ", vertices_);
            }
        }
    }
}

Vector3 Mesh::face_normal(const Corners &corners) const {
    const Vector3 first = position(corners[0]);
    return unit(cross(position(corners[1]) - first, position(corners[2]) - first));
}

std::array<Vector3, 3> Mesh::normals(const Corners &corners) const {
    const auto at = [&](int corner) {
        return has_normal(corners[corner]) ? unit(as_vector(normals_[corners[corner]]))
                                           : face_normal(corners);
    };
    return {at(0), at(1), at(2)};
}

} // namespace texq
