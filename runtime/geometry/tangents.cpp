#include "runtime/geometry/tangents.h"

namespace texq {

namespace {

// The directions in which u and v grow on a triangle.
struct Gradients {
    Gradients(const Mesh &mesh, const Mesh::Corners &corners) {
        const auto [a, b, c] = corners;
        const Vector3 to_b = mesh.position(b) - mesh.position(a);
        const Vector3 to_c = mesh.position(c) - mesh.position(a);
        const Uv at_b{mesh.uv(b).u - mesh.uv(a).u, mesh.uv(b).v - mesh.uv(a).v};
        const Uv at_c{mesh.uv(c).u - mesh.uv(a).u, mesh.uv(c).v - mesh.uv(a).v};
        const double side = sign_of(at_b.u * at_c.v - at_c.u * at_b.v);
        along_u = unit((to_b * at_c.v - to_c * at_b.v) * side);
        along_v = (to_c * at_b.u - to_b * at_c.u) * side;
        mirrored = side < 0;
    }

    // Mirrored triangles are summed apart, or their tangents would cancel at the fold.
    [[nodiscard]] std::size_t sum_at(std::uint32_t vertex) const {
        return 2 * std::size_t{vertex} + (mirrored ? 1 : 0);
    }

    Vector3 along_u;
    Vector3 along_v;
    bool mirrored;
};

} // namespace

Tangents::Tangents(const Allocator &allocator, const Mesh &mesh, bool v_up)
    : mesh_(mesh), v_up_(v_up), sums_(allocator) {
    if (mesh.has_tangents() || !mesh.has_normals()) {
        return;
    }
    sums_.resize(2 * static_cast<std::size_t>(mesh.vertices()));
    for (int triangle = 0; triangle < mesh.triangles(); ++triangle) {
        const Gradients gradients(mesh, mesh.corners(triangle));
        for (const std::uint32_t vertex : mesh.corners(triangle)) {
            sums_[gradients.sum_at(vertex)] += gradients.along_u;
        }
    }
}

std::array<Tangent, 3> Tangents::at(const Mesh::Corners &corners,
                                    const std::array<Vector3, 3> &normals) const {
    const Gradients gradients(mesh_, corners);
    std::array<Tangent, 3> tangents{};
    for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = corners[corner];
        Vector3 direction = gradients.along_u;
        if (mesh_.has_tangents()) {
            direction = mesh_.tangent(vertex);
        } else if (mesh_.has_normal(vertex)) {
            direction = sums_[gradients.sum_at(vertex)];
        }
        // Crossed twice, since a difference would leave only rounding where the two are in line.
        const Vector3 across = unit(cross(normals[corner], direction));
        const double computed_side = sign_of(dot(across, gradients.along_v)) * (v_up_ ? 1 : -1);
        tangents[corner] = {cross(across, normals[corner]), across,
                            mesh_.has_tangents() ? mesh_.handedness(vertex) : computed_side};
    }
    return tangents;
}

} // namespace texq
