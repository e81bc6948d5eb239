#include "runtime/warp/remap.h"

#include "runtime/core/copy.h"
#include "runtime/warp/st_map.h"

namespace texq {

void remap(const Texture &texture, const texq_sampler &settings, Image map,
           const Image &destination) {
    DrawingSampler sampler(texture, settings, destination);
    if (map.width != destination.width || map.height != destination.height ||
        map.format.channels < 2) {
        refuse(TEXQ_ERROR_ARGUMENT, "map is ", map.width, "x", map.height, " with ",
               map.format.channels, " channels; it must be ", destination.width, "x",
               destination.height, " with at least 2");
    }
    if (map.pixels == destination.pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as the map");
    }
    map = map.as_raw_data();
    if (texture.context().gpu) {
        texture.context().gpu->remap(sampler, map, destination);
    } else {
        map_drawing(sampler, map).draw_once(sampler, destination);
    }
}

void check_float_map(const Image &map) {
    if (map.format.type != TexelType::f32 || map.format.channels < 2) {
        refuse(TEXQ_ERROR_ARGUMENT, "map is ", map.format,
               "; it must be float, with at least 2 channels");
    }
}

void fill_identity_map(Context &context, std::uint32_t flags, const Image &map) {
    check_float_map(map);
    if (flags != 0 && flags != TEXQ_SAMPLER_V_UP) {
        refuse(TEXQ_ERROR_ARGUMENT, "flags is ", flags, "; it must be 0 or TEXQ_SAMPLER_V_UP");
    }
    constexpr std::ptrdiff_t value_bytes = sizeof(float);
    const std::ptrdiff_t to_stride = map.format.texel_bytes();
    context.for_each_band(map.width, map.height, [&](int first, int end) {
        SpanOf<float> centres;
        for (int y = first; y < end; ++y) {
            std::memset(map.row(y), 0, to_stride * map.width);
            context.kernels.centres(flags == 0 ? y : map.height - 1 - y, map.height,
                                    Arg(centres, block_samples));
            copy_items(centres.data(), 0, map.row(y) + value_bytes, to_stride, value_bytes,
                       map.width);
            for (int x = 0; x < map.width; x += span_samples) {
                context.kernels.centres(x, map.width, Arg(centres, span_samples));
                copy_items(centres.data(), value_bytes, map.at(x, y), to_stride, value_bytes,
                           std::min(span_samples, map.width - x));
            }
        }
    });
}

} // namespace texq
