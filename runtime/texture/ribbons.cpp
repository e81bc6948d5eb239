#include "runtime/texture/ribbons.h"

#include "runtime/core/copy.h"

namespace texq {

namespace {

constexpr int ribbon_width = 1 << ribbon_bits;

std::ptrdiff_t ribbon_pitch(const Image &level) {
    return (ribbon_width + 1) * level.format.texel_bytes();
}

// An odd number of cache lines, so that neighbouring ribbons use different sets of a cache.
std::ptrdiff_t ribbon_bytes(const Image &level) {
    return (pieces(ribbon_pitch(level) * (level.height + 2), cache_line) | 1) * cache_line;
}

} // namespace

std::size_t bytes_for_ribbons(const Image &level) {
    constexpr int smallest_side = 256;
    const std::int64_t bytes = pieces(level.width, ribbon_width) * ribbon_bytes(level) + cache_line;
    return std::min(level.width, level.height) <= smallest_side || bytes > INT32_MAX ? 0 : bytes;
}

Ribbons copy_to_ribbons(Context &context, const Image &level, std::byte *ribbons) {
    const std::ptrdiff_t texel_bytes = level.format.texel_bytes();
    const std::ptrdiff_t pitch = ribbon_pitch(level);
    const std::ptrdiff_t stride = ribbon_bytes(level);
    std::byte *const first_texel = ribbons + pitch;
    constexpr int band = 16;
    context.threads.for_each(pieces(level.height + 2, band), [&](std::int64_t index) {
        const int first = static_cast<int>(index) * band - 1;
        for (int x = 0; x < level.width; x += ribbon_width) {
            std::byte *const ribbon = first_texel + x / ribbon_width * stride;
            const std::ptrdiff_t bytes =
                (std::min(ribbon_width, level.width - x) + 1) * texel_bytes;
            for (int y = first; y < std::min(first + band, level.height + 1); ++y) {
                std::memcpy(ribbon + y * pitch, level.at(x, y), bytes);
            }
        }
    });
    return {{first_texel, pitch, level.width, level.height, true},
            stride - ribbon_width * texel_bytes};
}

} // namespace texq
