#pragma once

#include "runtime/core/context.h"
#include "runtime/image/window.h"
#include "runtime/resize/scaling.h"

namespace texq {

// Checks the call, and runs it on the context's back end.
void resize(Context &context, const Image &image, const PagedLevel &paged,
            const texq_resize_options &options, const Image &destination);

// A destination with no pixels is for a survey.
void resize_on_cpu(Context &context, const AddressedImage &source, const Scaling &scaling,
                   const Image &destination);

} // namespace texq
