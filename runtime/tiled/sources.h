// The three places that a texture's stored levels may come from, when they are not given whole.
#pragma once

#include "runtime/tiled/tiling.h"

#include <map>

namespace texq {

// From the host's callback.
class LoadedTiles final : public CachedPages {
  public:
    LoadedTiles(TileCache &cache, const Tiling &tiling, texq_load load, void *user);

  private:
    void fill(int level, const Box &tile, const Image &to) const override;

    texq_load load_;
    void *user_;
};

// From rectangles of the caller's memory.
class GivenPieces final : public Pages {
  public:
    explicit GivenPieces(const Tiling &tiling)
        : Pages(tiling.base.format.texel_bytes()), tiling_(tiling) {}

    void add(int level, int left, int top, const Image &image);
    [[nodiscard]] Page page(int level, const Box &wanted) const override;

  private:
    Tiling tiling_;
    std::array<std::vector<std::pair<Box, Level>>, longest_chain> pieces_;
};

// From nowhere: all its texels are zero, and it notes the box that is read in each tile.
class Survey final : public Pages {
  public:
    Survey(const Allocator &allocator, const Tiling &tiling);

    [[nodiscard]] Page page(int level, const Box &wanted) const override;
    void note(int level, const Box &wanted) const override;

    // Removes the first, in reading order from level 0 on. Its width is 0 if none is left.
    texq_piece take_need();

  private:
    static constexpr int widest_page = 1024;

    Tiling tiling_;
    Block zeros_;
    mutable std::mutex mutex_;
    mutable std::map<std::array<int, 3>, Box> needs_; // by level, row and column
};

} // namespace texq
