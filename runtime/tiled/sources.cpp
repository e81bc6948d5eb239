#include "runtime/tiled/sources.h"

namespace texq {

LoadedTiles::LoadedTiles(TileCache &cache, const Tiling &tiling, texq_load load, void *user)
    : CachedPages(cache, tiling), load_(load), user_(user) {
    if (load == nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, "load is null");
    }
    if (tiling.tile(0, 0, 0).area() > TEXQ_MAX_TILE_TEXELS) {
        refuse(TEXQ_ERROR_LIMIT, "a tile is ", tiling.tile_width, "x", tiling.tile_height,
               "; the limit is ", TEXQ_MAX_TILE_TEXELS, " texels");
    }
}

void LoadedTiles::fill(int level, const Box &tile, const Image &to) const {
    const texq_piece piece = piece_of(level, tile);
    texq_image texels{};
    texels.struct_size = sizeof texels;
    describe_image(to, &texels);
    texels.pitch = to.pitch;
    texels.pixels = to.pixels;
    std::array<char, TEXQ_MESSAGE_BYTES + 1> message{};
    if (load_(user_, &piece, &texels, message.data()) == 0) {
        cache().count_read(std::int64_t{to.pitch} * to.height);
    } else if (message[0] != 0) {
        refuse(TEXQ_ERROR_LOAD, message.data());
    } else {
        refuse(TEXQ_ERROR_LOAD, "the tile at ", piece.left, ",", piece.top, " of level ", level,
               " could not be loaded");
    }
}

void GivenPieces::add(int level, int left, int top, const Image &image) {
    const Format &format = tiling_.base.format;
    in_range(level, 0, tiling_.levels - 1, "level");
    if (image.format != format) {
        refuse(TEXQ_ERROR_ARGUMENT, "image is ", image.format, "; it must be ", format);
    }
    pieces_[level].emplace_back(
        check_place(level_shape(tiling_.base, format, level), left, top, image, "image"), image);
}

Page GivenPieces::page(int level, const Box &wanted) const {
    for (const auto &[box, texels] : pieces_[level]) {
        if (box.holds(wanted.corner())) {
            return {texels.pixels, texels.pitch, box, level};
        }
    }
    refuse(TEXQ_ERROR_LOAD, "the call reads texel ", wanted.x.least, ",", wanted.y.least,
           " of level ", level, ", which is in none of the texture's pieces");
}

Survey::Survey(const Allocator &allocator, const Tiling &tiling)
    : Pages(tiling.base.format.texel_bytes()), tiling_(tiling),
      zeros_(allocator.allocate(widest_page * texel_bytes)) {
    std::memset(zeros_.get(), 0, widest_page * texel_bytes);
}

Page Survey::page(int level, const Box &wanted) const {
    const Box box = wanted.within({{0, wanted.x.least + widest_page - 1}, wanted.y});
    note(level, box);
    return {zeros_.get(), 0, box, level};
}

void Survey::note(int level, const Box &wanted) const {
    const std::scoped_lock lock(mutex_);
    tiling_.for_each_part(level, wanted, [&](int column, int row, const Box &part) {
        Box &need = needs_.try_emplace({level, row, column}, part).first->second;
        need = {joined(need.x, part.x), joined(need.y, part.y)};
    });
}

texq_piece Survey::take_need() {
    const std::scoped_lock lock(mutex_);
    if (needs_.empty()) {
        return {};
    }
    const auto first = needs_.extract(needs_.begin());
    return piece_of(first.key()[0], first.mapped());
}

} // namespace texq
