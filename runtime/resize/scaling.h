// Where a resize's pixels lie in its source, and how it weighs the texels there.
#pragma once

#include "runtime/image/image.h"

namespace texq {

// Positions count 2^-24 texels.
constexpr int position_bits = 24;
constexpr std::int64_t position_unit = 1 << position_bits;

// Past this many texels to a pixel, narrow weights are too coarse, and a warp is quicker with mips.
constexpr double longest_short_step = 32;

struct AxisScale {
    double origin; // of pixel 0's outer edge, in texels
    double step;
    int first = 0; // the pixel that the destination starts at

    [[nodiscard]] std::int64_t centre(int pixel) const;
    // The texels to a pixel, as the shapes are stretched by them.
    [[nodiscard]] double length() const;
};

struct Scaling {
    // Checks the options.
    static Scaling of(const texq_resize_options &options, const Level &source,
                      const Level &destination);

    [[nodiscard]] bool takes_nearest() const {
        return kernel == TEXQ_RESIZE_NEAREST || kernel == TEXQ_RESIZE_OPENCV_NEAREST;
    }
    // Whether each pixel is a texel, bit for bit.
    [[nodiscard]] bool copies(const Format &from, const Format &to) const;
    [[nodiscard]] bool is_short() const {
        return std::max(axes[0].length(), axes[1].length()) <= longest_short_step;
    }
    [[nodiscard]] bool is_narrow(const Format &from, const Format &to) const {
        return from == to && from.type == TexelType::u8 && !from.straight() && is_short();
    }

    int kernel;
    std::array<AxisScale, 2> axes;
};

} // namespace texq
