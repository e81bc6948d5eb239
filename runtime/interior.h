// Where a level's taps are read when all four lie inside it, by 32-bit offsets.
#pragma once

#include "context.h"
#include "image.h"

namespace texq {

struct Interior {
    const std::byte *base = nullptr;
    Layout layout{}; // empty if offsets would not fit
    bool has_apron = false;
};

Interior interior_in_place(const Image &level);
// The same texels, with rows counted from the bottom.
Interior flipped(Interior interior);
// Takes in the last column and row, if their second taps are right, or have no weight.
Interior with_apron(Interior interior, AddressMode mode_x, AddressMode mode_y);

// A turned walk through rows enters a new page every few texels. In a copy made of narrow upright
// strips, each with its neighbour's first column, it stays in one page for a whole strip.
// 0 if the level is too small to gain from that, or too large for offsets.
std::size_t bytes_for_strips(const Image &level);
// The level has an apron.
Interior copy_to_strips(Context &context, const Image &level, std::byte *strips);

} // namespace texq
