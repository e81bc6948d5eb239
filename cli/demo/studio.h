// Short ways for the demos to call the library.
#pragma once

#include "cli/demo/sheet.h"
#include "cli/job/options.h"

namespace texq::cli {

constexpr Size panel_size{360, 216};

texq_sampler sampler_of(int filter, int address);

// `to_source` takes a pixel's position to a texel's.
Pixels warped(texq_context *context, const Pixels &source, const texq_sampler &sampler,
              const corpus::Matrix &to_source, const Size &size = panel_size);
Pixels stretched(texq_context *context, const Pixels &source, const texq_sampler &sampler,
                 const Size &size = panel_size);

// A panel of ground that the texture tiles, out to just below the horizon.
Pixels tiled_floor(texq_context *context, const Pixels &texture, int filter);

// As a viewer shows an 8-bit sRGB picture with straight alpha.
Pixels over(texq_context *context, const Pixels &picture, const Texel &backdrop);

} // namespace texq::cli
