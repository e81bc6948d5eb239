// Which texels a sharp sample reads where it shrinks, for the kernels and for what feeds them.
#pragma once

#include "common/resampling.h"

namespace texq {

// All count 1/256 texels. A `radius` counts pixels: ellipse_radius for the taps, and 1 for the
// inner ones.
template <typename Int> struct EllipseTaps {
    Int x; // a position
    Int y;
    Int width; // of a pixel, along one row
    Int height;
    Int shear; // how far a row's middle is from that of the row above

    // A width or a height, where the chain ends so many levels early, with that side.
    static Int grown(const Int &length, const Int &levels, const Int &side) {
        using std::min;
        return min(length << levels, min(side, Int(static_cast<int>(longest_ellipse))) * subtexels);
    }

    [[nodiscard]] Int first_row(int radius) const {
        return ((y - radius * height) >> subtexel_bits) + 1;
    }
    [[nodiscard]] Int last_row(int radius) const {
        return (y + radius * height - 1) >> subtexel_bits;
    }
    [[nodiscard]] Int middle_of(const Int &row) const {
        return x + (((row * subtexels - y) * shear) >> subtexel_bits);
    }
    [[nodiscard]] Int first_column(const Int &row, int radius) const {
        return ((middle_of(row) - radius * width) >> subtexel_bits) + 1;
    }
    [[nodiscard]] Int last_column(const Int &row, int radius) const {
        return (middle_of(row) + radius * width - 1) >> subtexel_bits;
    }
    // The most that any row has.
    [[nodiscard]] Int columns(int radius) const {
        return (2 * radius * width + (subtexels - 1)) >> subtexel_bits;
    }
    [[nodiscard]] Int runs() const {
        return (columns(ellipse_radius) + (ellipse_run - 1)) / ellipse_run;
    }
};

} // namespace texq
