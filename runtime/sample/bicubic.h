#pragma once

#include "runtime/sample/reach.h"

namespace texq {

// From bilinear positions on level 0. With `details`, it writes only the samples that they make
// bicubic.
void filter_bicubic(const Sampler &sampler, const Positions &centres, const std::int32_t *details,
                    std::byte *results);

} // namespace texq
