#include "runtime/warp/remap.h"

#include "runtime/core/copy.h"
#include "runtime/image/convert.h"
#include "runtime/warp/draw.h"

#include <limits>

namespace texq {

namespace {

constexpr TileShape map_tile{64, 4};
constexpr std::ptrdiff_t float_bytes = sizeof(float);

// Part of a map as two arrays of floats, with NaN outside the map.
template <int Margin> struct Window {
    static constexpr int pitch = map_tile.width + 2 * Margin;
    static constexpr int rows = map_tile.height + 2 * Margin;

    Window(const Kernels &kernels, const Image &map, Corner tile) {
        u.fill(std::numeric_limits<float>::quiet_NaN());
        v = u;
        const int left = std::max(tile.left - Margin, 0);
        const int count = std::min(tile.left + map_tile.width + Margin, map.width) - left;
        const int end = std::min(tile.top + map_tile.height + Margin, map.height);
        const Format floats = map.format.as_linear_float();
        std::array<std::byte, pitch * largest_texel_bytes> converted;
        for (int y = std::max(tile.top - Margin, 0); y < end; ++y) {
            const std::byte *row = map.at(left, y);
            if (map.format != floats) {
                convert_span(kernels, map.format, row, floats, converted.data(), count);
                row = converted.data();
            }
            const int start = (y - tile.top + Margin) * pitch + left - tile.left + Margin;
            copy_items(row, floats.texel_bytes(), &u[start], float_bytes, float_bytes, count);
            copy_items(row + float_bytes, floats.texel_bytes(), &v[start], float_bytes, float_bytes,
                       count);
        }
    }

    std::array<float, std::size_t{pitch} * rows> u;
    std::array<float, std::size_t{pitch} * rows> v;
};

class StMap final : public Mapping {
  public:
    StMap(const Sampler &sampler, const Image &map) : sampler_(sampler), map_(map) {}

    void map(Corner corner, Points &points, Derivatives *derivatives) const override {
        const Window<0> tile(sampler_.kernels(), map_, corner);
        points_from_coordinates(sampler_, TEXQ_COORDINATES_FLOAT, tile.u.data(), tile.v.data(),
                                map_tile.samples(), points);
        if (derivatives != nullptr) {
            differentiate(corner, *derivatives);
        }
    }

  private:
    void differentiate(Corner corner, Derivatives &derivatives) const {
        using Surround = Window<map_reach>;
        const Surround window(sampler_.kernels(), map_, corner);
        for (int row = 0; row < map_tile.height; ++row) {
            const int from = row * Surround::pitch;
            const int to = row * map_tile.width;
            sampler_.kernels().map_derivatives(
                Arg(&window.u[from]), Arg(&window.v[from]), Surround::pitch,
                sampler_.settings().texels_per_unit(0), sampler_.settings().texels_per_unit(1),
                Arg(&derivatives.ux[to], map_tile.width), Arg(&derivatives.vx[to]),
                Arg(&derivatives.uy[to]), Arg(&derivatives.vy[to]));
        }
    }

    const Sampler &sampler_;
    Image map_;
};

} // namespace

void remap(const Texture &texture, const texq_sampler &settings, Image map,
           const Image &destination) {
    Sampler sampler = drawing_sampler(texture, settings, destination);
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
        draw(sampler, Tiles(sampler, destination, map_tile), StMap(sampler, map));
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
    const std::ptrdiff_t to_stride = map.format.texel_bytes();
    context.for_each_band(map.width, map.height, [&](int first, int end) {
        SpanOf<float> centres;
        for (int y = first; y < end; ++y) {
            std::memset(map.row(y), 0, to_stride * map.width);
            context.kernels.centres(flags == 0 ? y : map.height - 1 - y, map.height,
                                    Arg(centres, block_samples));
            copy_items(centres.data(), 0, map.row(y) + float_bytes, to_stride, float_bytes,
                       map.width);
            for (int x = 0; x < map.width; x += span_samples) {
                context.kernels.centres(x, map.width, Arg(centres, span_samples));
                copy_items(centres.data(), float_bytes, map.at(x, y), to_stride, float_bytes,
                           std::min(span_samples, map.width - x));
            }
        }
    });
}

} // namespace texq
