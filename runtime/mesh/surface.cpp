#include "runtime/mesh/surface.h"

namespace texq {

namespace {

void check_normal_map(const Format &format, bool is_signed) {
    if (format.channels < 2) {
        refuse(TEXQ_ERROR_ARGUMENT, "the normal map has one channel; it needs at least 2");
    }
    if (is_signed) {
        check_signed_normals(format);
    }
}

void check_texel_coordinates(const Texture *map, const Texture &texture) {
    const Level &wanted = texture.levels()[0];
    if (map != nullptr &&
        (map->levels()[0].width != wanted.width || map->levels()[0].height != wanted.height)) {
        refuse(TEXQ_ERROR_ARGUMENT, "with TEXQ_SAMPLER_TEXELS, maps must be the texture's size, ",
               wanted.width, "x", wanted.height);
    }
}

} // namespace

Material::Material(const texq_render_options &options, const Texture *normal_map,
                   const Texture *height_map)
    : normals(normal_map), green_down((options.flags & TEXQ_NORMAL_MAP_GREEN_DOWN) != 0),
      signed_normals((options.flags & TEXQ_NORMAL_MAP_SIGNED) != 0), heights(height_map),
      parallax(options.parallax) {
    check_flags(options.flags, TEXQ_NORMAL_MAP_GREEN_DOWN | TEXQ_NORMAL_MAP_SIGNED);
    check_share(options.ambient, "ambient");
    check_share(parallax, "parallax");
    const Vector3 to_light = as_vector(options.light);
    if (!std::isfinite(dot(to_light, to_light))) {
        refuse(TEXQ_ERROR_ARGUMENT, "light must be finite");
    }
    lit = dot(to_light, to_light) > 0;
    const auto [x, y, z] = in_vector_units(unit(to_light));
    light = {x, y, z, in_vector_units(options.ambient)};
    if (normals != nullptr) {
        if (!lit) {
            refuse(TEXQ_ERROR_ARGUMENT, "a normal map needs a light");
        }
        check_normal_map(normals->format(), signed_normals);
    }
    if (heights == nullptr && parallax > 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "parallax needs a height map");
    }
    heights = parallax > 0 ? heights : nullptr;
}

Surface::Surface(const Material &material, const Sampler &colour, const texq_sampler &settings,
                 const Mesh &mesh, const Camera &camera, const Facets &facets)
    : material_(material), colour_(colour), kernels_(colour.kernels()), facets_(facets),
      to_eye_(camera.to_eye()), corners_(colour.texture().context().allocator) {
    if ((settings.flags & TEXQ_SAMPLER_TEXELS) != 0) {
        check_texel_coordinates(material.normals, colour.texture());
        check_texel_coordinates(material.heights, colour.texture());
    }
    if (material.normals != nullptr) {
        normals_.emplace(*material.normals, settings);
    }
    if (material.heights != nullptr) {
        texq_sampler one_probe = settings;
        one_probe.max_anisotropy = 1;
        heights_.emplace(*material.heights, one_probe);
    }
    std::optional<Tangents> tangents;
    if (normals_ || heights_) {
        tangents.emplace(colour.texture().context().allocator, mesh, colour.settings().v_up);
    }
    corners_.fill(mesh, camera, facets, tangents);
}

// Each step is out of line, so that their arrays are never on the stack together. For the same
// reason, each blends its own frames.
void Surface::shade(const CoveredTile &tile, Coordinates &at, ChannelSpan &brightness,
                    Results &room) const {
    if (heights_) {
        follow_sight(*heights_, tile, at, room);
    }
    if (material_.lit) {
        find_brightness(tile, at, brightness, room);
    }
}

[[gnu::noinline]] void Surface::find_brightness(const CoveredTile &tile, const Coordinates &at,
                                                ChannelSpan &brightness, Results &room) const {
    Frames frames;
    blend_frames(tile, frames);
    if (normals_) {
        bend_normals(*normals_, at, frames, room);
    }
    kernels_.diffuse(Arg(frames.normals), Arg(material_.light), Arg(brightness, span_samples));
}

[[gnu::noinline]] void Surface::blend_frames(const CoveredTile &tile, Frames &frames) const {
    Coordinates weights;
    tile.interpolate(kernels_, facets_.weights, weights);
    const auto blend = [&](const Table<CornerVectors> &corners, Vectors &blended) {
        kernels_.blend_corners(Arg(corners.data()), Arg(tile.facets), tile.spare, Arg(weights.u),
                               Arg(weights.v), Arg(blended[0], span_samples), Arg(blended[1]),
                               Arg(blended[2]));
    };
    blend(corners_.normals, frames.normals);
    if (normals_ || heights_) {
        blend(corners_.tangents, frames.tangents);
        blend(corners_.bitangents, frames.bitangents);
    }
}

[[gnu::noinline]] void Surface::find_slant(const Sampler &sampler, const CoveredTile &tile,
                                           Slant &slant) const {
    Frames frames;
    blend_frames(tile, frames);
    const double texels_per_height =
        material_.parallax * sampler.texture().levels()[0].width / height_unit;
    const auto scale = [&](int axis) {
        return texels_per_height / std::max(sampler.settings().to_texels[2 * axis], 1.0);
    };
    kernels_.slant(Arg(to_eye_), Arg(tile.facets), tile.spare, tile.corner.left, tile.corner.top,
                   Arg(frames.tangents), Arg(frames.bitangents), Arg(frames.normals), scale(0),
                   sampler.settings().v_up ? scale(1) : -scale(1), Arg(slant[0], span_samples),
                   Arg(slant[1]));
}

[[gnu::noinline]] void Surface::follow_sight(const DataMap &heights, const CoveredTile &tile,
                                             Coordinates &at, Results &ground) const {
    Slant slant;
    find_slant(heights.reader().sampler(), tile, slant);
    const Footprints footprints = heights.reader().footprints(at.derivatives);
    SpanOf<std::int32_t> height = filled_span(height_unit);
    SpanOf<std::int32_t> gap = filled_span(1);
    const auto follow = [&](ChannelSpan &u, ChannelSpan &v) {
        kernels_.follow_slant(Arg(at.u), Arg(at.v), Arg(slant[0]), Arg(slant[1]), Arg(height),
                              Arg(u, span_samples), Arg(v));
    };
    while (range_of(kernels_, gap.data(), span_samples).most > 0) {
        {
            std::array<ChannelSpan, 2> under;
            follow(under[0], under[1]);
            heights.reader().filter(under[0], under[1], footprints, ground);
        }
        // Each output depends on both inputs, so neither can be written in place.
        const std::array before{height, gap};
        kernels_.descend(Arg(ground), heights.slots(), Arg(before[0]), Arg(before[1]),
                         Arg(height, span_samples), Arg(gap));
    }
    follow(at.u, at.v);
}

[[gnu::noinline]] void Surface::bend_normals(const DataMap &normals, const Coordinates &at,
                                             Frames &frames, Results &texels) const {
    const Format &format = normals.format();
    const double half_a_code =
        format.floating() ? 0 : 0.5 / ChannelCodec(kernels_, format, format).unit(0);
    normals.reader().filter(at, texels);
    Vectors bent;
    kernels_.bend_normals(Arg(texels), normals.slots(), material_.signed_normals ? 0 : 0.5,
                          half_a_code, material_.green_down, Arg(frames.tangents),
                          Arg(frames.bitangents), Arg(frames.normals), Arg(bent[0], span_samples),
                          Arg(bent[1]), Arg(bent[2]));
    frames.normals = bent;
}

void Surface::apply_light(const ChannelSpan &brightness, Results &colours) const {
    const Format &format = colour_.result();
    const ChannelCodec codec(kernels_, format, format);
    for (int channel = 0; material_.lit && channel < format.colour_channels(); ++channel) {
        ChannelSpan colour;
        codec.decode(colours.data(), channel, span_samples, colour.data());
        kernels_.premultiply(Arg(colour), Arg(brightness), Arg(colour, span_samples));
        codec.encode(colour.data(), vector_unit, Ties::to_even, channel, span_samples,
                     colours.data());
    }
}

} // namespace texq
