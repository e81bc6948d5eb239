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

// The level's own indices that some stand for, as few ranges.
std::vector<ValueRange> ranges_of(ValueRange indices, int size, AddressMode mode) {
    std::vector<ValueRange> ranges;
    for_each_run(indices, size, mode, [&](int /*index*/, int source, int count) {
        const ValueRange run{source, source + count - 1};
        if (!ranges.empty() && run.least <= ranges.back().most + 1 &&
            run.most >= ranges.back().least - 1) {
            ranges.back() = joined(ranges.back(), run);
        } else {
            ranges.push_back(run);
        }
    });
    return ranges;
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
    if (paged.pages != nullptr) {
        copy_from_pages(texels, to);
        return;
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

// Out of line, so that its frame is not on the stack when it is not needed.
[[gnu::noinline]] void AddressedImage::copy_from_pages(const Box &texels, std::byte *to) const {
    const std::ptrdiff_t bytes = format.texel_bytes();
    const std::ptrdiff_t to_pitch = bytes * texels.width();
    PageReader reader(*paged.pages);
    for_each_run(texels.y, height, mode_y, [&](int y, int row, int rows) {
        std::byte *const first =
            to + (y - texels.y.least + (paged.flipped ? rows - 1 : 0)) * to_pitch;
        const std::ptrdiff_t down = paged.flipped ? -to_pitch : to_pitch;
        for_each_run(texels.x, width, mode_x, [&](int x, int column, int columns) {
            reader.copy(paged.level, as_stored(Box::at(column, row, columns, rows)),
                        first + (x - texels.x.least) * bytes, down);
        });
    });
}

std::vector<Box> AddressedImage::boxes_under(const Box &texels) const {
    std::vector<Box> boxes;
    const std::vector<ValueRange> across = ranges_of(texels.x, width, mode_x);
    for (const ValueRange rows : ranges_of(texels.y, height, mode_y)) {
        for (const ValueRange columns : across) {
            boxes.push_back(as_stored({columns, rows}));
        }
    }
    return boxes;
}

void AddressedImage::note_window(const Box &texels) const {
    for (const Box &box : boxes_under(texels)) {
        paged.pages->note(paged.level, box);
    }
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
