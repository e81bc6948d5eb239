#include "cli/demo/sheet.h"

#include <stb/stb_easy_font.h>

#include <span>

namespace texq::cli {

Pixels blank(int width, int height, const Texel &colour) {
    return corpus::make_image(width, height, srgb8, {colour});
}

void paste(const Pixels &picture, int left, int top, const Pixels &sheet) {
    const int columns = std::min(picture.width, sheet.width - left);
    for (int y = 0; columns > 0 && y < std::min(picture.height, sheet.height - top); ++y) {
        std::memcpy(sheet.row(top + y) + left * srgb8.texel_bytes(), picture.row(y),
                    columns * srgb8.texel_bytes());
    }
}

void write_text(std::string text, int left, int top, const Pixels &sheet, const Texel &colour) {
    constexpr int zoom = 2;
    struct Corner {
        float x;
        float y;
        float z;
        std::uint32_t colour;
    };
    std::vector<std::array<Corner, 4>> strokes(16 * text.size());
    strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                       static_cast<int>(std::span(strokes).size_bytes())));
    const auto pixels = [](float units) { return zoom * static_cast<int>(units); };
    for (const auto &[first, second, opposite, last] : strokes) {
        paste(blank(pixels(opposite.x - first.x), pixels(opposite.y - first.y), colour),
              left + pixels(first.x), top + pixels(first.y), sheet);
    }
}

Pixels side_by_side(const std::vector<Panel> &panels) {
    constexpr int gap = 8;
    const Pixels &first = panels.front().picture;
    int width = gap;
    for (const Panel &panel : panels) {
        width += panel.picture.width + gap;
    }
    Pixels sheet = blank(width, first.height + line_height + 2 * gap);
    for (int left = gap; const Panel &panel : panels) {
        paste(panel.picture, left, gap, sheet);
        write_text(panel.caption, left, first.height + 2 * gap, sheet, panel.caption_colour);
        left += panel.picture.width + gap;
    }
    return sheet;
}

Pixels wrong_and_right(const Panel &wrong, const Panel &right) {
    return side_by_side({{"Wrong: " + wrong.caption, wrong.picture, {176, 32, 32}},
                         {"Right: " + right.caption, right.picture, {16, 112, 56}}});
}

} // namespace texq::cli
