#include "runtime/tiled/tiling.h"

namespace texq {

Tiling::Tiling(const texq_tiling *given, int usual_side) {
    require_pointer(given, "tiling");
    const texq_tiling known = read_tagged(given, "texq_tiling");
    check_sides(known.width, known.height, "the texture");
    texq_image described{};
    described.channels = known.channels;
    described.type = known.type;
    described.color = known.color;
    described.alpha = known.alpha;
    base = {{nullptr, 0, known.width, known.height}, check_format(described, "the texture")};
    levels = choice_or(1, known.levels, full_chain(base), "levels");
    tile_width =
        std::min(choice_or(usual_side, known.tile_width, TEXQ_MAX_SIDE, "tile_width"), base.width);
    tile_height = std::min(choice_or(usual_side, known.tile_height, TEXQ_MAX_SIDE, "tile_height"),
                           base.height);
}

Box check_place(const Level &level, int left, int top, const Level &image, const char *role) {
    if (left < 0 || top < 0 || left > level.width - image.width ||
        top > level.height - image.height) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " is ", image.width, "x", image.height, " at ", left, ",",
               top, ", which is not inside a level of ", level.width, "x", level.height);
    }
    return Box::at(left, top, image.width, image.height);
}

texq_piece piece_of(int level, const Box &box) {
    return {sizeof(texq_piece), level, box.x.least, box.y.least, box.width(), box.height()};
}

CachedPages::CachedPages(TileCache &cache, const Tiling &tiling)
    : Pages(tiling.base.format.texel_bytes()), cache_(cache), tiling_(tiling) {
    forget();
}

void CachedPages::forget() {
    for (int level = 0; level < tiling_.levels; ++level) {
        first_keys_[level] = cache_.new_keys(
            tiling_.columns(level) * pieces(tiling_.whole(level).height(), tiling_.tile_height));
    }
}

Page CachedPages::page(int level, const Box &wanted) const {
    const int column = wanted.x.least / tiling_.tile_width;
    const int row = wanted.y.least / tiling_.tile_height;
    const Box tile = tiling_.tile(level, column, row);
    const std::ptrdiff_t pitch = tile.width() * texel_bytes;
    const std::uint64_t own = key(level, column, row);
    TileCache::Pin pin = cache_.find(own);
    if (!pin) {
        prepare(level, tile);
        const auto bytes = static_cast<std::uint64_t>(tile.area() * texel_bytes);
        pin = cache_.fill_once({own, bytes, cost(level)}, [&](std::byte *texels) {
            fill(level, tile, {{texels, pitch, tile.width(), tile.height()}, tiling_.base.format});
        });
    }
    const std::byte *const first = pin->texels.get();
    return {first, pitch, tile, level, std::move(pin)};
}

} // namespace texq
