// A picture in one projection as a mapping to a texture in another.
#pragma once

#include "runtime/warp/draw.h"

namespace texq {

struct Reprojection {
    // The locator looks up directions.
    Reprojection(const Locator &locator, const Arrangement &source,
                 const texq_reproject_options &options, Size destination);

    void draw(Sampler &sampler, const Image &destination) const;
    [[nodiscard]] Drawing drawing(const Locator &locator, Size destination) const;

    FrameTerms frame;
    LookupTerms lookup;
};

void reproject(const Texture &texture, const texq_sampler &settings,
               const texq_reproject_options &options, const Image &destination);

} // namespace texq
