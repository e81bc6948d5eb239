// What each video effect defines. entry.cpp makes a frei0r plugin of it.
#pragma once

#include "plugin/frei0r/parameters.h"

#include <functional>

namespace texq::frei0r {

struct Frame {
    texq_context *context;
    texq_texture *input;
    texq_sampler sampler;
    Pixels output;
};

// One instance's way to draw. If it throws, the frame passes through unchanged.
using Draw = std::function<void(const Parameters &, const Frame &)>;

struct Effect {
    const char *name;
    const char *explanation;
    Parameters defaults; // which leave a frame unchanged
    Draw (*start)();
};

const Effect &effect();

// Where the scale varies, this is quicker than the library's search for the levels that it needs.
inline void build_mips(const Frame &frame) {
    const int filter = frame.sampler.filter;
    if (filter != TEXQ_FILTER_NEAREST && filter != TEXQ_FILTER_BILINEAR &&
        filter != TEXQ_FILTER_BICUBIC) {
        check(texq_texture_build_mips(frame.input, nullptr));
    }
}

// A picture that has no area, or that lies out of all reach, leaves the frame transparent.
inline void warp_or_clear(const Frame &frame, const double *matrix) {
    const texq_image destination = frame.output.image();
    const texq_status status =
        matrix == nullptr ? TEXQ_ERROR_ARGUMENT
                          : texq_warp(frame.input, &frame.sampler, matrix, nullptr, &destination);
    if (status == TEXQ_ERROR_ARGUMENT || status == TEXQ_ERROR_LIMIT) {
        std::memset(frame.output.data(), 0, frame.output.size());
    } else {
        check(status);
    }
}

} // namespace texq::frei0r
