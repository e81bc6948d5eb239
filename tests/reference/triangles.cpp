// The reference's "Triangles".
#include "tests/reference/meshes.h"

#include <algorithm>
#include <bit>

namespace texq::reference {

namespace {

// X, Y, Z and W, and the weights of the triangle's corners.
using Corner = std::array<double, 7>;
using Polygon = std::vector<Corner>;

Polygon clip(const Polygon &polygon, const std::function<double(const Corner &)> &distance) {
    Polygon kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        Corner from = polygon[index];
        Corner to = polygon[(index + 1) % polygon.size()];
        if (distance(from) >= 0) {
            kept.push_back(from);
        } else {
            std::swap(from, to);
        }
        if (distance(from) >= 0 && distance(to) < 0) {
            const double t = distance(from) / (distance(from) - distance(to));
            std::ranges::transform(from, to, kept.emplace_back().begin(),
                                   [&](double a, double b) { return a + (b - a) * t; });
        }
    }
    return kept;
}

Polygon visible_part(const Face &face, const CameraMatrix &camera) {
    Polygon polygon(3);
    for (int corner = 0; corner < 3; ++corner) {
        for (int row = 0; row < 4; ++row) {
            const Triple axis = triple([&](int column) { return camera[4 * row + column]; });
            polygon[corner][row] = inner(axis, face.positions[corner]) + camera[4 * row + 3];
        }
        polygon[corner][4 + corner] = 1;
    }
    polygon = clip(polygon, [](const Corner &corner) { return corner[2]; });
    for (const int axis : {0, 1}) {
        for (const double side : {1, -1}) {
            polygon = clip(polygon, [&](const Corner &corner) {
                return 0x1p20 * corner[3] + side * corner[axis];
            });
        }
    }
    const bool at_the_eye =
        std::ranges::any_of(polygon, [](const Corner &corner) { return corner[3] <= 0x1p-100; });
    return at_the_eye ? Polygon() : polygon;
}

class Facet {
  public:
    explicit Facet(const std::array<Corner, 3> &corners) : corners_(corners) {
        for (int corner = 0; corner < 3; ++corner) {
            r_[corner] = 1 / corners[corner][3];
            for (const int axis : {0, 1}) {
                at_[axis][corner] = std::llrint(
                    256 * std::clamp(corners[corner][axis] * r_[corner], -0x1p20, 0x1p20));
            }
        }
        area_ = side(0, at_[0][2], at_[1][2]);
    }

    // The pixels along an axis that it may cover.
    [[nodiscard]] std::pair<int, int> reach(int axis, int size) const {
        const auto [least, most] = std::ranges::minmax(at_[axis]);
        return {std::max<int>(static_cast<int>(least / 256), 0),
                std::min<int>(static_cast<int>(most / 256) + 1, size)};
    }

    [[nodiscard]] bool covers(int x, int y) const {
        // A centre on an edge is taken to lie a little to the right, and still less below.
        return area_ != 0 && std::ranges::all_of(std::array{0, 1, 2}, [&](int edge) {
                   const Huge here = side(edge, 256 * x + 128, 256 * y + 128);
                   const Huge right = side(edge, 256 * x + 129, 256 * y + 128);
                   const Huge below = side(edge, 256 * x + 128, 256 * y + 129);
                   const Huge nudged = right != 0 ? right : below;
                   return ((here != 0 ? here : nudged) > 0) == (area_ > 0);
               });
    }

    [[nodiscard]] double depth(int x, int y) const {
        return value(interpolant(triple([&](int corner) { return corners_[corner][2]; })), x, y);
    }

    [[nodiscard]] Fragment fragment(std::size_t triangle, const Face &face, int x, int y) const {
        const Triple ones = interpolant({1, 1, 1});
        const double w = 1 / std::max(value(ones, x, y), 0x1p-300);
        const auto interpolant_of = [&](const Triple &own) {
            return interpolant(triple([&](int corner) {
                return inner(triple([&](int index) { return corners_[corner][4 + index]; }), own);
            }));
        };
        const auto at = [&](const Triple &own) { return value(interpolant_of(own), x, y) * w; };
        const auto derivative = [&](const Triple &own, int axis) {
            return static_cast<float>((interpolant_of(own)[axis] - at(own) * ones[axis]) * w);
        };
        return {triangle,
                area_ > 0,
                at(face.u),
                at(face.v),
                {derivative(face.u, 0), derivative(face.v, 0), derivative(face.u, 1),
                 derivative(face.v, 1)},
                {at({0, 1, 0}), at({0, 0, 1})}};
    }

  private:
    [[nodiscard]] Huge side(int from, std::int64_t x, std::int64_t y) const {
        const int to = (from + 1) % 3;
        return Huge{at_[0][to] - at_[0][from]} * (y - at_[1][from]) -
               Huge{at_[1][to] - at_[1][from]} * (x - at_[0][from]);
    }

    // Of these values over W.
    [[nodiscard]] Triple interpolant(const Triple &values) const {
        const Triple f = triple([&](int corner) { return values[corner] * r_[corner]; });
        const auto run = [&](int axis, std::int64_t to) {
            return static_cast<double>(to - at_[axis][0]);
        };
        const double s = 256 / static_cast<double>(area_);
        const double gx =
            ((f[1] - f[0]) * run(1, at_[1][2]) - (f[2] - f[0]) * run(1, at_[1][1])) * s;
        const double gy =
            ((f[2] - f[0]) * run(0, at_[0][1]) - (f[1] - f[0]) * run(0, at_[0][2])) * s;
        return {gx, gy, f[0] + (gx * run(0, 128) + gy * run(1, 128)) / 256};
    }

    static double value(const Triple &interpolant, int x, int y) {
        return interpolant[0] * x + (interpolant[1] * y + interpolant[2]);
    }

    std::array<Corner, 3> corners_;
    Triple r_{};
    std::array<std::array<std::int64_t, 3>, 2> at_{};
    Huge area_;
};

} // namespace

Face::Face(const TriangleMesh &mesh, std::size_t triangle) : vertices(mesh.triangles[triangle]) {
    for (int corner = 0; corner < 3; ++corner) {
        positions[corner] = widened(mesh.positions[vertices[corner]]);
        u[corner] = mesh.uvs[vertices[corner]][0];
        v[corner] = mesh.uvs[vertices[corner]][1];
    }
    normal = normalised(outer(positions[1] - positions[0], positions[2] - positions[0]));
    for (int corner = 0; corner < 3; ++corner) {
        const Triple own =
            mesh.normals.empty() ? Triple{} : widened(mesh.normals[vertices[corner]]);
        normals[corner] = own == Triple{} ? normal : normalised(own);
    }
    winding = sign(inner(normal, normals[0] + normals[1] + normals[2]));
}

CameraMatrix camera_of(const Rendering &job) {
    return job.camera.value_or(CameraMatrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
}

std::vector<std::optional<Fragment>> rasterise(const Rendering &job) {
    const int width = job.destination.width;
    const int height = job.destination.height;
    std::vector<std::optional<Fragment>> shown(static_cast<std::size_t>(width) * height);
    std::vector<double> depths(shown.size(), INFINITY);
    for (std::size_t triangle = 0; triangle < job.mesh.triangles.size(); ++triangle) {
        const Face face(job.mesh, triangle);
        const Polygon polygon = visible_part(face, camera_of(job));
        for (std::size_t last = 2; last < polygon.size(); ++last) {
            const Facet facet({polygon[0], polygon[last - 1], polygon[last]});
            for (auto [y, bottom] = facet.reach(1, height); y < bottom; ++y) {
                for (auto [x, right] = facet.reach(0, width); x < right; ++x) {
                    if (facet.covers(x, y) && facet.depth(x, y) <= depths[y * width + x]) {
                        depths[y * width + x] = facet.depth(x, y);
                        shown[y * width + x] = facet.fragment(triangle, face, x, y);
                    }
                }
            }
        }
    }
    return shown;
}

void render_stmap(const Rendering &job) {
    for (int index = 0; const std::optional<Fragment> &shown : rasterise(job)) {
        const auto bits = [](double value) {
            return std::bit_cast<std::uint32_t>(static_cast<float>(value));
        };
        store(job.destination, index++, 0,
              shown ? Texel{bits(shown->u), bits(shown->v), bits(1), bits(1)}
                    : Texel{bits(-1), bits(-1)});
    }
}

} // namespace texq::reference
