// ST-maps.
#pragma once

#include "runtime/warp/draw.h"

namespace texq {

// It reads the map, which has at least two channels, in place.
Drawing map_drawing(const Locator &locator, const Image &map);

void remap(const Texture &texture, const texq_sampler &settings, Image map,
           const Image &destination);

// For a map that is to be written.
void check_float_map(const Image &map);

void fill_identity_map(Context &context, std::uint32_t flags, const Image &map);

} // namespace texq
