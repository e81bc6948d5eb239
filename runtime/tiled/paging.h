// The texels of a tiled texture, a partial one or a survey, with any mips that are built for it.
#pragma once

#include "runtime/tiled/built_mips.h"
#include "runtime/tiled/sources.h"

namespace texq {

class Paging {
  public:
    Paging(TileCache &cache, const Tiling &tiling, std::unique_ptr<Pages> stored)
        : cache_(cache), tiling_(tiling), stored_(std::move(stored)) {}
    // With a cache of its own, for any mips.
    Paging(Context &context, const Tiling &tiling, std::unique_ptr<Pages> stored);

    [[nodiscard]] Context &context() const { return cache_.context(); }
    [[nodiscard]] const Tiling &tiling() const { return tiling_; }
    [[nodiscard]] const Pages &pages() const { return built_ ? *built_ : *stored_; }
    // Null if the stored levels are of another kind.
    template <typename Kind> [[nodiscard]] Kind *stored_as() const {
        return dynamic_cast<Kind *>(stored_.get());
    }

    void build_mips(const MipSettings &settings);
    // The whole chain that a warp gives a texture of one level. It is kept for the next.
    [[nodiscard]] const Pages &for_drawing(const MipSettings &settings) const;

    // So that a survey notes again what they are built from.
    void forget_built_tiles();

    // A destination with no pixels is only noted.
    void read(int level, const Box &box, const Image &destination) const;

  private:
    std::unique_ptr<TileCache> own_cache_;
    TileCache &cache_;
    Tiling tiling_;
    std::unique_ptr<Pages> stored_;
    std::unique_ptr<BuiltMips> built_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<int, AddressMode, AddressMode>, BuiltMips> drawn_from_;
};

} // namespace texq
