#include "cli/demo/demos.h"
#include "cli/demo/studio.h"
#include "common/sphere_edges.h"
#include "common/vector3.h"

#include <bit>

namespace texq::cli {

namespace {

constexpr int face_side = 256;
constexpr TexelFormat rgb_floats{TEXQ_TYPE_FLOAT, 3};

Texel as_texel(const Vector3 &light) {
    return std::bit_cast<Texel>(std::array{static_cast<float>(light.x), static_cast<float>(light.y),
                                           static_cast<float>(light.z), 0.0F});
}

// A tiled yard under a low sun, with a coloured wall on each side.
Vector3 light_from(const Vector3 &toward) {
    const Vector3 way = unit(toward);
    const double level = std::max(std::abs(way.x), std::abs(way.z));
    if (way.y < -0.16 * level) {
        const auto tile = [&](double along) { return static_cast<int>(std::floor(along / way.y)); };
        return Vector3{0.30, 0.27, 0.22} * ((tile(way.x) + tile(way.z)) % 2 == 0 ? 1 : 0.25);
    }
    if (way.y < 0.2 * level && std::min(std::abs(way.x), std::abs(way.z)) < 0.6 * level) {
        constexpr std::array<Vector3, 4> walls{
            {{0.7, 0.08, 0.06}, {0.08, 0.45, 0.12}, {0.06, 0.16, 0.6}, {0.75, 0.5, 0.05}}};
        return std::abs(way.x) > std::abs(way.z) ? walls[way.x > 0 ? 0 : 1]
                                                 : walls[way.z > 0 ? 2 : 3];
    }
    if (dot(way, unit({-0.6, 0.6, -0.5})) > 0.9995) {
        return {900, 800, 600};
    }
    const double haze = (1 - way.y) * (1 - way.y);
    return Vector3{0.10, 0.24, 0.62} + Vector3{0.5, 0.45, 0.2} * haze;
}

TextureHandle with_projection(texq_context *context, const Pixels &picture, int projection) {
    auto options = tagged<texq_texture_options>();
    options.projection = projection;
    return make_texture(context, picture.image(), options);
}

TextureHandle yard(texq_context *context) {
    Pixels cube = painted(face_side, 6 * face_side, rgb_floats, [](int x, int y) {
        std::array<double, 3> toward{};
        const auto put = [&](int axis, double value) {
            toward[axis / 2] = axis % 2 == 0 ? value : -value;
        };
        put(y / face_side, face_side);
        put(face_axes[y / face_side].across, 2 * x + 1 - face_side);
        put(face_axes[y / face_side].down, 2 * (y % face_side) + 1 - face_side);
        return as_texel(light_from(as_vector(toward)));
    });
    for (int face = 0; const char *const name : {"+X", "-X", "+Y", "-Y", "+Z", "-Z"}) {
        const Pixels label = blank(face_side, face_side, {});
        write_text(name, face_side / 4 - 12, face_side / 4 - 8, label, paper);
        for (int index = 0; index < face_side * face_side; ++index) {
            if (corpus::load(label, index % face_side / 2, index / face_side / 2)[0] != 0) {
                corpus::store(cube, index, face * face_side, as_texel({1, 1, 1}));
            }
        }
        ++face;
    }
    return with_projection(context, cube, TEXQ_PROJECTION_CUBE);
}

Pixels seen_as(texq_context *context, const texq_texture *sky, int projection, const Size &size,
               double yaw = 0) {
    const texq_reproject_options how{sizeof how, projection, 0, yaw, 0, 0};
    const Pixels light(size.width, size.height, rgb_floats);
    const texq_image to = light.image();
    check(texq_reproject(sky, nullptr, &how, &to));
    return converted(context, light, srgb8);
}

// As an engine lights a metal, by the split sum, or a white and matte surface.
class Lighting {
  public:
    explicit Lighting(texq_context *context) {
        const TextureHandle sky = yard(context);
        const auto chain = [&](int kind, int side, int count) {
            std::vector<Pixels> levels;
            for (; std::ssize(levels) < count; side /= 2) {
                levels.emplace_back(side, 6 * side, rgb_floats);
            }
            prefilter(sky.get(), {sizeof(texq_prefilter_options), kind, TEXQ_SPACING_LINEAR},
                      levels);
            TextureHandle cube = with_projection(context, levels[0], TEXQ_PROJECTION_CUBE);
            for (int level = 1; level < count; ++level) {
                const texq_image image = levels[level].image();
                check(texq_texture_set_level(cube.get(), level, &image));
            }
            return cube;
        };
        glossy_ = chain(TEXQ_PREFILTER_GGX, 128, rough_levels + 1);
        matte_ = chain(TEXQ_PREFILTER_IRRADIANCE, 16, 1);
        const Pixels table(32, 32, rgb_floats);
        const texq_image image = table.image();
        check(texq_brdf_table(context, &image));
        table_ = make_texture(context, image, TEXQ_STORAGE_COPY);
    }

    // The eye looks along +Z.
    [[nodiscard]] Vector3 at(const Vector3 &normal, std::optional<float> roughness) const {
        if (!roughness) {
            return toward(matte_.get(), normal, 0) * 0.8;
        }
        const auto facing = static_cast<float>(-normal.z);
        auto batch = tagged<texq_batch>();
        batch.u = &facing;
        batch.v = &*roughness;
        const Vector3 sum = one(table_.get(), batch);
        return toward(glossy_.get(), Vector3{0, 0, 1} + normal * (2 * facing),
                      *roughness * rough_levels) *
               (0.9 * sum.x + sum.y);
    }

  private:
    static constexpr int rough_levels = 4;

    static Vector3 one(const texq_texture *texture, texq_batch batch) {
        std::array<float, 3> result{};
        batch.count = 1;
        batch.results = result.data();
        check(texq_sample(texture, nullptr, &batch));
        return as_vector(result);
    }

    static Vector3 toward(const texq_texture *cube, const Vector3 &way, float lod) {
        const auto direction = std::bit_cast<std::array<float, 4>>(as_texel(way));
        auto batch = tagged<texq_batch>();
        batch.directions = direction.data();
        batch.lod = &lod;
        return one(cube, batch);
    }

    TextureHandle glossy_;
    TextureHandle matte_;
    TextureHandle table_;
};

} // namespace

Pixels sky_demo(texq_context *context) {
    return seen_as(context, yard(context).get(), TEXQ_PROJECTION_EQUIRECT,
                   {4 * face_side, 2 * face_side});
}

Pixels projections_demo(texq_context *context) {
    constexpr int side = 216;
    const TextureHandle sky = yard(context);
    const auto seen = [&](int projection, int across, double yaw = 0) {
        return seen_as(context, sky.get(), projection, {across * side, side}, yaw);
    };
    const auto laid_out = [&](int projection, int layout, int columns, int rows) {
        const Pixels column =
            seen_as(context, sky.get(), projection, {side / rows, 6 * side / rows});
        Pixels flat(columns * side / rows, side, srgb8);
        const texq_image from = column.image();
        const texq_image to = flat.image();
        check(texq_arrange_cube(context, &from, TEXQ_CUBE_LAYOUT_COLUMN, &to, layout));
        return flat;
    };
    const std::array<std::vector<Panel>, 2> rows{{
        {{"equirect", seen(TEXQ_PROJECTION_EQUIRECT, 2)},
         {"cube", laid_out(TEXQ_PROJECTION_CUBE, TEXQ_CUBE_LAYOUT_CROSS, 4, 3)},
         {"eac", laid_out(TEXQ_PROJECTION_EAC, TEXQ_CUBE_LAYOUT_EAC, 3, 2)}},
        {{"dual-fisheye", seen(TEXQ_PROJECTION_DUAL_FISHEYE, 2)},
         {"fisheye", seen(TEXQ_PROJECTION_FISHEYE, 1)},
         {"octahedral", seen(TEXQ_PROJECTION_OCTAHEDRAL, 1)},
         {"view, yaw 30", seen(TEXQ_PROJECTION_VIEW, 1, 30)}},
    }};
    const Pixels upper = side_by_side(rows[0]);
    const Pixels lower = side_by_side(rows[1]);
    Pixels sheet = blank(std::max(upper.width, lower.width), upper.height + lower.height);
    paste(upper, 0, 0, sheet);
    paste(lower, 0, upper.height, sheet);
    return sheet;
}

Pixels spheres_demo(texq_context *context) {
    constexpr int side = 170;
    const Lighting lighting(context);
    const auto sphere = [&](std::optional<float> roughness) {
        // Twice the size, for a smooth outline.
        const Pixels light = painted(2 * side, 2 * side, rgb_floats, [&](int x, int y) {
            const Vector3 place{(x + 0.5) / side - 1, 1 - (y + 0.5) / side, 0};
            const double depth = 1 - dot(place, place);
            return as_texel(depth <= 0
                                ? Vector3{1, 1, 1}
                                : lighting.at({place.x, place.y, -std::sqrt(depth)}, roughness));
        });
        Pixels small(side, side, srgb8);
        resize(context, converted(context, light, srgb8), tagged<texq_resize_options>(), small);
        return small;
    };
    return side_by_side({{"roughness 0", sphere(0)},
                         {"0.25", sphere(0.25F)},
                         {"0.5", sphere(0.5F)},
                         {"0.75", sphere(0.75F)},
                         {"1", sphere(1)},
                         {"irradiance", sphere(std::nullopt)}});
}

} // namespace texq::cli
