// A destination cut into tiles of one span each, in rows, and into patches of one task each.
#pragma once

#include "runtime/sample/lookahead.h"
#include "runtime/sample/sampler.h"

namespace texq {

struct TileShape {
    int width; // both are powers of two
    int height;

    [[nodiscard]] int samples() const { return whole_blocks(width * height); }
};

TileShape usual_tile(const Sampler &sampler, const Image &destination, bool with_footprints);

// A tile's first pixel, in the destination.
struct Corner {
    int left;
    int top;
};

// Copies the part of a tile that lies inside the destination.
void store_tile(const Kernels &kernels, const Results &results, TileShape shape,
                const Image &destination, Corner corner);

// Tiles that lie side by side.
struct TileRow {
    static constexpr int longest = 128;

    Corner first;
    int tiles;
    int tile_width;

    [[nodiscard]] Corner operator[](int tile) const {
        return {first.left + tile * tile_width, first.top};
    }
};

class Tiles {
  public:
    Tiles(const Sampler &sampler, const Image &destination, TileShape shape)
        : sampler_(sampler), destination_(destination), shape_(shape),
          patch_width_(
              std::min(sampler.kernels().traversal.patch_width, TileRow::longest * shape.width)) {}

    [[nodiscard]] TileShape shape() const { return shape_; }

    // On the context's threads.
    template <typename Visit> void for_each_row(const Visit &visit) const {
        const std::int64_t across = pieces(destination_.width, patch_width_);
        const int height = std::max(shape_.height, task_samples / patch_width_);
        sampler_.texture().context().threads.for_each(
            across * pieces(destination_.height, height), [&](std::int64_t patch) {
                const int left = static_cast<int>(patch % across) * patch_width_;
                const int top = static_cast<int>(patch / across) * height;
                const auto tiles = static_cast<int>(
                    pieces(std::min(patch_width_, destination_.width - left), shape_.width));
                for (int y = top; y < std::min(top + height, destination_.height);
                     y += shape_.height) {
                    visit(TileRow{{left, y}, tiles, shape_.width});
                }
            });
    }

    // Draws one nearest or bilinear probe for each pixel, where locate(tile, at) says.
    template <typename Locate>
    void draw_simple(const TileRow &row, TexelFilter kind, const Locate &locate) const {
        with_lookahead(row.tiles, locate, [&](int tile, const TapSpan &at, const TapSpan &next) {
            Results results;
            sampler_.filter({at, next, 0, shape_.samples()}, kind, results.data());
            store(row[tile], results);
        });
    }

    void store(Corner corner, const Results &results) const {
        store_tile(sampler_.kernels(), results, shape_, destination_, corner);
    }

  private:
    const Sampler &sampler_;
    Image destination_;
    TileShape shape_;
    int patch_width_;
};

} // namespace texq
