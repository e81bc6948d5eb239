#include "runtime/geometry/facets.h"

#include "runtime/core/error.h"
#include "runtime/geometry/clipping.h"

#include <algorithm>

namespace texq {

namespace {

constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;
constexpr int half_pixel = subpixels / 2;

struct Snapped {
    std::int32_t x;
    std::int32_t y;
    double depth;
    double over_w; // 0 for a vertex that needs clipping
    Uv uv;
};

Snapped snap(const ClipPoint &point, const Uv &uv) {
    const double over_w = 1 / point.w;
    const auto to_subpixels = [&](double value) {
        return static_cast<std::int32_t>(
            std::lrint(std::clamp(value * over_w, -guard_band, guard_band) * subpixels));
    };
    return {to_subpixels(point.x), to_subpixels(point.y), point.z * over_w, over_w, uv};
}

// With the inside on its right, as the screen shows it.
std::array<std::int64_t, 3> edge(const Snapped &from, const Snapped &to) {
    const std::int64_t across = std::int64_t{to.x} - from.x;
    const std::int64_t down = std::int64_t{to.y} - from.y;
    const bool top_or_left = down < 0 || (down == 0 && across > 0);
    const std::int64_t at_first_centre =
        across * (half_pixel - from.y) - down * (half_pixel - from.x);
    return {-down, across, (at_first_centre - (top_or_left ? 0 : 1)) >> subpixel_bits};
}

// The first and last of `size` pixels whose centres lie among three positions.
std::pair<int, int> centres_among(std::int32_t a, std::int32_t b, std::int32_t c, int size) {
    return {std::max<int>((std::min({a, b, c}) + half_pixel - 1) >> subpixel_bits, 0),
            std::min<int>((std::max({a, b, c}) - half_pixel) >> subpixel_bits, size - 1)};
}

class SetUp {
  public:
    SetUp(Facets &facets, const Level &frame, bool with_weights)
        : facets_(facets), frame_(frame), with_weights_(with_weights) {}

    void add(int triangle, const Snapped &a, const Snapped &b, const Snapped &c,
             const std::array<Vector3, 3> &weights) {
        const auto [left, right] = centres_among(a.x, b.x, c.x, frame_.width);
        const auto [top, bottom] = centres_among(a.y, b.y, c.y, frame_.height);
        const std::int64_t area =
            std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
        if (left > right || top > bottom || area == 0) {
            return;
        }
        if (facets_.shapes.size() == most_facets) {
            refuse(TEXQ_ERROR_LIMIT, "clipping leaves more than ", most_facets, " triangles");
        }
        const double scale = subpixels / static_cast<double>(area);
        const auto interpolant = [&](double at_a, double at_b, double at_c) {
            const double across =
                ((at_b - at_a) * (c.y - a.y) - (at_c - at_a) * (b.y - a.y)) * scale;
            const double down = ((at_c - at_a) * (b.x - a.x) - (at_b - at_a) * (c.x - a.x)) * scale;
            const double rise = across * static_cast<double>(half_pixel - a.x) +
                                down * static_cast<double>(half_pixel - a.y);
            return Interpolant{across, down, at_a + rise / subpixels};
        };
        const auto over_w = [&](double at_a, double at_b, double at_c) {
            return interpolant(at_a * a.over_w, at_b * b.over_w, at_c * c.over_w);
        };
        const Snapped &second = area > 0 ? b : c;
        const Snapped &third = area > 0 ? c : b;
        facets_.shapes.push_back({{edge(a, second), edge(second, third), edge(third, a)},
                                  interpolant(a.depth, b.depth, c.depth),
                                  left,
                                  right,
                                  top,
                                  bottom,
                                  triangle,
                                  area > 0});
        const Interpolant ones = over_w(1, 1, 1);
        facets_.uvs.push_back(
            {over_w(a.uv.u, b.uv.u, c.uv.u), over_w(a.uv.v, b.uv.v, c.uv.v), ones});
        if (with_weights_) {
            facets_.weights.push_back({over_w(weights[0].y, weights[1].y, weights[2].y),
                                       over_w(weights[0].z, weights[1].z, weights[2].z), ones});
        }
    }

    void add_clipped(int triangle, const Mesh &mesh, const Camera &camera) {
        const auto [a, b, c] = mesh.corners(triangle);
        const ClippedTriangle clipped({camera.project(mesh.position(a)),
                                       camera.project(mesh.position(b)),
                                       camera.project(mesh.position(c))});
        const Vector3 us{mesh.uv(a).u, mesh.uv(b).u, mesh.uv(c).u};
        const Vector3 vs{mesh.uv(a).v, mesh.uv(b).v, mesh.uv(c).v};
        const auto snapped = [&](const ClippedTriangle::Corner &corner) {
            return snap(corner.point, {dot(corner.weights, us), dot(corner.weights, vs)});
        };
        const std::span fan = clipped.corners();
        for (std::size_t last = 2; last < fan.size(); ++last) {
            add(triangle, snapped(fan[0]), snapped(fan[last - 1]), snapped(fan[last]),
                {fan[0].weights, fan[last - 1].weights, fan[last].weights});
        }
    }

  private:
    Facets &facets_;
    const Level &frame_;
    bool with_weights_;
};

} // namespace

Facets::Facets(const Allocator &allocator, const Mesh &mesh, const Camera &camera,
               const Level &frame, bool with_weights)
    : shapes(allocator), uvs(allocator), weights(allocator) {
    Table<Snapped> vertices(allocator);
    vertices.reserve(mesh.vertices());
    for (int vertex = 0; vertex < mesh.vertices(); ++vertex) {
        const ClipPoint point = camera.project(mesh.position(vertex));
        vertices.push_back(needs_clipping(point) ? Snapped{} : snap(point, mesh.uv(vertex)));
    }
    shapes.reserve(mesh.triangles());
    uvs.reserve(mesh.triangles());
    weights.reserve(with_weights ? mesh.triangles() : 0);
    SetUp set_up(*this, frame, with_weights);
    for (int triangle = 0; triangle < mesh.triangles(); ++triangle) {
        static constexpr std::array<Vector3, 3> own_corners{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        const auto [a, b, c] = mesh.corners(triangle);
        if (vertices[a].over_w > 0 && vertices[b].over_w > 0 && vertices[c].over_w > 0) {
            set_up.add(triangle, vertices[a], vertices[b], vertices[c], own_corners);
        } else {
            set_up.add_clipped(triangle, mesh, camera);
        }
    }
}

} // namespace texq
