// From `warp`'s flags to a matrix and the size of its output.
#pragma once

#include "cli/job/options.h"
#include "common/matrix3.h"

namespace texq::cli {

struct Placement {
    Size size;
    Matrix matrix{1, 0, 0, 0, 1, 0, 0, 0, 1};
    int direction = TEXQ_SOURCE_TO_DESTINATION;
    bool fills_frame = false; // so that nothing of the border should show at its edges
};

Placement place(const Options &options, const Size &source);

bool is_convex(const std::vector<double> &corners);

// Of a page with these corners, once it is flat.
Size flattened_size(const std::vector<double> &corners);

} // namespace texq::cli
