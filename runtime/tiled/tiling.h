// The shape of a texture whose texels are not given whole, and how its levels are cut.
#pragma once

#include "runtime/cache/pages.h"
#include "runtime/image/levels.h"

namespace texq {

struct Tiling {
    // `usual_side` is for a side of a tile that is 0.
    Tiling(const texq_tiling *given, int usual_side);

    [[nodiscard]] Box whole(int level) const {
        return Box::at(0, 0, side_at_level(base.width, level), side_at_level(base.height, level));
    }
    [[nodiscard]] int columns(int level) const {
        return static_cast<int>(pieces(whole(level).width(), tile_width));
    }
    [[nodiscard]] Box tile(int level, int column, int row) const {
        return Box::at(column * tile_width, row * tile_height, tile_width, tile_height)
            .within(whole(level));
    }

    // Calls visit(column, row, part) for what each tile has of a box.
    template <typename Visit>
    void for_each_part(int level, const Box &box, const Visit &visit) const {
        for (int row = box.y.least / tile_height; row <= box.y.most / tile_height; ++row) {
            for (int column = box.x.least / tile_width; column <= box.x.most / tile_width;
                 ++column) {
                visit(column, row, tile(level, column, row).within(box));
            }
        }
    }

    Image base; // with no pixels
    int levels;
    int tile_width;
    int tile_height;
};

// Where an image lies in a level. It refuses one that is not wholly inside.
Box check_place(const Level &level, int left, int top, const Level &image, const char *role);

texq_piece piece_of(int level, const Box &box);

// Room for a box's texels, packed.
struct Workspace : Image {
    Workspace(const Allocator &allocator, const Box &box, const Format &texel)
        : Image{{nullptr, box.width() * texel.texel_bytes(), box.width(), box.height()}, texel},
          storage(allocator.allocate_loosely(pitch * height)) {
        pixels = storage.get();
    }

    Block storage;
};

// Tiles that a cache keeps.
class CachedPages : public Pages {
  public:
    CachedPages(TileCache &cache, const Tiling &tiling);

    [[nodiscard]] Page page(int level, const Box &wanted) const override;
    // Its tiles will be filled again.
    void forget();

  protected:
    virtual void fill(int level, const Box &tile, const Image &to) const = 0;
    // Before a tile that is missing is claimed, or waited for.
    virtual void prepare(int /*level*/, const Box & /*tile*/) const {}
    // As TileCache::Wanted counts it.
    [[nodiscard]] virtual std::uint64_t cost(int /*level*/) const { return 1; }

    [[nodiscard]] std::uint64_t key(int level, int column, int row) const {
        return first_keys_[level] + std::uint64_t{1} * row * tiling_.columns(level) + column;
    }
    [[nodiscard]] TileCache &cache() const { return cache_; }
    [[nodiscard]] const Tiling &tiling() const { return tiling_; }

  private:
    TileCache &cache_;
    Tiling tiling_;
    std::array<std::uint64_t, longest_chain> first_keys_{};
};

} // namespace texq
