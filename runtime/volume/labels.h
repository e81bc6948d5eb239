#pragma once

#include "runtime/volume/resampling.h"

namespace texq {

// Each voxel gets the label with the most weight, among the taps of so many probes along each axis.
void resample_labels(Context &context, const Resampling &job, const Indices &counts,
                     const Volume &destination);

} // namespace texq
