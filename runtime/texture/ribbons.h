// A rotated warp reads across rows, and so enters a new page of memory every few texels. In a copy
// made of upright ribbons, each with its neighbour's first column, it stays in a page for longer.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// A level whose columns jump by `gap` bytes after each ribbon. With no gap, it is a plain level.
struct Ribbons {
    Level level;
    std::ptrdiff_t gap = 0;
};

// 0 if the level is too small to gain from them, or too large for 32-bit offsets.
std::size_t bytes_for_ribbons(const Image &level);
// The level has an apron, and so has the copy.
Ribbons copy_to_ribbons(Context &context, const Image &level, std::byte *ribbons);

} // namespace texq
