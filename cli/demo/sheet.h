// Lays out a demo's panels and their captions.
#pragma once

#include "corpus/inputs.h"

namespace texq::cli {

using corpus::Texel;

constexpr TexelFormat srgb8{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB};
constexpr Texel paper{255, 255, 255};
constexpr Texel ink{30, 34, 44};

// colour(x, y) gives each texel.
template <typename Colour>
Pixels painted(int width, int height, const TexelFormat &format, const Colour &colour) {
    Pixels pixels(width, height, format);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            corpus::store(pixels, x, y, colour(x, y));
        }
    }
    return pixels;
}

Pixels blank(int width, int height, const Texel &colour = paper);
// Both are srgb8.
void paste(const Pixels &picture, int left, int top, const Pixels &sheet);

constexpr int line_height = 24;
void write_text(std::string text, int left, int top, const Pixels &sheet,
                const Texel &colour = ink);

struct Panel {
    std::string caption;
    Pixels picture;
    Texel caption_colour = ink;
};

// The pictures have one height.
Pixels side_by_side(const std::vector<Panel> &panels);
Pixels wrong_and_right(const Panel &wrong, const Panel &right);

} // namespace texq::cli
