#include "runtime/geometry/subdivision.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace texq {

namespace {

// For each vertex, a number that it shares with those at the same position.
Table<std::uint32_t> weld(const Allocator &allocator, const Mesh &mesh) {
    const auto position = [&](std::uint32_t vertex) {
        const auto [x, y, z] = mesh.position(vertex);
        return std::tuple(x, y, z);
    };
    Table<std::uint32_t> order(mesh.vertices(), allocator);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return position(a) < position(b); });
    Table<std::uint32_t> welded(order.size(), allocator);
    for (std::size_t rank = 1; rank < order.size(); ++rank) {
        const std::uint32_t before = order[rank - 1];
        welded[order[rank]] = welded[before] + (position(before) == position(order[rank]) ? 0 : 1);
    }
    return welded;
}

} // namespace

Seams::Seams(const Allocator &allocator, const Mesh &mesh, Subdivision subdivision)
    : points_(allocator) {
    const int segments = subdivision.segments;
    const Table<std::uint32_t> welded = weld(allocator, mesh);
    points_.reserve(std::size_t{3} * segments * mesh.triangles());
    for (int triangle = 0; triangle < mesh.triangles(); ++triangle) {
        const Mesh::Corners corners = mesh.corners(triangle);
        const auto add = [&](int side, std::uint32_t steps, int i, int j) {
            const std::uint32_t from = welded[corners[side]];
            const std::uint32_t to = welded[corners[(side + 1) % 3]];
            Point point{{from, from, 0},
                        triangle * subdivision.points() + subdivision.number(i, j)};
            if (steps != 0 && from != to) {
                point.place = from < to ? std::array{from, to, steps}
                                        : std::array{to, from, segments - steps};
            }
            points_.push_back(point);
        };
        for (int steps = 0; steps < segments; ++steps) {
            add(0, steps, steps, 0);
            add(1, steps, segments - steps, steps);
            add(2, steps, 0, segments - steps);
        }
    }
    std::sort(points_.begin(), points_.end(), [](const Point &a, const Point &b) {
        return std::tie(a.place, a.vertex) < std::tie(b.place, b.vertex);
    });
}

} // namespace texq
