#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// Refuses images that differ in size or in channels.
void check_conversion(const Image &source, const Image &destination);
// Copies `source` to `destination`, changing its format on the way if they differ.
void convert(Context &context, const Image &source, const Image &destination);

// Texels that lie `stride` bytes apart.
struct Strided {
    Format format;
    std::byte *first;
    std::ptrdiff_t stride;
};

// The same for up to span_samples texels, whose formats differ.
void convert_span(const Kernels &kernels, const Strided &source, const Strided &destination,
                  int count);

} // namespace texq
