#pragma once

#include "common/kernel_contract.h"

namespace texq {

// How the runtime walks over an image between kernel calls. A tuning table may change these; they
// change speed, never bytes. Widths are powers of two.
struct Traversal {
    // A square tile touches the fewest of the source's cache lines, whichever way it is turned.
    int tile_width = 32;
    int map_tile_width = 32; // for ST-maps, which are read along their rows
    // Where pixels have footprints: a receding plane's differ least along a row.
    int footprint_tile_width = 16;
    // Narrow enough that a tile finds the texels of the one above it still in the cache.
    int patch_width = 1024;
    // 1 to fetch taps by permutes, on a back end that has them.
    int permutes = 1;
    // Box levels that are made together, each from rows that are still in the cache.
    int levels_per_pass = 3;

    [[nodiscard]] constexpr bool is_valid() const {
        const auto is_width = [](int width, int most) { return width > 0 && most % width == 0; };
        return is_width(tile_width, span_samples) && is_width(map_tile_width, span_samples) &&
               is_width(footprint_tile_width, span_samples) && is_width(patch_width, 1 << 14) &&
               patch_width >= span_samples && levels_per_pass > 0;
    }
};

} // namespace texq
