// Where a cube's faces lie in a flat picture, or in six files.
#pragma once

#include "cli/job/job.h"
#include "io/shared/names.h"

namespace texq::cli {

// Beside the TEXQ_CUBE_LAYOUT_*.
constexpr int layout_of_files = -1;
Names layout_names();
// With that of an EXR cube which has lost its attribute.
Names input_layout_names();

inline bool is_cube(int projection) {
    return projection == TEXQ_PROJECTION_CUBE || projection == TEXQ_PROJECTION_EAC;
}

// The layout that has that shape, if none is `given`. A refusal names the file.
int layout_in(Job &job, const Pixels &picture, int projection, std::optional<int> given);
// An EAC's 3x2 is that of 360 video.
int layout_for(int projection, int layout);
Size size_in_layout(int layout, int side);

Pixels arranged(const Job &job, const Pixels &cube, int from, int to);

} // namespace texq::cli
