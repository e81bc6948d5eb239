// Calls that take an image's channels one at a time, as raw data.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

#include <optional>

namespace texq {

void copy_channel(Context &context, const std::optional<Image> &source, int from, double scale,
                  double offset, const Image &destination, int to);

texq_measures measure(const Context &context, const Image &image,
                      const std::optional<Image> &other);

} // namespace texq
