#include "runtime/mesh/render.h"

#include "runtime/core/copy.h"
#include "runtime/warp/draw.h"
#include "runtime/warp/remap.h"

namespace texq {

namespace {

void fill_uncovered(const CoveredTile &tile, const Texel &background, const Format &format,
                    Results &results) {
    with_texel_bytes(format.slot_bytes(), [&](auto bytes) {
        for (int i = 0; i < span_samples; ++i) {
            if (tile.facets[i] == no_facet) {
                std::memcpy(&results[i * bytes], background.data(), bytes);
            }
        }
    });
}

} // namespace

void render(const Texture &texture, const texq_sampler &settings, const Mesh &mesh,
            const Camera &camera, const Material &material, const std::array<float, 4> &background,
            const Image &destination) {
    Context &context = texture.context().for_meshes();
    for (const Texture *map : {material.normals, material.heights}) {
        if (map != nullptr && map->levels()[0].pixels == destination.pixels) {
            refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as a map");
        }
    }
    check_result(texture.image(0), "the texture", destination);
    const Format &format = destination.format;
    const Texel bare = texel_of(context.kernels, format, background, "background");
    const SurfaceSampler colour(texture, settings, format);
    const Facets facets(context.allocator, mesh, camera, destination, !material.is_plain());
    std::optional<Surface> surface;
    if (!material.is_plain()) {
        surface.emplace(material, colour.sampler(), settings, mesh, camera, facets);
    }
    Table<std::byte> nothing(sizeof(Results), context.allocator); // the stack is nearly full
    copy_items(bare.data(), 0, nothing.data(), format.slot_bytes(), format.slot_bytes(),
               span_samples);

    Raster(context, facets, destination).for_each_tile([&](const CoveredTile &tile) {
        if (tile.is_empty()) {
            store_tile(context.kernels, nothing.data(), mesh_tile, destination, tile.corner);
            return;
        }
        Coordinates at;
        ChannelSpan brightness;
        Results results;
        tile.interpolate(context.kernels, facets.uvs, at);
        if (surface) {
            surface->shade(tile, at, brightness, results);
        }
        colour.filter(at, results);
        if (surface) {
            surface->apply_light(brightness, results);
        }
        if (!tile.is_full) {
            fill_uncovered(tile, bare, format, results);
        }
        store_tile(context.kernels, results.data(), mesh_tile, destination, tile.corner);
    });
}

void render_stmap(Context &context, const Mesh &mesh, const Camera &camera, const Image &map) {
    check_float_map(map);
    const Facets facets(context.allocator, mesh, camera, map, false);
    Raster(context.for_meshes(), facets, map).for_each_tile([&](const CoveredTile &tile) {
        Coordinates at;
        if (tile.is_empty()) {
            at = {};
        } else {
            tile.interpolate(context.kernels, facets.uvs, at);
        }
        std::array<SpanOf<float>, 3> channels;
        context.kernels.map_pixels(Arg(at.u), Arg(at.v), Arg(tile.facets),
                                   Arg(channels[0], span_samples), Arg(channels[1]),
                                   Arg(channels[2]));
        Results results;
        for (int channel = 0; channel < map.format.channels; ++channel) {
            copy_items(channels[std::min(channel, 2)].data(), sizeof(float),
                       &results[channel * sizeof(float)], map.format.slot_bytes(), sizeof(float),
                       span_samples);
        }
        store_tile(context.kernels, results.data(), mesh_tile, map, tile.corner);
    });
}

} // namespace texq
