#include "io/mesh/box_projection.h"

namespace texq {

int box_side(const Vector3 &normal) {
    const std::array towards{normal.x, -normal.x, normal.y, -normal.y, normal.z, -normal.z};
    return static_cast<int>(std::ranges::max_element(towards) - towards.begin());
}

void project_on_box(TriangleMesh &mesh, const std::vector<int> &sides) {
    std::array<double, 3> middle{};
    double edge = 0;
    for (std::size_t axis = 0; axis < middle.size(); ++axis) {
        const auto [least, most] = std::ranges::minmax(
            mesh.positions, {}, [axis](const auto &position) { return position[axis]; });
        middle[axis] = (double{least[axis]} + most[axis]) / 2;
        edge = std::max(edge, double{most[axis]} - least[axis]);
    }
    for (std::size_t vertex = 0; vertex < sides.size() && edge > 0; ++vertex) {
        const auto [x, y, z] = as_vector(mesh.positions[vertex]) - as_vector(middle);
        // Right and up, as seen from outside each side.
        const auto [right, up] = std::array<std::array<double, 2>, 6>{
            {{-z, y}, {z, y}, {x, -z}, {x, z}, {x, y}, {-x, y}}}[sides[vertex]];
        mesh.uvs[vertex] = {static_cast<float>(0.5 + right / edge),
                            static_cast<float>(0.5 + up / edge)};
    }
}

} // namespace texq
