// A destination cut into tiles of one span each, and those into patches of one task each.
#pragma once

#include "lookahead.h"
#include "sampler.h"

namespace texq {

struct TileShape {
    int width; // both are powers of two
    int height;

    [[nodiscard]] int samples() const { return whole_blocks(width * height); }
};

TileShape usual_tile(const Traversal &choices, const Image &destination);

// A tile's first pixel, in the destination.
struct Corner {
    int left;
    int top;
};

class Patch {
  public:
    Patch(Corner corner, int columns, int rows, TileShape shape)
        : corner_(corner), columns_(columns), rows_(rows), shape_(shape) {}

    [[nodiscard]] int tiles() const { return columns_ * rows_; }
    [[nodiscard]] Corner operator[](int tile) const {
        return {corner_.left + tile % columns_ * shape_.width,
                corner_.top + tile / columns_ * shape_.height};
    }

  private:
    Corner corner_;
    int columns_;
    int rows_;
    TileShape shape_;
};

class Tiles {
  public:
    Tiles(const Sampler &sampler, const Image &destination, TileShape shape)
        : sampler_(sampler), destination_(destination), shape_(shape), patch_width_(sampler.kernels().traversal.patch_width) {}

    [[nodiscard]] TileShape shape() const { return shape_; }

    // On the context's threads.
    template <typename Visit> void for_each_patch(const Visit &visit) const {
        sampler_.texture().context().threads.for_each(
            patches(), [&](std::int64_t index) { visit(patch(index)); });
    }

    // Draws one nearest or bilinear probe for each pixel, where locate(corner, at) says.
    template <typename Locate> void draw_simple(TexelFilter kind, const Locate &locate) const {
        for_each_patch([&](const Patch &tiles) {
            with_lookahead(
                tiles.tiles(),
                [&](int tile, Located &at) {
                    locate(tiles[tile], at);
                    prefetch(tiles[tile]);
                },
                [&](int tile, const Located &at, const Located &next) {
                    draw(tiles[tile], kind, at, next);
                });
        });
    }

    void prefetch(Corner corner) const;
    // Copies the part of a tile that lies inside the destination.
    void store(Corner corner, const Results &results) const;

  private:
    [[nodiscard]] int patch_height() const;
    [[nodiscard]] std::int64_t patches() const;
    [[nodiscard]] Patch patch(std::int64_t index) const;
    [[nodiscard]] TileShape inside(Corner corner) const;
    void draw(Corner corner, TexelFilter kind, const Located &at, const Located &next) const;

    const Sampler &sampler_;
    Image destination_;
    TileShape shape_;
    int patch_width_;
};

} // namespace texq
