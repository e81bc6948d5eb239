#include "runtime/image/window.h"

#include "common/sphere_edges.h"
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
    } else if (is_spherical(mode_y) && !holds(texels)) {
        copy_past_edges(texels, to);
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

const std::byte *AddressedImage::past_edge(int x, int y) const {
    if (y <= hidden_on_sphere / subtexels) {
        return border->data();
    }
    SphereTap<int> tap{0, 0, 0, y < 0 ? 0 : 1};
    if (mode_y == AddressMode::cube) {
        tap = past_face(face, x, y, width);
    } else if (mode_y == AddressMode::octahedral) {
        tap = past_octahedron(x, y, width, height);
    } else if (mode_y == AddressMode::over_poles || (y >= 0 && y < height)) {
        tap = past_pole(x, y, width, height);
    }
    return tap.apex >= 0 ? apexes[tap.apex].data()
                         : slice(tap.face - face).row(tap.y) + tap.x * format.texel_bytes();
}

void AddressedImage::copy_past_edges(const Box &texels, std::byte *to) const {
    with_texel_bytes(format.texel_bytes(), [&](auto bytes) {
        for (int y = texels.y.least; y <= texels.y.most; ++y) {
            const auto copy = [&](int first, int last) {
                for (int x = first; x <= last; ++x) {
                    std::memcpy(to + std::ptrdiff_t{x - texels.x.least} * bytes, past_edge(x, y),
                                bytes);
                }
            };
            if (y < 0 || y >= height) {
                copy(texels.x.least, texels.x.most);
            } else if (is_spherical(mode_x)) {
                copy(texels.x.least, std::min(texels.x.most, -1));
                copy(std::max(texels.x.least, width), texels.x.most);
            }
            to += std::ptrdiff_t{texels.width()} * bytes;
        }
    });
}

} // namespace texq
