// A mesh that owns its arrays, for the programs in this project.
#pragma once

#include "io/shared/library.h"

#include <array>
#include <vector>

namespace texq {

using CameraMatrix = std::array<double, 16>;

struct TriangleMesh {
    template <std::size_t Size> using PerVertex = std::vector<std::array<float, Size>>;

    [[nodiscard]] texq_mesh view() const {
        const auto first = [](const auto &rows) { return rows.empty() ? nullptr : rows[0].data(); };
        auto mesh = tagged<texq_mesh>();
        mesh.vertex_count = static_cast<std::int32_t>(positions.size());
        mesh.triangle_count = std::ssize(triangles);
        mesh.indices = first(triangles);
        mesh.positions = first(positions);
        mesh.uvs = first(uvs);
        mesh.normals = first(normals);
        mesh.tangents = first(tangents);
        return mesh;
    }

    PerVertex<3> positions{};
    PerVertex<2> uvs{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
    PerVertex<3> normals{}; // these two may be empty
    PerVertex<4> tangents{};
};

// Gives `how` its arrays.
inline TriangleMesh displaced(const texq_texture *heights, const texq_sampler &sampler,
                              const TriangleMesh &mesh, texq_displacement how) {
    const std::size_t segments = std::max(how.segments, 1);
    const std::size_t vertices = mesh.triangles.size() * (segments + 1) * (segments + 2) / 2;
    TriangleMesh raised;
    raised.positions.resize(vertices);
    raised.uvs.resize(vertices);
    raised.normals.resize(vertices);
    raised.tangents.resize(vertices);
    raised.triangles.resize(mesh.triangles.size() * segments * segments);
    how.vertex_capacity = std::ssize(raised.positions);
    how.triangle_capacity = std::ssize(raised.triangles);
    how.positions = raised.positions.front().data();
    how.uvs = raised.uvs.front().data();
    how.normals = raised.normals.front().data();
    how.tangents = raised.tangents.front().data();
    how.indices = raised.triangles.front().data();
    const texq_mesh flat = mesh.view();
    check(texq_displace(heights, &sampler, &flat, &how));
    return raised;
}

} // namespace texq
