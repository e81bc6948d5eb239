// Mips that are built a tile at a time, when they are first read, with the bytes of a whole chain.
#pragma once

#include "runtime/image/window.h"
#include "runtime/mip/box_reducer.h"
#include "runtime/mip/wide_reducer.h"
#include "runtime/tiled/tiling.h"

namespace texq {

class BuiltMips final : public CachedPages {
  public:
    // Level 0 is that of `stored`. If it `repairs`, the others are made as if after
    // fix_nonfinite().
    BuiltMips(TileCache &cache, const Pages &stored, const Tiling &tiling,
              const MipSettings &settings, bool repairs);

    [[nodiscard]] Page page(int level, const Box &wanted) const override;
    void read(int level, const Box &wanted, std::byte *to, std::ptrdiff_t pitch) const override;
    void note(int level, const Box &wanted) const override;

    // No task of this many texels is shared out.
    static constexpr int tile_side = 128;

  private:
    // What makes one level from the one before.
    struct Step {
        Block weights;
        std::optional<BoxReducer> box;
        std::optional<WideReducer> wide;
    };

    void fill(int level, const Box &part, const Image &to) const override;
    void prepare(int level, const Box &tile) const override;
    [[nodiscard]] std::uint64_t cost(int level) const override {
        return std::uint64_t{1} << 2 * level;
    }
    [[nodiscard]] const Step &step_to(int level) const;
    // The level before, and the texels of it that a part is made from.
    [[nodiscard]] AddressedImage source_of(int level) const;
    [[nodiscard]] Box taps_of(int level, const Box &part) const;
    void read_taps(int level, const Box &taps, const Image &window) const;
    [[nodiscard]] Box with_neighbours(const Box &box) const;
    void read_repaired(const Box &wanted, const Level &to) const;

    const Pages &stored_;
    MipSettings settings_;
    Texel border_;
    bool repairs_;
    mutable std::mutex mutex_;
    mutable std::array<Step, longest_chain> steps_;
};

} // namespace texq
