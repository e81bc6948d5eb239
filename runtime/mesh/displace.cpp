#include "runtime/mesh/displace.h"

#include "runtime/geometry/subdivision.h"
#include "runtime/geometry/tangents.h"
#include "runtime/mesh/surface_sampler.h"

namespace texq {

namespace {

struct Mean {
    Vector3 sum;
    double count = 0;

    Mean &operator+=(const Mean &other) { return *this = {sum + other.sum, count + other.count}; }
    [[nodiscard]] Vector3 value() const { return sum * (1 / count); }
};

// A vertex of the subdivided mesh, before it moves.
struct Vertex {
    Vector3 position;
    Vector3 normal;
    Uv uv;
};

void store(const Vector3 &vector, float *to) {
    to[0] = static_cast<float>(vector.x);
    to[1] = static_cast<float>(vector.y);
    to[2] = static_cast<float>(vector.z);
}

class Displacer {
  public:
    Displacer(Context &context, const Mesh &mesh, Subdivision subdivision)
        : context_(context), mesh_(mesh), subdivision_(subdivision),
          seams_(context.allocator, mesh, subdivision), flat_(context.allocator),
          raised_(count(), context.allocator), tilts_(count(), context.allocator) {
        flat_.reserve(count());
        for (int triangle = 0; triangle < mesh.triangles(); ++triangle) {
            subdivide(mesh.corners(triangle));
        }
    }

    void raise(const DataMap &heights, double scale) {
        const auto spans = pieces(static_cast<std::int64_t>(count()), span_samples);
        context_.threads.for_each(spans, [&](std::int64_t span) {
            const std::size_t first = span * span_samples;
            const std::size_t end = std::min(first + span_samples, count());
            Coordinates at;
            for (std::size_t i = 0; i < span_samples; ++i) {
                locate(std::min(first + i, end - 1), i, at);
            }
            Results texels;
            heights.reader().filter(at, texels);
            for (std::size_t vertex = first; vertex < end; ++vertex) {
                float height = 0;
                std::memcpy(&height, &texels[(vertex - first) * heights.slots() * sizeof height],
                            sizeof height);
                const double rise = std::isfinite(height) ? height * scale : 0;
                raised_[vertex] = {flat_[vertex].position + flat_[vertex].normal * rise, 1};
            }
        });
        seams_.add_up(raised_);
    }

    // A normal turns as far as the faces round it have, so flat ground keeps the mesh's own.
    void tilt_normals() {
        for (int triangle = 0; triangle < mesh_.triangles(); ++triangle) {
            const Mesh::Corners corners = mesh_.corners(triangle);
            const Vector3 before = mesh_.face_normal(corners);
            const double side = winding(before, mesh_.normals(corners));
            for_each_piece(triangle, [&](const Mesh::Corners &piece) {
                const Vector3 first = raised_[piece[0]].value();
                const Vector3 after = unit(
                    cross(raised_[piece[1]].value() - first, raised_[piece[2]].value() - first));
                const bool has_area = dot(before, before) > 0 && dot(after, after) > 0;
                for (const std::uint32_t vertex : piece) {
                    tilts_[vertex] += has_area ? Mean{(after - before) * side, 1} : Mean{};
                }
            });
        }
        seams_.add_up(tilts_);
    }

    void write(const texq_displacement &to) const {
        for (std::size_t vertex = 0; vertex < count(); ++vertex) {
            const Vector3 &normal = flat_[vertex].normal;
            const Mean &tilt = tilts_[vertex];
            store(raised_[vertex].value(), to.positions + 3 * vertex);
            store(tilt.count > 0 ? unit(normal + tilt.value()) : normal, to.normals + 3 * vertex);
            to.uvs[2 * vertex] = static_cast<float>(flat_[vertex].uv.u);
            to.uvs[2 * vertex + 1] = static_cast<float>(flat_[vertex].uv.v);
        }
        std::uint32_t *next = to.indices;
        for (int triangle = 0; triangle < mesh_.triangles(); ++triangle) {
            for_each_piece(triangle, [&](const Mesh::Corners &piece) {
                next = std::copy(piece.begin(), piece.end(), next);
            });
        }
    }

    // Those of the whole triangles, with which a normal map shades as it did.
    void write_tangents(const Tangents &tangents, float *to) const {
        for (int triangle = 0; triangle < mesh_.triangles(); ++triangle) {
            const Mesh::Corners corners = mesh_.corners(triangle);
            const std::array own = tangents.at(corners, mesh_.normals(corners));
            subdivision_.for_each_point([&](int i, int j) {
                store(subdivision_.blend(i, j, [&](int corner) { return own[corner].along; }), to);
                to[3] = static_cast<float>(own[0].side);
                to += 4;
            });
        }
    }

  private:
    [[nodiscard]] std::size_t count() const {
        return std::size_t{subdivision_.points()} * mesh_.triangles();
    }

    template <typename Visit> void for_each_piece(int triangle, const Visit &visit) const {
        subdivision_.for_each_piece(triangle * subdivision_.points(), visit);
    }

    void subdivide(const Mesh::Corners &corners) {
        const std::array normals = mesh_.normals(corners);
        subdivision_.for_each_point([&](int i, int j) {
            const auto blend = [&](const auto &at) { return subdivision_.blend(i, j, at); };
            flat_.push_back({blend([&](int corner) { return mesh_.position(corners[corner]); }),
                             unit(blend([&](int corner) { return normals[corner]; })),
                             {blend([&](int corner) { return mesh_.uv(corners[corner]).u; }),
                              blend([&](int corner) { return mesh_.uv(corners[corner]).v; })}});
        });
    }

    // A vertex's footprint is the step to its neighbours, so a coarse mesh reads a coarse level.
    void locate(std::size_t vertex, std::size_t i, Coordinates &at) const {
        const Mesh::Corners corners =
            mesh_.corners(static_cast<int>(vertex / subdivision_.points()));
        const auto step = [&](int corner, double Uv::*axis) {
            return static_cast<float>(
                (mesh_.uv(corners[corner]).*axis - mesh_.uv(corners[0]).*axis) /
                subdivision_.segments);
        };
        at.u[i] = flat_[vertex].uv.u;
        at.v[i] = flat_[vertex].uv.v;
        at.derivatives.ux[i] = step(1, &Uv::u);
        at.derivatives.vx[i] = step(1, &Uv::v);
        at.derivatives.uy[i] = step(2, &Uv::u);
        at.derivatives.vy[i] = step(2, &Uv::v);
    }

    Context &context_;
    const Mesh &mesh_;
    Subdivision subdivision_;
    Seams seams_;
    Table<Vertex> flat_;
    Table<Mean> raised_;
    Table<Mean> tilts_;
};

Subdivision checked(const texq_displacement &displacement, const Mesh &mesh) {
    check_flags(displacement.flags, TEXQ_DISPLACE_KEEP_NORMALS);
    const Subdivision subdivision{
        std::max(in_range(displacement.segments, 0, INT32_MAX, "segments"), 1)};
    const double segments = subdivision.segments;
    if (segments * segments * std::max(mesh.triangles(), 1) > TEXQ_MAX_TRIANGLES) {
        refuse(TEXQ_ERROR_LIMIT, mesh.triangles(), " triangles with ", displacement.segments,
               " segments a side would pass the limit of ", TEXQ_MAX_TRIANGLES);
    }
    require_finite(displacement.scale, "scale");
    require_pointer(displacement.positions, "the displacement's positions");
    require_pointer(displacement.uvs, "the displacement's uvs");
    require_pointer(displacement.normals, "the displacement's normals");
    require_pointer(displacement.indices, "the displacement's indices");
    const std::int64_t vertices = std::int64_t{subdivision.points()} * mesh.triangles();
    const auto triangles = static_cast<std::int64_t>(segments * segments) * mesh.triangles();
    if (displacement.vertex_capacity < vertices || displacement.triangle_capacity < triangles) {
        refuse(TEXQ_ERROR_ARGUMENT, "vertex_capacity and triangle_capacity must be at least ",
               vertices, " and ", triangles);
    }
    return subdivision;
}

} // namespace

void displace(const Texture &heights, const texq_sampler &settings, const Mesh &mesh,
              const texq_displacement &displacement) {
    const Subdivision subdivision = checked(displacement, mesh);
    const DataMap map(heights, settings);
    Displacer displacer(heights.context(), mesh, subdivision);
    displacer.raise(map, displacement.scale);
    if ((displacement.flags & TEXQ_DISPLACE_KEEP_NORMALS) == 0) {
        displacer.tilt_normals();
    }
    if (displacement.tangents != nullptr) {
        const bool v_up = map.reader().sampler().settings().v_up;
        displacer.write_tangents({heights.context().allocator, mesh, v_up}, displacement.tangents);
    }
    displacer.write(displacement);
}

} // namespace texq
