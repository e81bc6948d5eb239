#include "io/mesh/shapes.h"

namespace texq {

namespace {

using Direction = std::array<float, 3>;

void add_face(TriangleMesh &mesh, const Direction &right, const Direction &up,
              const Direction &normal, float distance) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const auto &[u, v] : {std::pair(0.0F, 0.0F), {1, 0}, {1, 1}, {0, 1}}) {
        Direction &position = mesh.positions.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            position[axis] =
                (u - 0.5F) * right[axis] + (v - 0.5F) * up[axis] + distance * normal[axis];
        }
        mesh.uvs.push_back({u, v});
        mesh.normals.push_back(normal);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

} // namespace

TriangleMesh plane_mesh(float height) {
    TriangleMesh mesh;
    add_face(mesh, {1, 0, 0}, {0, height, 0}, {0, 0, 1}, 0);
    return mesh;
}

TriangleMesh cube_mesh() {
    TriangleMesh mesh;
    for (const float side : {1.0F, -1.0F}) {
        add_face(mesh, {side, 0, 0}, {0, 1, 0}, {0, 0, side}, 0.5);
        add_face(mesh, {0, 0, -side}, {0, 1, 0}, {side, 0, 0}, 0.5);
        add_face(mesh, {1, 0, 0}, {0, 0, -side}, {0, side, 0}, 0.5);
    }
    return mesh;
}

TriangleMesh sphere_mesh() {
    constexpr std::uint32_t columns = 125;
    constexpr std::uint32_t rows = 81;
    TriangleMesh mesh;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        const double v = 1.0 * row / rows;
        const auto [radius, y] = on_unit_circle(180 * v - 90);
        for (std::uint32_t column = 0; column <= columns; ++column) {
            // A pole has a vertex for each triangle, half-way along it.
            const double u = (row % rows == 0 ? column % columns + 0.5 : column) / columns;
            const auto [z, x] = on_unit_circle(360 * u - 180);
            const Direction &normal = mesh.normals.emplace_back(
                Direction{static_cast<float>(x * radius), static_cast<float>(y),
                          static_cast<float>(z * radius)});
            mesh.positions.push_back({normal[0] / 2, normal[1] / 2, normal[2] / 2});
            mesh.uvs.push_back({static_cast<float>(u), static_cast<float>(v)});
        }
    }
    for (std::uint32_t quad = 0; quad < rows * columns; ++quad) {
        const std::uint32_t row = quad / columns;
        const std::uint32_t below = quad + row;
        const std::uint32_t above = below + columns + 1;
        if (row > 0) {
            mesh.triangles.push_back({below, below + 1, row + 1 < rows ? above + 1 : above});
        }
        if (row + 1 < rows) {
            mesh.triangles.push_back({below, above + 1, above});
        }
    }
    return mesh;
}

std::array<double, 2> on_unit_circle(double degrees) {
    std::array<double, 9> turn{};
    check(texq_rotation(degrees, 0, 0, 0, 0, turn.data()));
    return {turn[0], turn[1]};
}

} // namespace texq
