#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// Copies `source` to `destination`, changing its format on the way if they differ.
void convert(Context &context, const Image &source, const Image &destination);

// The same for up to span_samples packed texels, whose formats differ.
void convert_span(const Kernels &kernels, const Format &from, const std::byte *source,
                  const Format &to, std::byte *destination, int count);

} // namespace texq
