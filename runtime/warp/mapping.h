// Where a destination's pixels lie in a texture, a tile at a time.
#pragma once

#include "runtime/filter/span_filter.h"
#include "runtime/warp/tiles.h"

namespace texq {

enum class TileKind : std::uint8_t {
    outside, // every tap is the border colour
    simple,  // every pixel is one probe on level 0, of the magnification filter
    points,  // every pixel is one probe, on any levels
    lines,   // a pixel may have any footprint
};

// The most that a tile needs.
struct TileClass {
    TileKind kind;
    int levels = 1;
};

// Room for what a mapping works out.
struct TileSpan {
    PositionSpan at;
    Points points;
    Footprints footprints;
};

class Mapping {
  public:
    virtual ~Mapping() = default;

    // Both go through the tile row by row. The first is for simple tiles.
    virtual Positions positions(const Tile &tile, TexelFilter kind, TileSpan &span) const = 0;
    virtual Samples samples(const Tile &tile, TileSpan &span) const = 0;

    // Whether its samples have slices, and whether it can give positions.
    [[nodiscard]] virtual bool has_slices() const { return false; }
    [[nodiscard]] virtual bool has_positions() const { return true; }

    // Names the memory that it will read for the next tile.
    virtual void hint_after(const Tile & /*tile*/, Hints & /*hints*/) const {}

    // For some pixels, if it can tell without finding their footprints.
    [[nodiscard]] virtual std::optional<TileClass> bounds(Corner /*corner*/, Size /*size*/) const {
        return std::nullopt;
    }
};

} // namespace texq
