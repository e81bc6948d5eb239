// Channel values that are NaN or infinite.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// Of whole blocks of packed halves or floats.
bool all_finite(const Kernels &kernels, TexelType type, const std::byte *values, int count);

// All but struct_size.
texq_nonfinite find_nonfinite(const Context &context, const Image &image);
void fix_nonfinite(const Context &context, const Image &image);

} // namespace texq
