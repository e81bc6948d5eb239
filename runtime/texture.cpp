#include "texture.h"

#include "convert.h"

#include <bit>

namespace texq {

namespace {

// An odd number of cache lines, so that a column of texels spreads over all of a cache's sets.
std::ptrdiff_t padded_pitch(std::ptrdiff_t row_bytes) {
    constexpr std::ptrdiff_t line = 64;
    return row_bytes < 8 * line ? row_bytes : (pieces(row_bytes, line) | 1) * line;
}

} // namespace

Texture::Texture(Context &context, const Image &image, bool view)
    : context_(context), format_(image.format), view_(view), width_(image.width),
      height_(image.height) {
    static_assert(std::bit_width(unsigned{TEXQ_MAX_SIDE}) == longest_chain);
    if (const std::size_t bytes = view ? 0 : bytes_for_strips(image); bytes != 0) {
        strips_ = context.allocator.allocate(bytes);
    }
    set_level(0, image);
}

int Texture::full_chain() const {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width_, height_))));
}

Level Texture::shape_of(int level) const {
    return {nullptr, 0, std::max(1, width_ >> level), std::max(1, height_ >> level)};
}

Image Texture::stored(int level) {
    Level shape = shape_of(level);
    shape.pitch = padded_pitch(shape.width * format_.texel_bytes());
    if (!storage_[level]) {
        storage_[level] = context_.allocator.allocate(shape.pitch * shape.height);
    }
    shape.pixels = storage_[level].get();
    return {shape, format_};
}

Image Texture::image(int level) const {
    return {levels_[in_range(level, 0, level_count_ - 1, "level")], format_};
}

void Texture::set_level(int level, const Image &image) {
    in_range(level, 0, std::min(level_count_, full_chain() - 1), "level");
    const Level shape = shape_of(level);
    if (image.width != shape.width || image.height != shape.height || image.format != format_) {
        refuse(TEXQ_ERROR_ARGUMENT, "level ", level, " must be ", shape.width, "x", shape.height,
               " ", format_, ", not ", image.width, "x", image.height, " ", image.format);
    }
    if (view_) {
        levels_[level] = image;
    } else {
        const Image copy = stored(level);
        convert(context_, image, copy);
        levels_[level] = copy;
    }
    if (level == 0) {
        const Image base{levels_[0], format_};
        interior_ =
            strips_ ? copy_to_strips(context_, base, strips_.get()) : interior_in_place(base);
    }
    level_count_ = level + 1;
}

void Texture::build_mips(int most_levels) {
    const int count = most_levels == 0 ? full_chain() : std::min(most_levels, full_chain());
    // Everything that can fail comes first, so that a refusal leaves the old chain whole.
    for (int level = 1; level < count; ++level) {
        stored(level);
    }
    BoxReducer &reducer = reducer_ ? *reducer_ : reducer_.emplace(context_, levels_[0]);
    for (int level = 1; level < count; ++level) {
        levels_[level] = stored(level);
        reducer.reduce({levels_[level - 1], format_}, {levels_[level], format_});
    }
    level_count_ = count;
}

} // namespace texq
