// An ST-map as a mapping.
#pragma once

#include "runtime/warp/draw.h"

namespace texq {

// It reads the map, which has at least two channels, in place.
Drawing map_drawing(const Locator &locator, const Image &map);

} // namespace texq
