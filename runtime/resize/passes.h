// A resize's pass down and its pass across, on a CPU. They go a tile of pixels at a time, so that
// what lies between them stays in the cache.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/number_codec.h"
#include "runtime/resize/axis_taps.h"

namespace texq {

void filter_in_passes(Context &context, const AddressedImage &source, const Scaling &scaling,
                      const Image &destination);

} // namespace texq
