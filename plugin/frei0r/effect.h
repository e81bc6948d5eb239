// What each video effect defines. entry.cpp makes a frei0r plugin of it.
#pragma once

#include "io/shared/plan_cache.h"
#include "plugin/frei0r/parameters.h"

#include <functional>

namespace texq::frei0r {

struct Frame {
    texq_context *context;
    Pixels pixels;
    texq_texture *input; // of those
    texq_sampler sampler;
    Pixels output;
    PlanCache &plans; // of the instance
    Complain complain;
};

// One instance's way to draw. If it throws, the frame passes through unchanged.
using Draw = std::function<void(const Parameters &, const Frame &)>;

struct Effect {
    const char *name;
    const char *explanation;
    Parameters defaults; // which leave a flat frame unchanged
    Draw (*start)();
    int projection = TEXQ_PROJECTION_FLAT; // of its input
};

const Effect &effect();

inline texq_texture_options input_options() {
    auto options = tagged<texq_texture_options>();
    options.storage = TEXQ_STORAGE_VIEW;
    options.projection = effect().projection;
    return options;
}

// A picture that has no area, or that lies out of all reach, leaves the frame transparent.
inline void warp_or_clear(const Frame &frame, const std::array<double, 9> *matrix) {
    const texq_image destination = frame.output.image();
    const texq_status status =
        matrix == nullptr ? TEXQ_ERROR_ARGUMENT
                          : frame.plans.warp(frame.context, frame.input, frame.sampler, *matrix,
                                             tagged<texq_warp_options>(), destination);
    if (status == TEXQ_ERROR_ARGUMENT || status == TEXQ_ERROR_LIMIT) {
        std::memset(frame.output.data(), 0, frame.output.size());
    } else {
        check(status);
    }
}

} // namespace texq::frei0r
