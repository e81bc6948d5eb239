// Boxes of a level's texels, which may pass its edges.
#pragma once

#include "runtime/image/image.h"

namespace texq {

inline ValueRange joined(ValueRange a, ValueRange b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

struct Box {
    ValueRange x;
    ValueRange y;

    [[nodiscard]] int width() const { return x.most - x.least + 1; }
    [[nodiscard]] int height() const { return y.most - y.least + 1; }
    [[nodiscard]] std::int64_t area() const { return std::int64_t{width()} * height(); }
};

// A level, with what lies round it.
struct AddressedImage : Image {
    AddressMode mode_x;
    AddressMode mode_y;
    const Texel *border;
    // Under a spherical mode:
    int face = 0;
    const Texel *apexes = nullptr;

    [[nodiscard]] bool holds(const Box &texels) const {
        return texels.x.least >= 0 && texels.x.most < width && texels.y.least >= 0 &&
               texels.y.most < height;
    }
    [[nodiscard]] bool is_all_border(const Box &texels) const {
        return (mode_x == AddressMode::border && (texels.x.most < 0 || texels.x.least >= width)) ||
               (mode_y == AddressMode::border && (texels.y.most < 0 || texels.y.least >= height));
    }

    // Packed, row by row.
    void copy_window(const Box &texels, std::byte *to) const;
    // Under a spherical mode, for a tap outside the level.
    [[nodiscard]] const std::byte *past_edge(int x, int y) const;

  private:
    void copy_past_edges(const Box &texels, std::byte *to) const;
};

} // namespace texq
