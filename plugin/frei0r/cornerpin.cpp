#include "plugin/frei0r/effect.h"

#include <array>
#include <cmath>

namespace texq::frei0r {

namespace {

// From 0 to 1 is three frames wide, as in c0rners.
double in_frames(double setting) {
    const double frames = 3 * setting - 1;
    // Saved settings have the frame's own edges as 0.333333 and 0.666666.
    const double edge = std::round(frames);
    return std::abs(frames - edge) < 3e-6 ? edge : frames;
}

void draw(const Parameters &parameters, const Frame &frame) {
    const std::array sides{frame.output.width, frame.output.height};
    std::array<double, 8> corners{};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        corners[index] = in_frames(parameters[index].number()) * sides[index % 2];
    }
    std::array<double, 9> matrix{};
    const bool has_area =
        texq_corner_pin(sides[0], sides[1], corners.data(), matrix.data()) == TEXQ_OK;
    warp_or_clear(frame, has_area ? &matrix : nullptr);
}

} // namespace

const Effect &effect() {
    constexpr double first = 1.0 / 3;
    constexpr double last = 2.0 / 3;
    static const Effect cornerpin{
        "texq_cornerpin", "Pins the frame's corners, in perspective and with mip-mapped filtering",
        with_sampling({{"Corner 1 X", "Top left; the frame spans 1/3 to 2/3", first},
                       {"Corner 1 Y", "Top left", first},
                       {"Corner 2 X", "Top right", last},
                       {"Corner 2 Y", "Top right", first},
                       {"Corner 3 X", "Bottom right", last},
                       {"Corner 3 Y", "Bottom right", last},
                       {"Corner 4 X", "Bottom left", first},
                       {"Corner 4 Y", "Bottom left", last}}),
        [] { return Draw(draw); }};
    return cornerpin;
}

} // namespace texq::frei0r
