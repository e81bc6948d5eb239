#include "io/stream/streams.h"

#include <utility>

namespace texq {

namespace {

// With fewer tiles than this, each span or built mip would decode some of them again.
std::uint64_t cache_for(std::int64_t tile_width, std::int64_t tile_height,
                        std::size_t texel_bytes) {
    return 24 * texel_bytes * tile_width * tile_height;
}

struct KeptTexture {
    std::shared_ptr<texq_cache> cache;
    std::vector<Pixels> levels;
    TextureHandle texture;
};

SharedTexture shared(const std::shared_ptr<KeptTexture> &kept) {
    return {kept, kept->texture.get()};
}

int32_t load_tile(void *levels, const texq_piece *tile, const texq_image *texels, char *message) {
    try {
        const Pixels &level = (*static_cast<const std::vector<Pixels> *>(levels))[tile->level];
        copy_piece(level, tile->left, tile->top, borrowed(*texels));
        return 0;
    } catch (const std::exception &failure) {
        std::snprintf(message, TEXQ_MESSAGE_BYTES, "%s", failure.what());
        return 1;
    }
}

} // namespace

bool Streams::takes_tiles(std::int64_t width, std::int64_t height, std::size_t texel_bytes) const {
    return width >= 1 && height >= 1 && std::max(width, height) <= TEXQ_MAX_SIDE &&
           width * height <= TEXQ_MAX_TILE_TEXELS &&
           (takes_rows() || cache_for(width, height, texel_bytes) <= settings_.largest_cache);
}

Pixels Streams::tiled(int width, int height, const Supply &tiles) {
    // A band comes back to each tile that is higher than itself, which is bearable a few times.
    constexpr int tall = 512;
    Pixels image = from_tiles(width, height, tiles);
    const std::uint64_t two_rows =
        tiles.tile_height < tall ? 0 : 2 * image.row_bytes() * tiles.tile_height;
    const std::uint64_t needed = std::max(
        two_rows, cache_for(tiles.tile_width, tiles.tile_height, tiles.format.texel_bytes()));
    return takes_rows() && needed > settings_.largest_cache
               ? spilled(image, tiles.tile_width, tiles.tile_height)
               : image;
}

SharedTexture Streams::texture(const std::vector<Pixels> &levels) {
    const Pixels &base = levels.front();
    if (const std::scoped_lock lock(mutex_); !cache_) {
        cache_ = make_cache_(cache_for(base.supply().tile_width, base.supply().tile_height,
                                       base.format.texel_bytes()));
    }
    const texq_tiling tiling{sizeof tiling,
                             base.width,
                             base.height,
                             base.format.channels,
                             base.format.type,
                             base.format.color,
                             base.format.alpha,
                             static_cast<int>(levels.size()),
                             base.supply().tile_width,
                             base.supply().tile_height};
    const auto kept = std::make_shared<KeptTexture>(KeptTexture{cache_, levels, nullptr});
    texq_texture *made = nullptr;
    check(texq_texture_create_tiled(cache_.get(), &tiling, load_tile, &kept->levels, &made));
    kept->texture.reset(made);
    return shared(kept);
}

void Streams::warn(const std::string &text) {
    const std::scoped_lock lock(mutex_);
    warnings_.insert(text);
}

std::set<std::string> Streams::take_warnings() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(warnings_, {});
}

SharedTexture texture_of(texq_context *context, const std::shared_ptr<Streams> &streams,
                         const std::vector<Pixels> &levels, int layers, int depth) {
    if (!levels.front().is_held()) {
        return streams->texture(levels);
    }
    auto options = tagged<texq_texture_options>();
    options.layers = layers;
    options.depth = depth;
    return shared(std::make_shared<KeptTexture>(
        KeptTexture{nullptr, levels, view_of(context, levels, options)}));
}

Pixels level_of(const SharedTexture &texture, int level) {
    const texq_image shape = shape_of(texture.get(), level);
    return {Supply{format_of(shape),
                   [texture, level](int left, int top, const Pixels &to) {
                       const texq_image region = to.image();
                       check(texq_texture_read_region(texture.get(), level, left, top, &region));
                   }},
            shape.width, shape.height};
}

} // namespace texq
