#pragma once

#include "context.h"
#include "image.h"

namespace texq {

// Copies `source` to `destination`, changing its format on the way if they differ.
void convert(Context &context, const Image &source, const Image &destination);

} // namespace texq
