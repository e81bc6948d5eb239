// How a mesh's triangles are cut into smaller ones, and which of the new vertices coincide.
#pragma once

#include "runtime/core/table.h"
#include "runtime/geometry/mesh.h"

namespace texq {

// A triangle with `segments` pieces a side. Point (i, j) is i steps towards its second corner and j
// towards its third, and points are numbered with i running faster.
struct Subdivision {
    int segments;

    [[nodiscard]] std::uint32_t points() const { return number(0, segments) + 1; }
    [[nodiscard]] std::uint32_t number(int i, int j) const {
        return j * (2 * segments + 3 - j) / 2 + i;
    }

    // Of the values at(corner).
    template <typename At> [[nodiscard]] auto blend(int i, int j, const At &at) const {
        const double whole = segments;
        return at(0) * ((whole - i - j) / whole) + at(1) * (i / whole) + at(2) * (j / whole);
    }

    template <typename Visit> void for_each_point(const Visit &visit) const {
        for (int j = 0; j <= segments; ++j) {
            for (int i = 0; i + j <= segments; ++i) {
                visit(i, j);
            }
        }
    }

    // With the winding of the whole. Its first point is vertex `first`.
    template <typename Visit> void for_each_piece(std::uint32_t first, const Visit &visit) const {
        for_each_point([&](int i, int j) {
            const auto at = [&](int right, int up) { return first + number(i + right, j + up); };
            if (i + j < segments) {
                visit(Mesh::Corners{at(0, 0), at(1, 0), at(0, 1)});
            }
            if (i + j + 1 < segments) {
                visit(Mesh::Corners{at(1, 0), at(1, 1), at(0, 1)});
            }
        });
    }
};

// The points that triangles share by position, though their normals or coordinates may differ.
class Seams {
  public:
    Seams(const Allocator &allocator, const Mesh &mesh, Subdivision subdivision);

    // Gives each set of coincident points the sum of their values, taken in order.
    template <typename Value> void add_up(Table<Value> &values) const {
        for (auto first = points_.begin(), end = first; first != points_.end(); first = end) {
            Value sum = values[first->vertex];
            for (++end; end != points_.end() && end->place == first->place; ++end) {
                sum += values[end->vertex];
            }
            for (auto point = first; point != end; ++point) {
                values[point->vertex] = sum;
            }
        }
    }

  private:
    struct Point {
        // An edge's two ends, the lower first, and the steps from that one.
        std::array<std::uint32_t, 3> place;
        std::uint32_t vertex;
    };

    Table<Point> points_;
};

} // namespace texq
