// Where a level's taps are read when all four lie inside it, by 32-bit offsets.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

struct TapLayout {
    const std::byte *base = nullptr;
    OffsetRule offsets{}; // empty if offsets would not fit
    bool has_apron = false;

    // Counts rows from the bottom.
    void flip() {
        offsets.origin += offsets.height * offsets.pitch;
        offsets.pitch = -offsets.pitch;
    }

    // Takes in the last column and row, if their second taps are right, or have no weight.
    void take_in_apron(AddressMode mode_x, AddressMode mode_y) {
        offsets.width += has_apron && mode_x != AddressMode::border ? 1 : 0;
        offsets.height += has_apron && mode_y != AddressMode::border ? 1 : 0;
    }
};

TapLayout layout_in_place(const Image &level);

// A rotated warp reads across rows, and so enters a new page of memory every few texels. In a copy
// made of upright ribbons, each with its neighbour's first column, it stays in a page for longer.
// 0 if the level is too small to gain from that, or too large for offsets.
std::size_t bytes_for_ribbons(const Image &level);
// The level has an apron.
TapLayout copy_to_ribbons(Context &context, const Image &level, std::byte *ribbons);

} // namespace texq
