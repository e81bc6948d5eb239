#pragma once

#include "runtime/volume/resampling.h"

namespace texq {

// Puts the coefficients of the cubic spline through a job's source in its place. They lie in the
// block.
[[nodiscard]] Block use_coefficients(Context &context, Resampling &job);

} // namespace texq
