// Levels in memory, served as a host would serve them from a file.
#pragma once

#include "tests/support/calls.h"

#include <atomic>
#include <functional>

namespace texq::test {

inline texq_tiling tiling_of(const Pixels &base, int levels, int tile_width, int tile_height) {
    const TexelFormat &format = base.format;
    return {sizeof(texq_tiling), base.width,   base.height, format.channels, format.type,
            format.color,        format.alpha, levels,      tile_width,      tile_height};
}

inline void copy_crop(const Pixels &from, int left, int top, const Pixels &to) {
    for (int y = 0; y < to.height; ++y) {
        std::memcpy(to.row(y), from.row(top + y) + left * from.format.texel_bytes(),
                    to.row_bytes());
    }
}

inline Pixels crop_of(const Pixels &from, int left, int top, int width, int height) {
    Pixels part(width, height, from.format);
    copy_crop(from, left, top, part);
    return part;
}

struct Served {
    Served(texq_cache *cache, std::vector<Pixels> given, int tile_width, int tile_height)
        : levels(std::move(given)) {
        const texq_tiling tiling =
            tiling_of(levels.front(), static_cast<int>(levels.size()), tile_width, tile_height);
        texq_texture *made = nullptr;
        check(texq_texture_create_tiled(cache, &tiling, load, this, &made));
        texture.reset(made);
    }

    static int32_t load(void *user, const texq_piece *tile, const texq_image *texels,
                        char *message) {
        Served &self = *static_cast<Served *>(user);
        ++self.loads;
        if (!self.may_load(*tile)) {
            std::snprintf(message, TEXQ_MESSAGE_BYTES, "the disk is asleep");
            return -1;
        }
        copy_crop(self.levels[tile->level], tile->left, tile->top, borrowed(*texels));
        return 0;
    }

    std::vector<Pixels> levels;
    std::function<bool(const texq_piece &)> may_load = [](const texq_piece &) { return true; };
    std::atomic<int> loads = 0;
    TextureHandle texture;
};

inline texq_cache_counts counts_of(const texq_cache *cache) {
    auto counts = tagged<texq_cache_counts>();
    check(texq_cache_count(cache, &counts));
    return counts;
}

} // namespace texq::test
