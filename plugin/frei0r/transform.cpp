#include "plugin/frei0r/effect.h"

#include <array>

namespace texq::frei0r {

namespace {

enum Index : std::uint8_t { move_x, move_y, rotation, scale };

void draw(const Parameters &parameters, const Frame &frame) {
    const auto either_way = [&](Index index) { return 2 * parameters[index].number() - 1; };
    // A power would need the C library, whose last bits differ between machines.
    const double setting = std::clamp(parameters[scale].number(), 0.0, 0.999);
    const double factor = setting / (1 - setting);
    const double width = frame.output.width;
    const double height = frame.output.height;
    std::array<double, 9> matrix{};
    const texq_status status = texq_rotation(
        180 * either_way(rotation), factor * width / 2, factor * height / 2,
        width * (0.5 + either_way(move_x)), height * (0.5 + either_way(move_y)), matrix.data());
    for (const int entry : {0, 1, 3, 4}) {
        matrix[entry] *= factor;
    }
    warp_or_clear(frame, status == TEXQ_OK ? &matrix : nullptr);
}

} // namespace

const Effect &effect() {
    static const Effect transform{
        "texq_transform", "Moves, turns, scales and tiles the frame, with mip-mapped filtering",
        with_sampling(
            {{"Move X", "From a frame left at 0 to a frame right at 1", 0.5},
             {"Move Y", "From a frame up at 0 to a frame down at 1", 0.5},
             {"Rotation", "From -180 degrees at 0 to 180, anticlockwise, at 1", 0.5},
             {"Scale", "s gives s / (1 - s): 0.2 is a quarter, and 0.8 four times", 0.5}}),
        [] { return Draw(draw); }};
    return transform;
}

} // namespace texq::frei0r
