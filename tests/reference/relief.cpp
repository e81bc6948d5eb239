// The reference's "Displacement" and "Normals from heights".
#include "tests/reference/meshes.h"
#include "tests/reference/numbers.h"

#include <map>

namespace texq::reference {

namespace {

std::array<float, 3> narrowed(const Triple &vector) {
    return {static_cast<float>(vector[0]), static_cast<float>(vector[1]),
            static_cast<float>(vector[2])};
}

struct Total {
    Triple sum{};
    double count = 0;
};

class Relief {
  public:
    Relief(const RawMap &heights, const TangentField &tangents, const TriangleMesh &mesh,
           const texq_displacement &how)
        : n_(how.segments) {
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const Face &face = faces_.emplace_back(mesh, triangle);
            std::map<std::pair<int, int>, std::uint32_t> numbers;
            for (int j = 0; j <= n_; ++j) {
                for (int i = 0; i + j <= n_; ++i) {
                    numbers[{i, j}] = static_cast<std::uint32_t>(normals_.size());
                    add_point(heights, tangents, how.scale, face, {n_ - i - j, i, j});
                }
            }
            for (int j = 0; j < n_; ++j) {
                for (int i = 0; i + j < n_; ++i) {
                    made_.triangles.push_back(
                        {numbers[{i, j}], numbers[{i + 1, j}], numbers[{i, j + 1}]});
                    if (numbers.contains({i + 1, j + 1})) {
                        made_.triangles.push_back(
                            {numbers[{i + 1, j}], numbers[{i + 1, j + 1}], numbers[{i, j + 1}]});
                    }
                }
            }
        }
    }

    TriangleMesh finish(bool keeps_normals) {
        share(raised_);
        const auto position = [&](std::size_t vertex) { return mean(raised_[vertex]); };
        std::vector<Total> tilts(normals_.size());
        for (std::size_t piece = 0; piece < made_.triangles.size() && !keeps_normals; ++piece) {
            const Face &face = faces_[piece / n_ / n_];
            const auto [a, b, c] = made_.triangles[piece];
            const Triple after =
                normalised(outer(position(b) - position(a), position(c) - position(a)));
            for (const std::uint32_t vertex : {a, b, c}) {
                if (after != Triple{} && face.normal != Triple{}) {
                    tilts[vertex] = {tilts[vertex].sum + (after - face.normal) * face.winding,
                                     tilts[vertex].count + 1};
                }
            }
        }
        share(tilts);
        for (std::size_t vertex = 0; vertex < normals_.size(); ++vertex) {
            made_.positions.push_back(narrowed(position(vertex)));
            made_.normals.push_back(narrowed(
                tilts[vertex].count == 0 ? normals_[vertex]
                                         : normalised(normals_[vertex] + mean(tilts[vertex]))));
        }
        return made_;
    }

  private:
    static Triple mean(const Total &total) { return total.sum * (1 / total.count); }

    void add_point(const RawMap &heights, const TangentField &tangents, double scale,
                   const Face &face, const std::array<int, 3> &steps) {
        const Triple w = triple([&](int corner) { return 1.0 * steps[corner] / n_; });
        const auto blend = [&](const std::array<Triple, 3> &at) {
            return at[0] * w[0] + at[1] * w[1] + at[2] * w[2];
        };
        const auto step = [&](const Triple &at, int corner) {
            return static_cast<float>((at[corner] - at[0]) / n_);
        };
        const double u = inner(face.u, w);
        const double v = inner(face.v, w);
        const double height = heights.at(
            u, v, {step(face.u, 1), step(face.v, 1), step(face.u, 2), step(face.v, 2)})[0];
        if (steps[0] * steps[1] * steps[2] == 0) {
            std::map<Triple, int> place;
            for (int corner = 0; corner < 3; ++corner) {
                if (steps[corner] > 0) {
                    place[face.positions[corner]] += steps[corner];
                }
            }
            coincident_[place].push_back(normals_.size());
        }
        normals_.push_back(normalised(blend(face.normals)));
        raised_.push_back(
            {blend(face.positions) + normals_.back() * (std::isinf(height) ? 0 : height * scale),
             1});
        made_.uvs.push_back({static_cast<float>(u), static_cast<float>(v)});
        const auto along = [&](int corner) {
            return outer(tangents.across(face, corner).first, face.normals[corner]);
        };
        const auto [x, y, z] = narrowed(blend({along(0), along(1), along(2)}));
        made_.tangents.push_back({x, y, z, static_cast<float>(tangents.across(face, 0).second)});
    }

    void share(std::vector<Total> &totals) const {
        for (const auto &[place, vertices] : coincident_) {
            Total all = totals[vertices[0]];
            for (std::size_t index = 1; index < vertices.size(); ++index) {
                const Total &next = totals[vertices[index]];
                all = {all.sum + next.sum, all.count + next.count};
            }
            for (const std::size_t vertex : vertices) {
                totals[vertex] = all;
            }
        }
    }

    int n_;
    std::vector<Face> faces_;
    std::vector<Triple> normals_;
    std::vector<Total> raised_;
    std::map<std::map<Triple, int>, std::vector<std::size_t>> coincident_;
    TriangleMesh made_;
};

} // namespace

TriangleMesh displace(const Pixels &heights, const texq_sampler &sampler, const TriangleMesh &mesh,
                      const texq_displacement &how) {
    return Relief(RawMap(heights, sampler, false), {mesh, sampler}, mesh, how)
        .finish((how.flags & TEXQ_DISPLACE_KEEP_NORMALS) != 0);
}

void normal_map(const Pixels &heights, double scale, const texq_normal_options &options,
                const Pixels &destination) {
    texq_sampler edges{};
    edges.border[0] = options.border;
    const double gain = scale * heights.width / (8 * full_of(heights.format));
    for (int index = 0; index < heights.width * heights.height; ++index) {
        const auto h = [&](int right, int down) {
            const Tap column{
                address(index % heights.width + right, heights.width, options.address_u), 1};
            const Tap row{address(index / heights.width + down, heights.height, options.address_v),
                          1};
            return value_of(fetch(heights, edges, column, row)[0], heights.format.type);
        };
        const double across =
            (h(1, -1) - h(-1, -1)) + (h(1, 1) - h(-1, 1)) + 2 * (h(1, 0) - h(-1, 0));
        const double down =
            (h(-1, 1) - h(-1, -1)) + (h(1, 1) - h(1, -1)) + 2 * (h(0, 1) - h(0, -1));
        const Triple n{cut_to_bits(across * -gain, 26),
                       cut_to_bits(down * (options.flags == 0 ? gain : -gain), 26), 1};
        Texel texel{};
        for (int channel = 0; channel < 4; ++channel) {
            const double component = channel < 3 ? n[channel] / std::sqrt(inner(n, n)) : 1;
            texel[channel] =
                stored((component + 1) * (full_of(destination.format) / 2), destination.format);
        }
        store(destination, index, 0, texel);
    }
}

} // namespace texq::reference
