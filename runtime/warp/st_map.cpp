#include "runtime/warp/st_map.h"

#include "runtime/core/copy.h"
#include "runtime/image/convert.h"

#include <limits>

namespace texq {

namespace {

static_assert(map_reach == TEXQ_MAP_REACH);

constexpr std::ptrdiff_t float_bytes = sizeof(float);
constexpr int longest_map_tile = span_samples / 2;

// Its longer side is whole blocks, and is upright if the destination is thin.
TileShape map_tile(Size destination, int usual_width) {
    if (destination.width <= block_samples / 4) {
        return {1, longest_map_tile};
    }
    const TileShape usual = tile_for(destination, usual_width, span_samples);
    const int width = std::clamp(usual.width, block_samples, longest_map_tile);
    return {width, std::min(usual.height, span_samples / width)};
}

// A tile of a map and a margin round it, as two arrays of floats with NaN outside the map. The
// lines of an upright tile are the map's columns.
struct MapWindow {
    // NOLINTNEXTLINE(*-member-init): the arrays are filled as far as they are read
    MapWindow(const Kernels &kernels, const Image &map, Corner corner, TileShape tile, int margin)
        : upright(tile.width == 1),
          lines{(upright ? 1 : tile.height) + 2 * margin,
                whole_blocks((upright ? tile.height : tile.width) + 2 * margin)} {
        const Corner first{corner.left - margin, corner.top - margin};
        const bool inside = first.left >= 0 && first.top >= 0 &&
                            first.left + lines.length <= map.width &&
                            first.top + lines.count <= map.height;
        if (upright || !inside || map.format.type != TexelType::f32 ||
            map.pitch % float_bytes != 0 || std::abs(map.pitch) > INT32_MAX / lines.count) {
            fill_by_lines(kernels, map, first);
            return;
        }
        const std::byte *const from = map.at(first.left, first.top);
        kernels.split_map(Arg(from), map.format.channels, static_cast<int>(map.pitch / float_bytes),
                          Arg(u.data(), lines), Arg(v.data(), lines));
    }

    void fill_by_lines(const Kernels &kernels, const Image &map, Corner first) {
        for (auto *const values : {&u, &v}) {
            std::fill_n(values->begin(), lines.count * lines.length,
                        std::numeric_limits<float>::quiet_NaN());
        }
        const auto [start, first_line] =
            upright ? std::pair(first.top, first.left) : std::pair(first.left, first.top);
        const auto [length, count] =
            upright ? std::pair(map.height, map.width) : std::pair(map.width, map.height);
        const int from = std::max(start, 0);
        const int some = std::min(start + lines.length, length) - from;
        const Format floats = map.format.as_linear_float();
        SpanOf<std::byte, largest_texel_bytes> converted;
        for (int line = std::max(first_line, 0); line < std::min(first_line + lines.count, count);
             ++line) {
            std::byte *pixels = upright ? map.at(line, from) : map.at(from, line);
            std::ptrdiff_t stride = map.span_stride(upright);
            if (map.format != floats) {
                convert_span(kernels, {map.format, pixels, stride},
                             {floats, converted.data(), floats.texel_bytes()}, some);
                pixels = converted.data();
                stride = floats.texel_bytes();
            }
            const int to = (line - first_line) * lines.length + from - start;
            copy_items(pixels, stride, &u[to], float_bytes, float_bytes, some);
            copy_items(pixels + float_bytes, stride, &v[to], float_bytes, float_bytes, some);
        }
    }

    SpanOf<float, 4> u;
    SpanOf<float, 4> v;
    bool upright;
    Rows lines;
};

class StMap final : public Mapping {
  public:
    StMap(const Locator &locator, const Image &map, TileShape tile)
        : locator_(locator), map_(map), tile_(tile) {}

    Positions positions(const Tile &tile, TexelFilter kind, TileSpan &span) const override {
        MapWindow window(locator_.kernels(), map_, tile.corner, tile_, 0);
        fill_past_map(tile.corner, {window.u.data(), window.v.data()});
        return locate_coordinates(locator_, TEXQ_COORDINATES_FLOAT, kind, window.u.data(),
                                  window.v.data(), tile_.samples(), span.at);
    }

    Samples samples(const Tile &tile, TileSpan &span) const override {
        const MapWindow window(locator_.kernels(), map_, tile.corner, tile_, map_reach);
        const Rows rows{window.lines.count - 2 * map_reach,
                        window.upright ? tile_.height : tile_.width};
        SpanOf<float> u;
        SpanOf<float> v;
        for (int row = 0; row < rows.count; ++row) {
            const int from = (row + map_reach) * window.lines.length + map_reach;
            for (int i = 0; i < rows.length; i += block_samples) {
                std::memcpy(&u[row * rows.length + i], &window.u[from + i],
                            block_samples * float_bytes);
                std::memcpy(&v[row * rows.length + i], &window.v[from + i],
                            block_samples * float_bytes);
            }
        }
        fill_past_map(tile.corner, {u.data(), v.data()});
        points_from_coordinates(locator_, TEXQ_COORDINATES_FLOAT, u.data(), v.data(),
                                tile_.samples(), span.points);

        const Settings &settings = locator_.settings();
        if (settings.needs_footprints()) {
            Derivatives found;
            const auto out = [&](SpanOf<float> &flat, SpanOf<float> &upright) {
                return Arg((window.upright ? upright : flat).data(), rows);
            };
            locator_.kernels().map_derivatives(
                Arg(window.u), Arg(window.v), window.lines.length, settings.texels_per_unit(0),
                settings.texels_per_unit(1), out(found.ux, found.uy), out(found.vx, found.vy),
                out(found.uy, found.ux), out(found.vy, found.vx));
            span.footprints.from_derivatives(locator_, found, 1, 1, tile_.samples());
        } else {
            span.footprints.from_lods(locator_, nullptr, tile_.samples());
        }
        return span.footprints.at(span.points, tile_.samples());
    }

    void hint_after(const Tile &tile, Hints &hints) const override {
        // A window reaches into the next tile.
        const std::ptrdiff_t row_bytes = tile_.width * map_.format.texel_bytes();
        hints.add_rows(map_.at(tile.corner.left + block_samples, tile.corner.top) + row_bytes,
                       map_.pitch, tile_.height + map_reach, row_bytes);
    }

  private:
    // The pixels of a tile that lie past the map would otherwise reach texels of their own.
    void fill_past_map(Corner corner, const std::array<float *, 2> &arrays) const {
        const int columns = std::min(tile_.width, map_.width - corner.left);
        const int rows = std::min(tile_.height, map_.height - corner.top);
        if (columns == tile_.width && rows == tile_.height) {
            return;
        }
        for (float *const values : arrays) {
            for (int row = 0; row < tile_.height; ++row) {
                std::fill(values + row * tile_.width + (row < rows ? columns : 0),
                          values + (row + 1) * tile_.width, values[0]);
            }
        }
    }

    const Locator &locator_;
    Image map_;
    TileShape tile_;
};

} // namespace

Drawing map_drawing(const Locator &locator, const Image &map) {
    const Traversal &choices = locator.traversal();
    const Size size{map.width, map.height};
    const TileShape tile = map_tile(size, choices.map_tile_width);
    return {{choices, size, tile},
            std::make_unique<StMap>(locator, map.as_raw_data(), tile),
            filter_of_every_pixel(locator.settings())};
}

} // namespace texq
