#include "tangent_frames.h"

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

Table<Vector3> tangent_sums(const Table<Vector3>::allocator_type &allocator, const Mesh &mesh) {
    Table<Vector3> sums(2 * static_cast<std::size_t>(mesh.vertices()), allocator);
    for (int triangle = 0; triangle < mesh.triangles(); ++triangle) {
        const Gradients gradients(mesh, mesh.corners(triangle));
        for (const std::uint32_t vertex : mesh.corners(triangle)) {
            sums[gradients.sum_at(vertex)] += gradients.along_u;
        }
    }
    return sums;
}

} // namespace

TangentFrames::TangentFrames(const Allocator &allocator, const Mesh &mesh, const Camera &camera,
                             const Facets &facets)
    : normals(allocator), tangents(allocator), bitangents(allocator) {
    const double handedness = camera.handedness();
    normals.reserve(facets.shapes.size());
    for (const Facet &facet : facets.shapes) {
        const Mesh::Corners corners = mesh.corners(facet.triangle);
        const std::array own = mesh.normals(corners);
        const double side =
            winding(mesh.face_normal(corners), own) * (facet.clockwise ? -handedness : handedness);
        normals.push_back({in_vector_units(own[0] * side), in_vector_units(own[1] * side),
                           in_vector_units(own[2] * side)});
    }
}

void TangentFrames::add_tangents(const Mesh &mesh, const Facets &facets, bool v_up) {
    const bool smooth = mesh.has_normals() && !mesh.has_tangents();
    const Table<Vector3> sums = smooth ? tangent_sums(normals.get_allocator(), mesh)
                                       : Table<Vector3>(normals.get_allocator());
    tangents.resize(facets.shapes.size());
    bitangents.resize(facets.shapes.size());
    for (std::size_t facet = 0; facet < facets.shapes.size(); ++facet) {
        const Mesh::Corners corners = mesh.corners(facets.shapes[facet].triangle);
        const Gradients gradients(mesh, corners);
        const std::array own = mesh.normals(corners);
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = corners[corner];
            const Vector3 &normal = own[corner];
            Vector3 tangent = smooth ? sums[gradients.sum_at(vertex)] : gradients.along_u;
            tangent = mesh.has_tangents() ? mesh.tangent(vertex) : tangent;
            // Crossed twice, since a difference would leave only rounding where the two are in
            // line.
            const Vector3 across = unit(cross(normal, tangent));
            const double side = mesh.has_tangents()
                                    ? mesh.handedness(vertex)
                                    : sign_of(dot(across, gradients.along_v)) * (v_up ? 1 : -1);
            tangents[facet][corner] = in_vector_units(cross(across, normal));
            bitangents[facet][corner] = in_vector_units(across * side);
        }
    }
}

} // namespace texq
