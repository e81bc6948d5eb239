// A destination cut into tiles of one span each, in rows, and into patches of one task each.
#pragma once

#include "runtime/sample/sampler.h"

namespace texq {

struct Size {
    int width;
    int height;
};

struct TileShape {
    int width; // both are powers of two
    int height;

    [[nodiscard]] int samples() const { return whole_blocks(width * height); }
};

// As near to `usual_width` as a small or thin destination allows.
TileShape tile_for(Size destination, int usual_width, int samples);

// A tile's first pixel, in the destination.
struct Corner {
    int left;
    int top;
};

// Copies the part of a tile that lies inside the destination, unless that is a survey's.
void store_tile(const Kernels &kernels, const std::byte *from, TileShape shape,
                const Image &destination, Corner corner);

struct Tile {
    Corner corner;
    std::int64_t index; // in reading order
};

class Tiles {
  public:
    // Tiles from one row and column up to another.
    struct Patch {
        const Tiles &tiles;
        Corner first;
        Corner end;

        template <typename Visit> void for_each(const Visit &visit) const {
            for (int row = first.top; row < end.top; ++row) {
                for (int column = first.left; column < end.left; ++column) {
                    visit(Tile{{column * tiles.shape_.width, row * tiles.shape_.height},
                               std::int64_t{row} * tiles.columns_ + column});
                }
            }
        }
    };

    Tiles(const Traversal &traversal, Size destination, TileShape shape);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] TileShape shape() const { return shape_; }
    [[nodiscard]] std::int64_t count() const { return std::int64_t{columns_} * rows_; }

    template <typename Visit> void for_each_patch(ThreadPool &threads, const Visit &visit) const {
        const std::int64_t across = pieces(columns_, patch_.width);
        threads.for_each(across * pieces(rows_, patch_.height), [&](std::int64_t index) {
            const Corner first{static_cast<int>(index % across) * patch_.width,
                               static_cast<int>(index / across) * patch_.height};
            visit(Patch{*this,
                        first,
                        {std::min(first.left + patch_.width, columns_),
                         std::min(first.top + patch_.height, rows_)}});
        });
    }

  private:
    Size size_;
    TileShape shape_;
    int columns_;
    int rows_;
    Size patch_; // in tiles
};

} // namespace texq
