#include "runtime/geometry/tangent_frames.h"

namespace texq {

void TangentFrames::fill(const Mesh &mesh, const Camera &camera, const Facets &facets,
                         const std::optional<Tangents> &directions) {
    const double handedness = camera.handedness();
    normals.reserve(facets.shapes.size());
    tangents.reserve(directions ? facets.shapes.size() : 0);
    bitangents.reserve(tangents.capacity());
    for (const Facet &facet : facets.shapes) {
        const Mesh::Corners corners = mesh.corners(facet.triangle);
        const std::array own = mesh.normals(corners);
        const double side =
            winding(mesh.face_normal(corners), own) * (facet.clockwise ? -handedness : handedness);
        const auto as_seen = [side](const Vector3 &a, const Vector3 &b, const Vector3 &c) {
            return CornerVectors{in_vector_units(a * side), in_vector_units(b * side),
                                 in_vector_units(c * side)};
        };
        normals.push_back(as_seen(own[0], own[1], own[2]));
        if (directions) {
            const auto [a, b, c] = directions->at(corners, own);
            tangents.push_back(as_seen(a.along, b.along, c.along));
            bitangents.push_back(as_seen(a.bitangent(), b.bitangent(), c.bitangent()));
        }
    }
}

} // namespace texq
