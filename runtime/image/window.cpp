#include "runtime/image/window.h"

#include "runtime/core/copy.h"
#include "runtime/image/address_mode.h"

#include <cstring>

namespace texq {

namespace {

// Calls visit(index, source, count) for each run of indices whose texels follow each other.
template <typename Visit>
void for_each_run(ValueRange indices, int size, AddressMode mode, const Visit &visit) {
    for (int index = indices.least, count = 0; index <= indices.most; index += count) {
        const int source = addressed(index, size, mode);
        const int left = indices.most + 1 - index;
        if (source < 0) {
            count = index < 0 ? -index : left;
        } else {
            count =
                source == index || mode == AddressMode::wrap ? std::min(size - source, left) : 1;
            visit(index, source, count);
        }
    }
}

// Rows are short, so a call for each would cost more than the copy.
void copy_rows(const std::byte *from, std::ptrdiff_t from_pitch, std::byte *to,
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

} // namespace

void AddressedImage::copy_window(const Box &texels, std::byte *to) const {
    const std::ptrdiff_t bytes = format.texel_bytes();
    const std::ptrdiff_t to_pitch = bytes * texels.width();
    if (!holds(texels) && (mode_x == AddressMode::border || mode_y == AddressMode::border)) {
        fill_items(border, bytes, to, static_cast<int>(texels.area()));
    }
    for_each_run(texels.x, width, mode_x, [&](int x, int source, int count) {
        const std::ptrdiff_t run_bytes = count * bytes;
        const std::byte *const first = pixels + source * bytes;
        std::byte *const place = to + (x - texels.x.least) * bytes;
        for_each_run(texels.y, height, mode_y, [&](int y, int row, int rows) {
            copy_rows(first + row * pitch, pitch, place + (y - texels.y.least) * to_pitch, to_pitch,
                      run_bytes, rows, count == 1);
        });
    });
}

} // namespace texq
