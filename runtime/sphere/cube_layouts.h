#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// The layouts are TEXQ_CUBE_LAYOUT_*.
void arrange_cube(Context &context, const Image &source, int from, const Image &destination,
                  int to);

} // namespace texq
