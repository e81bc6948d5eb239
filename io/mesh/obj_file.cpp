#include "io/mesh/obj_file.h"

#include "io/mesh/box_projection.h"
#include "io/mesh/obj_text.h"
#include "io/mesh/polygons.h"
#include "io/shared/input_file.h"

#include <boost/algorithm/string.hpp>
#include <boost/unordered_map.hpp>
// Compiled here, so that it reads numbers with our floating-point flags.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include <span>

namespace texq {

namespace {

void check_length(std::uintmax_t bytes) {
    if (bytes > std::uintmax_t{2} << 30) {
        throw std::runtime_error("it is past the limit of 2 GB for an OBJ file");
    }
}

template <std::size_t Size>
std::array<float, Size> entry(const std::vector<float> &values, int index, const char *name) {
    const std::size_t count = values.size() / Size;
    if (index < 0 || std::cmp_greater_equal(index, count)) {
        throw std::runtime_error("a face uses " + std::string(name) + " " +
                                 std::to_string(index + 1) + " of " + std::to_string(count));
    }
    std::array<float, Size> found{};
    std::copy_n(&values[index * Size], Size, found.begin());
    return found;
}

constexpr int absent = -1;

class MeshBuilder {
  public:
    MeshBuilder(const tinyobj::attrib_t &lists, bool has_uvs) : lists_(lists), has_uvs_(has_uvs) {
        vertices_.reserve(lists.vertices.size() / 3);
    }

    void add_face(std::span<const tinyobj::index_t> corners, unsigned group) {
        std::vector<std::uint32_t> vertices;
        std::vector<Vector3> outline;
        for (const tinyobj::index_t &corner : corners) {
            outline.push_back(as_vector(entry<3>(lists_.vertices, corner.vertex_index, "vertex")));
        }
        const Vector3 area = area_vector(outline);
        for (const tinyobj::index_t &corner : corners) {
            vertices.push_back(vertex(corner, group, has_uvs_ ? 0 : box_side(area)));
        }
        for (std::size_t corner = 0; corner < corners.size() && group != 0; ++corner) {
            smoothed_[{corners[corner].vertex_index, group}] += area;
        }
        for (const auto &[a, b, c] : triangulate(outline, area)) {
            mesh_.triangles.push_back({vertices[a], vertices[b], vertices[c]});
        }
        ++faces_;
        without_area_ += dot(area, area) == 0 ? 1 : 0;
        without_uvs_ +=
            std::ranges::count(corners, absent, &tinyobj::index_t::texcoord_index) > 0 ? 1 : 0;
    }

    MeshFile finish() && {
        if (mesh_.triangles.empty()) {
            throw std::runtime_error("it has no faces; an OBJ file lists them on f lines");
        }
        if (!has_uvs_) {
            project_on_box(mesh_, box_sides_);
        }
        for (const auto &[key, index] : vertices_) {
            if (const auto [position, uv, normal, group, side] = key; group != 0) {
                const auto [x, y, z] = unit(smoothed_[{position, group}]);
                mesh_.normals[index] = {static_cast<float>(x), static_cast<float>(y),
                                        static_cast<float>(z)};
            }
        }
        const std::string of_all = " of " + std::to_string(faces_) + " faces";
        MeshFile file{std::move(mesh_)};
        if (without_area_ > 0) {
            file.remarks.push_back("no area, so nothing to draw, in " +
                                   std::to_string(without_area_) + of_all);
        }
        if (!has_uvs_) {
            file.remarks.emplace_back(
                "it has no texture coordinates, so they were projected from the sides of a box");
        } else if (without_uvs_ > 0) {
            file.warnings.push_back("took 0,0 for texture coordinates that are missing from " +
                                    std::to_string(without_uvs_) + of_all);
        }
        return file;
    }

  private:
    std::uint32_t vertex(const tinyobj::index_t &corner, unsigned group, int side) {
        const auto [position, normal, uv] = corner;
        const auto [found, is_new] = vertices_.try_emplace(
            {position, uv, normal, normal == absent ? group : 0, side}, mesh_.positions.size());
        if (is_new) {
            box_sides_.push_back(side);
            mesh_.positions.push_back(entry<3>(lists_.vertices, position, "vertex"));
            mesh_.uvs.push_back(uv == absent
                                    ? std::array<float, 2>{}
                                    : entry<2>(lists_.texcoords, uv, "texture coordinate"));
            mesh_.normals.push_back(normal == absent ? std::array<float, 3>{}
                                                     : entry<3>(lists_.normals, normal, "normal"));
        }
        return found->second;
    }

    const tinyobj::attrib_t &lists_;
    bool has_uvs_;
    TriangleMesh mesh_;
    std::vector<int> box_sides_;
    boost::unordered_map<std::tuple<int, int, int, unsigned, int>, std::uint32_t> vertices_;
    // For each position in each smoothing group, the sum of its faces' normals by area.
    boost::unordered_map<std::pair<int, unsigned>, Vector3> smoothed_;
    std::size_t faces_ = 0;
    std::size_t without_area_ = 0;
    std::size_t without_uvs_ = 0;
};

MeshFile parse_obj(std::string_view text) {
    const TidyObj tidy = tidy_obj(std::string(utf8_text(text)));
    tinyobj::ObjReaderConfig config;
    // Its own cuts stray outside concave polygons.
    config.triangulate = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(tidy.text, "", config)) {
        throw std::runtime_error(boost::trim_copy(reader.Error()));
    }
    const bool has_uvs = std::ranges::any_of(reader.GetShapes(), [](const tinyobj::shape_t &shape) {
        return std::ranges::any_of(shape.mesh.indices, [](const tinyobj::index_t &corner) {
            return corner.texcoord_index != absent;
        });
    });
    MeshBuilder builder(reader.GetAttrib(), has_uvs);
    auto size = tidy.face_sizes.begin();
    for (const tinyobj::shape_t &shape : reader.GetShapes()) {
        std::span corners = shape.mesh.indices;
        for (const unsigned group : shape.mesh.smoothing_group_ids) {
            builder.add_face(corners.first(*size), group);
            corners = corners.subspan(*size++);
        }
    }
    MeshFile file = std::move(builder).finish();
    if (boost::contains(reader.Warning(), "Degenerated face")) {
        file.remarks.emplace_back("left out faces with fewer than three corners");
    }
    return file;
}

} // namespace

MeshFile read_obj(const std::filesystem::path &path) {
    return reading(path, [&](std::ifstream &in) {
        check_length(std::filesystem::is_regular_file(path) ? file_size(path) : 0);
        // A pipe's length shows only as it is read.
        std::string text;
        for (std::array<char, 1 << 16> piece{}; in.read(piece.data(), piece.size()).gcount() > 0;) {
            check_length(text.size() + in.gcount());
            text.append(piece.data(), in.gcount());
        }
        return parse_obj(text);
    });
}

} // namespace texq
