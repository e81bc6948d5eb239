#pragma once

#include "corpus/jobs.h"

namespace texq::corpus {

// Calls the library with the thread's rounding and flush-to-zero modes set to `float_modes`.
std::unique_ptr<Engine> library_engine(texq_context *context, unsigned float_modes);

} // namespace texq::corpus
