// Boxes of a level's texels, which may pass its edges.
#pragma once

#include "runtime/cache/pages.h"
#include "runtime/image/image.h"

namespace texq {

// Where a level's texels are, if it has no pixels.
struct PagedLevel {
    const Pages *pages = nullptr;
    int level = 0;
    bool flipped = false; // whether its rows count from the bottom
};

// A level, with what lies round it.
struct AddressedImage : Image {
    AddressMode mode_x;
    AddressMode mode_y;
    const Texel *border;
    // Under a spherical mode:
    int face = 0;
    const Texel *apexes = nullptr;
    PagedLevel paged{};

    [[nodiscard]] bool holds(const Box &texels) const {
        return texels.x.least >= 0 && texels.x.most < width && texels.y.least >= 0 &&
               texels.y.most < height;
    }
    [[nodiscard]] bool is_all_border(const Box &texels) const {
        return (mode_x == AddressMode::border && (texels.x.most < 0 || texels.x.least >= width)) ||
               (mode_y == AddressMode::border && (texels.y.most < 0 || texels.y.least >= height));
    }

    [[nodiscard]] Box as_stored(const Box &texels) const {
        return paged.flipped
                   ? Box{texels.x, {height - 1 - texels.y.most, height - 1 - texels.y.least}}
                   : texels;
    }

    // Packed, row by row.
    void copy_window(const Box &texels, std::byte *to) const;
    // What that reads of the level, as it is stored.
    [[nodiscard]] std::vector<Box> boxes_under(const Box &texels) const;
    // For a survey's level, in place of a copy.
    void note_window(const Box &texels) const;
    // Under a spherical mode, for a tap outside the level.
    [[nodiscard]] const std::byte *past_edge(int x, int y) const;

  private:
    void copy_from_pages(const Box &texels, std::byte *to) const;
    void copy_past_edges(const Box &texels, std::byte *to) const;
};

} // namespace texq
