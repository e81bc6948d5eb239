#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

void bleed(Context &context, const Image &image, const texq_bleed_options &options);

} // namespace texq
