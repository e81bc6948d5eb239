// Where a level's taps are read when all four lie inside it, by 32-bit offsets.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

struct Interior {
    const std::byte *base = nullptr;
    Layout layout{}; // empty if offsets would not fit
    bool has_apron = false;

    // Counts rows from the bottom.
    void flip() {
        layout.origin += layout.height * layout.pitch;
        layout.pitch = -layout.pitch;
    }

    // Takes in the last column and row, if their second taps are right, or have no weight.
    void take_in_apron(AddressMode mode_x, AddressMode mode_y) {
        layout.width += has_apron && mode_x != AddressMode::border ? 1 : 0;
        layout.height += has_apron && mode_y != AddressMode::border ? 1 : 0;
    }
};

Interior interior_in_place(const Image &level);

// A turned walk through rows enters a new page every few texels. In a copy made of narrow upright
// strips, each with its neighbour's first column, it stays in one page for a whole strip.
// 0 if the level is too small to gain from that, or too large for offsets.
std::size_t bytes_for_strips(const Image &level);
// The level has an apron.
Interior copy_to_strips(Context &context, const Image &level, std::byte *strips);

} // namespace texq
