// The caller's triangles, checked.
#pragma once

#include "common/vector3.h"

#include <texq/texq.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace texq {

struct Uv {
    double u;
    double v;
};

// One of a mesh's arrays, with `Size` floats for each vertex.
template <std::size_t Size> struct Attribute {
    const float *values;
    std::int64_t stride;

    std::array<float, Size> operator[](std::uint32_t vertex) const {
        std::array<float, Size> read{};
        std::memcpy(read.data(),
                    reinterpret_cast<const std::byte *>(values) +
                        vertex * (stride == 0 ? std::int64_t{sizeof read} : stride),
                    sizeof read);
        return read;
    }
};

class Mesh {
  public:
    using Corners = std::array<std::uint32_t, 3>;

    // Refuses numbers that are not finite, and indices of no vertex.
    explicit Mesh(const texq_mesh *given) : Mesh(checked(given)) {}

    [[nodiscard]] int vertices() const { return vertices_; }
    [[nodiscard]] int triangles() const { return triangles_; }
    [[nodiscard]] bool has_normals() const { return normals_.values != nullptr; }
    [[nodiscard]] bool has_normal(std::uint32_t vertex) const {
        return has_normals() && normals_[vertex] != std::array<float, 3>{};
    }
    [[nodiscard]] bool has_tangents() const { return tangents_.values != nullptr; }

    [[nodiscard]] Corners corners(int triangle) const {
        const std::uint32_t first = 3 * triangle;
        return indices_ == nullptr
                   ? Corners{first, first + 1, first + 2}
                   : Corners{indices_[first], indices_[first + 1], indices_[first + 2]};
    }
    [[nodiscard]] Vector3 position(std::uint32_t vertex) const {
        return as_vector(positions_[vertex]);
    }
    [[nodiscard]] Uv uv(std::uint32_t vertex) const { return {uvs_[vertex][0], uvs_[vertex][1]}; }
    [[nodiscard]] Vector3 tangent(std::uint32_t vertex) const {
        return as_vector(tangents_[vertex]);
    }
    [[nodiscard]] double handedness(std::uint32_t vertex) const {
        return sign_of(tangents_[vertex][3]);
    }

    // Of unit length, on the side that the corners run anticlockwise from.
    [[nodiscard]] Vector3 face_normal(const Corners &corners) const;
    // Of unit length. The face's stands in for any that is missing or zero.
    [[nodiscard]] std::array<Vector3, 3> normals(const Corners &corners) const;

  private:
    explicit Mesh(const texq_mesh &mesh);
    static texq_mesh checked(const texq_mesh *given);

    int vertices_;
    int triangles_;
    const std::uint32_t *indices_;
    Attribute<3> positions_;
    Attribute<2> uvs_;
    Attribute<3> normals_;
    Attribute<4> tangents_;
};

// -1 if a triangle's normals point to the side that its corners run clockwise from, or else 1.
inline double winding(const Vector3 &face_normal, const std::array<Vector3, 3> &normals) {
    return sign_of(dot(face_normal, normals[0] + normals[1] + normals[2]));
}

} // namespace texq
