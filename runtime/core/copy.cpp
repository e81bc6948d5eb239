#include "runtime/core/copy.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace texq {

void copy_items(const void *from, std::ptrdiff_t from_stride, void *to, std::ptrdiff_t to_stride,
                std::ptrdiff_t bytes, int count) {
    if (from_stride == bytes && to_stride == bytes) {
        std::memcpy(to, from, bytes * count);
        return;
    }
    const auto *source = static_cast<const std::byte *>(from);
    auto *destination = static_cast<std::byte *>(to);
    // A bit for each size that a texel may have.
    constexpr unsigned texel_sizes = 0b1'0001'0001'0101'1110;
    if (bytes > 16 || (texel_sizes >> bytes & 1) == 0) {
        for (std::ptrdiff_t index = 0; index < count; ++index) {
            std::memcpy(destination + index * to_stride, source + index * from_stride, bytes);
        }
        return;
    }
    // By value, since a store of bytes might otherwise have changed them.
    with_texel_bytes(bytes, [=](auto size) {
        constexpr int slot = std::bit_ceil(unsigned{size});
        int index = 0;
        if (from_stride == slot && to_stride == size) {
            // A whole slot is one move, and the next item overwrites its spare bytes.
#pragma GCC unroll 4
            for (; index < count - 1; ++index) {
                std::memcpy(destination + index * to_stride, source + index * from_stride, slot);
            }
        }
#pragma GCC unroll 4
        for (; index < count; ++index) {
            std::memcpy(destination + index * to_stride, source + index * from_stride, size);
        }
    });
}

void fill_items(const void *item, std::ptrdiff_t bytes, void *to, int count) {
    auto *const filled = static_cast<std::byte *>(to);
    const std::ptrdiff_t total = bytes * count;
    constexpr int one_by_one = 16;
    copy_items(item, 0, to, bytes, bytes, std::min(count, one_by_one));
    for (std::ptrdiff_t done = bytes * one_by_one; done < total; done *= 2) {
        std::memcpy(filled + done, filled, std::min(done, total - done));
    }
}

void stage_items(const void *from, std::ptrdiff_t from_stride, void *to, std::ptrdiff_t slot_bytes,
                 std::ptrdiff_t bytes, int count, int padded_count) {
    copy_items(from, from_stride, to, slot_bytes, bytes, count);
    std::memset(static_cast<std::byte *>(to) + count * slot_bytes, 0,
                (padded_count - count) * slot_bytes);
}

} // namespace texq
