// Channel values that are NaN or infinite.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// All but struct_size.
texq_nonfinite find_nonfinite(const Context &context, const Image &image);
void fix_nonfinite(const Context &context, const Image &image);

} // namespace texq
