#include "plugin/frei0r/effect.h"

namespace texq::frei0r {

namespace {

enum Index : std::uint8_t { yaw, pitch, roll, fov };

void draw(const Parameters &parameters, const Frame &frame) {
    const auto either_way = [&](Index index) { return 2 * parameters[index].number() - 1; };
    const texq_reproject_options view{sizeof view,
                                      TEXQ_PROJECTION_VIEW,
                                      std::clamp(180 * parameters[fov].number(), 1.0, 179.0),
                                      180 * either_way(yaw),
                                      90 * either_way(pitch),
                                      180 * either_way(roll)};
    check(frame.plans.reproject(frame.context, frame.input, input_options(), frame.sampler, view,
                                frame.output.image()));
}

} // namespace

const Effect &effect() {
    static const Effect view360{
        "texq_view360",
        "Looks round an equirectangular 360 video",
        {{"Yaw", "From 180 degrees left at 0 to 180 right at 1", 0.5},
         {"Pitch", "From straight down at 0 to straight up at 1", 0.5},
         {"Roll", "From -180 degrees at 0 to 180, clockwise, at 1", 0.5},
         {"Field of view", "Across the frame, from 0 degrees at 0 to 180 at 1", 0.5},
         {"Filter", "sharp, anisotropic, trilinear, bicubic, bilinear or nearest",
          std::string("sharp")}},
        [] { return Draw(draw); },
        TEXQ_PROJECTION_EQUIRECT};
    return view360;
}

} // namespace texq::frei0r
