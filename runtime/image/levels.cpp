#include "runtime/image/levels.h"

#include "runtime/core/error.h"

#include <bit>
#include <cstring>

namespace texq {

int full_chain(const Level &base, const Slicing &slices) {
    static_assert(std::bit_width(unsigned{TEXQ_MAX_SIDE}) == longest_chain);
    return static_cast<int>(std::bit_width(static_cast<unsigned>(
        std::max({base.width, base.height, slices.is_depth ? slices.count : 1}))));
}

Levels shapes_of_chain(const Level &base) {
    Levels shapes;
    for (int level = 0; level < longest_chain; ++level) {
        shapes[level] = {nullptr, 0, side_at_level(base.width, level),
                         side_at_level(base.height, level)};
    }
    return shapes;
}

Level level_shape(const Level &base, const Format &format, int level) {
    const int width = side_at_level(base.width, level);
    const std::ptrdiff_t row_bytes = (width + 1) * format.texel_bytes();
    // An odd number of cache lines, so that a column of texels spreads over all of a cache's sets.
    const std::ptrdiff_t pitch =
        row_bytes < 8 * cache_line ? row_bytes : in_whole_lines(row_bytes) | cache_line;
    return {nullptr, pitch, width, side_at_level(base.height, level), true};
}

std::ptrdiff_t stored_bytes(const Level &shape) {
    // Kernels read a little past a pair of three-channel taps.
    return in_whole_lines(shape.pitch * (shape.height + 2) + std::ptrdiff_t{sizeof(float)});
}

std::ptrdiff_t mip_start(const Level &base, const Format &format, int level,
                         const Slicing &slices) {
    std::ptrdiff_t start = 0;
    for (int before = 1; before < level; ++before) {
        start += slices.on(before) * stored_bytes(level_shape(base, format, before));
    }
    return start;
}

Level stored_at(Level shape, std::byte *storage) {
    shape.pixels = storage + shape.pitch;
    shape.slice_pitch = stored_bytes(shape);
    return shape;
}

void fill_apron(const Image &level) {
    if (!level.has_apron) {
        return;
    }
    const std::ptrdiff_t bytes = level.format.texel_bytes();
    copy_items(level.pixels, level.pitch, level.at(level.width, 0), level.pitch, bytes,
               level.height);
    std::memcpy(level.row(-1), level.row(level.height - 1), (level.width + 1) * bytes);
    std::memcpy(level.row(level.height), level.row(0), (level.width + 1) * bytes);
}

void check_level(const Image &base, int level, const Image &image, const Slicing &slices) {
    Level shape = level_shape(base, base.format, level);
    shape.height *= slices.on(level);
    if (image.width != shape.width || image.height != shape.height || image.format != base.format) {
        refuse(TEXQ_ERROR_ARGUMENT, "level ", level, " must be ", shape.width, "x", shape.height,
               " ", base.format, ", not ", image.width, "x", image.height, " ", image.format);
    }
}

} // namespace texq
