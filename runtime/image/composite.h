#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// Lays `source` over `plate`, in place.
void composite(Context &context, const Image &source, const std::optional<Image> &mask,
               const Image &plate);

} // namespace texq
