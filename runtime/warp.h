#pragma once

#include "texture.h"

namespace texq {

void warp(const Texture &texture, const texq_sampler &settings, const double *matrix,
          const texq_warp_options &options, const Image &destination);

} // namespace texq
