// Moves runs of texels or coordinates between strides.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace texq {

constexpr std::ptrdiff_t cache_line = 64;

// Calls body(std::integral_constant) with a texel's size, so that its copies are single moves.
template <typename Body> auto with_texel_bytes(std::ptrdiff_t bytes, Body body) {
    switch (bytes) {
    case 1:
        return body(std::integral_constant<int, 1>{});
    case 2:
        return body(std::integral_constant<int, 2>{});
    case 3:
        return body(std::integral_constant<int, 3>{});
    case 4:
        return body(std::integral_constant<int, 4>{});
    case 6:
        return body(std::integral_constant<int, 6>{});
    case 8:
        return body(std::integral_constant<int, 8>{});
    case 12:
        return body(std::integral_constant<int, 12>{});
    default:
        return body(std::integral_constant<int, 16>{});
    }
}

// Writes only the `bytes` of each item.
void copy_items(const void *from, std::ptrdiff_t from_stride, void *to, std::ptrdiff_t to_stride,
                std::ptrdiff_t bytes, int count);

// Rows are short, so a call for each would cost more than the copy.
inline void copy_rows(const std::byte *from, std::ptrdiff_t from_pitch, std::byte *to,
                      std::ptrdiff_t to_pitch, std::ptrdiff_t bytes, int rows, bool one_texel) {
    constexpr std::ptrdiff_t chunk = 16;
    if (one_texel) {
        copy_items(from, from_pitch, to, to_pitch, bytes, rows);
        return;
    }
    for (; rows > 0; --rows, from += from_pitch, to += to_pitch) {
        if (bytes < chunk) {
            std::memcpy(to, from, bytes);
            continue;
        }
        for (std::ptrdiff_t done = 0; done < bytes - chunk; done += chunk) {
            std::memcpy(to + done, from + done, chunk);
        }
        std::memcpy(to + bytes - chunk, from + bytes - chunk, chunk);
    }
}

// Repeats one item, packed.
void fill_items(const void *item, std::ptrdiff_t bytes, void *to, int count);

// Copies items to a kernel's input array, and zeroes it up to `padded_count`.
void stage_items(const void *from, std::ptrdiff_t from_stride, void *to, std::ptrdiff_t slot_bytes,
                 std::ptrdiff_t bytes, int count, int padded_count);

} // namespace texq
