#pragma once

#include "image_file.h"

#include <iosfwd>

namespace texq {

ImageFile read_png(std::istream &in);

// Takes 8- or 16-bit texels.
void write_png(std::ostream &out, const Pixels &pixels, const Tags &tags);

// PNG has no way to write primaries that lie outside the visible triangle, as ACES's do.
bool png_holds(const std::array<double, 8> &chromaticities);

} // namespace texq
