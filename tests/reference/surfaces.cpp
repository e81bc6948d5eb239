// The reference's "Surfaces". Integer vectors are held in doubles, which they fit exactly.
#include "tests/reference/meshes.h"
#include "tests/reference/numbers.h"

#include <algorithm>

namespace texq::reference {

namespace {

constexpr double one = 32768;

Triple fixed(const Triple &vector) {
    return triple([&](int axis) { return std::rint(vector[axis] * one); });
}

Triple fixed_unit(const Triple &vector) {
    const double scale = one / std::sqrt(std::max(inner(vector, vector), 0x1p-1000));
    return triple([&](int axis) { return std::rint(vector[axis] * scale); });
}

double rescaled(double product) {
    return std::floor((product + one / 2) / one);
}

Triple combine(const std::array<Triple, 3> &vectors, const Triple &weights) {
    return triple([&](int axis) {
        return rescaled(inner(weights, triple([&](int index) { return vectors[index][axis]; })));
    });
}

// The directions of u and v, and whether the texture is mirrored.
std::tuple<Triple, Triple, bool> gradients(const Face &face) {
    const Triple e1 = face.positions[1] - face.positions[0];
    const Triple e2 = face.positions[2] - face.positions[0];
    const Triple du = triple([&](int corner) { return face.u[corner] - face.u[0]; });
    const Triple dv = triple([&](int corner) { return face.v[corner] - face.v[0]; });
    const double s = sign(du[1] * dv[2] - du[2] * dv[1]);
    return {normalised((e1 * dv[2] - e2 * dv[1]) * s), (e2 * du[1] - e1 * du[2]) * s, s < 0};
}

class Shader {
  public:
    Shader(const Pixels &image, const Rendering &job)
        : job_(job), chain_(job.prepared ? mip_chain(image) : built_chain(image, job.sampler)),
          v_up_((job.sampler.flags & TEXQ_SAMPLER_V_UP) != 0), tangents_(job.mesh, job.sampler) {
        const CameraMatrix m = camera_of(job);
        for (int row = 0; row < 4; ++row) {
            rows_[row] = {m[4 * row], m[4 * row + 1], m[4 * row + 2]};
        }
        const auto minor = [&](int a, int b, int c) {
            return inner(rows_[a], outer(rows_[b], rows_[c]));
        };
        handedness_ = sign((m[15] * minor(0, 1, 2) - m[11] * minor(0, 1, 3)) +
                           (m[7] * minor(0, 2, 3) - m[3] * minor(1, 2, 3)));
        if (job.normal_map) {
            normals_.emplace(*job.normal_map, job.sampler, job.prepared);
        }
        if (job.height_map) {
            texq_sampler sampler = job.sampler;
            sampler.max_anisotropy = 1;
            heights_.emplace(*job.height_map, sampler, job.prepared);
        }
    }

    [[nodiscard]] Texel shade(Fragment shown, int x, int y) const {
        const TexelFormat &format = job_.destination.format;
        const Triple light = widened(std::to_array(job_.options.light));
        const Frame frame = light != Triple{} || heights_ ? frame_at(shown) : Frame{};
        if (heights_ && job_.height_map) {
            land(*heights_, *job_.height_map, frame, x, y, shown);
        }
        Texel texel =
            sample_surface(chain_, job_.sampler, shown.u, shown.v, shown.derivatives, format);
        if (light == Triple{}) {
            return texel;
        }
        const Triple normal =
            normals_ && job_.normal_map
                ? combine(frame, mapped(*normals_, job_.normal_map->format, shown))
                : frame[2];
        const double cosine =
            std::clamp(rescaled(inner(fixed_unit(normal), fixed(normalised(light)))), 0.0, one);
        const double ambient = std::rint(job_.options.ambient * one);
        for (int channel = 0; channel < (format.channels < 3 ? 1 : 3); ++channel) {
            texel[channel] =
                rescale(texel, channel, format, one, ambient + rescaled((one - ambient) * cosine));
        }
        return texel;
    }

  private:
    using Frame = std::array<Triple, 3>; // tangent, bitangent and normal

    [[nodiscard]] Frame frame_at(const Fragment &shown) const {
        const Face face(job_.mesh, shown.triangle);
        const double seen = face.winding * handedness_ * (shown.clockwise ? -1 : 1);
        std::array<std::array<Triple, 3>, 3> corners{};
        for (int corner = 0; corner < 3; ++corner) {
            const auto [c, side] = tangents_.across(face, corner);
            corners[0][corner] = fixed(outer(c, face.normals[corner]) * seen);
            corners[1][corner] = fixed(c * side * seen);
            corners[2][corner] = fixed(face.normals[corner] * seen);
        }
        const double b = std::rint(std::clamp(shown.weights[0], 0.0, 1.0) * one);
        const double c = std::min(std::rint(std::clamp(shown.weights[1], 0.0, 1.0) * one), one - b);
        const Triple weights{one - b - c, b, c};
        return {combine(corners[0], weights), combine(corners[1], weights),
                combine(corners[2], weights)};
    }

    [[nodiscard]] Triple mapped(const RawMap &map, const TexelFormat &format,
                                const Fragment &shown) const {
        const std::array texel = map.at(shown.u, shown.v, shown.derivatives);
        const double zero = (job_.options.flags & TEXQ_NORMAL_MAP_SIGNED) != 0 ? 0 : 0.5;
        const double dead = std::array{0.5 / 255, 0.5 / 65535, 0.0, 0.0}[format.type];
        Triple n = triple([&](int axis) {
            const double value = texel[axis] - zero;
            const double live = std::copysign(std::max(std::abs(value) - dead, 0.0), value);
            return std::rint(std::clamp(live * (1 / (1 - zero - dead)), -1.0, 1.0) * one);
        });
        n[1] *= (job_.options.flags & TEXQ_NORMAL_MAP_GREEN_DOWN) != 0 ? -1 : 1;
        if (format.channels == 2) {
            n[2] = std::rint(std::sqrt(std::max(one * one - n[0] * n[0] - n[1] * n[1], 0.0)));
        }
        return n == Triple{} ? Triple{0, 0, one} : fixed_unit(n);
    }

    void land(const RawMap &map, const Pixels &image, const Frame &frame, int x, int y,
              Fragment &shown) const {
        const Triple gx = outer(rows_[3], rows_[1]) * handedness_;
        const Triple gy = outer(rows_[0], rows_[3]) * handedness_;
        const Triple view = fixed_unit(
            gx * x + (gy * y + ((gx + gy) * 0.5 - outer(rows_[0], rows_[1]) * handedness_)));
        const auto slant = [&](int axis, int size) {
            const std::uint32_t flags = job_.sampler.flags;
            const int span = (flags & TEXQ_SAMPLER_CORNER_ALIGNED) != 0 ? size - 1 : size;
            const int texels = (flags & TEXQ_SAMPLER_TEXELS) != 0 ? 1 : std::max(span, 1);
            return inner(view, frame[axis]) / std::max(inner(view, frame[2]), one * one / 8) *
                   (job_.options.parallax * image.width / 65536 / texels);
        };
        const double du = slant(0, image.width);
        const double dv = slant(1, image.height) * (v_up_ ? 1 : -1);
        int height = 65536;
        for (int above = 1;; height -= 4096) {
            const double value =
                map.at(shown.u + du * height, shown.v + dv * height, shown.derivatives)[0];
            const int gap =
                height - static_cast<int>(std::rint(std::clamp(value, 0.0, 1.0) * 65536));
            if (gap <= 0) {
                height += 4096 * -gap / (above - gap);
                break;
            }
            above = gap;
        }
        shown.u += du * height;
        shown.v += dv * height;
    }

    const Rendering &job_;
    Chain chain_;
    bool v_up_;
    TangentField tangents_;
    std::array<Triple, 4> rows_{};
    double handedness_;
    std::optional<RawMap> normals_;
    std::optional<RawMap> heights_;
};

} // namespace

TangentField::TangentField(const TriangleMesh &mesh, const texq_sampler &sampler)
    : mesh_(mesh), up_((sampler.flags & TEXQ_SAMPLER_V_UP) != 0 ? 1 : -1),
      sums_(mesh.positions.size()) {
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto [along_u, along_v, mirrored] = gradients(Face(mesh, triangle));
        for (const std::uint32_t vertex : mesh.triangles[triangle]) {
            Triple &sum = sums_[vertex][mirrored ? 1 : 0];
            sum = sum + along_u;
        }
    }
}

std::pair<Triple, double> TangentField::across(const Face &face, int corner) const {
    const std::uint32_t vertex = face.vertices[corner];
    if (!mesh_.tangents.empty()) {
        return {normalised(outer(face.normals[corner], widened(mesh_.tangents[vertex]))),
                sign(mesh_.tangents[vertex][3])};
    }
    const auto [along_u, along_v, mirrored] = gradients(face);
    const bool flat = mesh_.normals.empty() || widened(mesh_.normals[vertex]) == Triple{};
    const Triple c =
        normalised(outer(face.normals[corner], flat ? along_u : sums_[vertex][mirrored ? 1 : 0]));
    return {c, sign(inner(c, along_v)) * up_};
}

RawMap::RawMap(const Pixels &image, texq_sampler sampler, bool prepared) : sampler_(sampler) {
    for (std::int32_t *mode : {&sampler_.address_u, &sampler_.address_v}) {
        *mode = *mode == TEXQ_ADDRESS_BORDER ? TEXQ_ADDRESS_CLAMP : *mode;
    }
    std::ranges::fill(sampler_.window, 0);
    const bool own_mips = prepared && image.format.color == TEXQ_COLOR_LINEAR &&
                          image.format.alpha != TEXQ_ALPHA_STRAIGHT;
    chain_ = own_mips ? mip_chain(as_raw_data(image)) : built_chain(as_raw_data(image), sampler);
}

std::array<double, 4> RawMap::at(double u, double v, const Derivatives &derivatives) const {
    const Texel texel =
        sample_surface(chain_, sampler_, u, v, derivatives, linear_float(chain_[0].format));
    std::array<double, 4> values{};
    std::ranges::transform(texel, values.begin(), [](std::uint32_t bits) {
        const double value = value_of(bits, TEXQ_TYPE_FLOAT);
        return std::isnan(value) ? 0 : value;
    });
    return values;
}

void render(const Pixels &image, const Rendering &job) {
    const Shader shader(image, job);
    const Pixels &picture = job.destination;
    Texel background{};
    std::ranges::transform(job.options.background, background.begin(), [&](float value) {
        return picture.format.floating() ? floating_bits(value, picture.format.type)
                                         : static_cast<std::uint32_t>(std::rint(value));
    });
    for (int index = 0; const std::optional<Fragment> &shown : rasterise(job)) {
        const int x = index % picture.width;
        const int y = index++ / picture.width;
        store(picture, x, y, shown ? shader.shade(*shown, x, y) : background);
    }
}

} // namespace texq::reference
