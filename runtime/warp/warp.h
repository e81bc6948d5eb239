#pragma once

#include "runtime/warp/matrix.h"
#include "runtime/warp/tiles.h"

namespace texq {

// A checked matrix and region, as a GPU takes them.
struct Warp {
    Matrix to_source;
    Projection terms;
    Corner origin;
    // The filter, if every pixel is known to be one such probe on level 0.
    std::optional<TexelFilter> simple;
};

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination);

} // namespace texq
