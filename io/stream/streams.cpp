#include "io/stream/streams.h"

#include <utility>

namespace texq {

namespace {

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

SharedTexture Streams::texture(const std::vector<Pixels> &levels) const {
    const Pixels &base = levels.front();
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
                         const std::vector<Pixels> &levels, int layers) {
    if (!levels.front().is_held()) {
        return streams->texture(levels);
    }
    auto options = tagged<texq_texture_options>();
    options.layers = layers;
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
