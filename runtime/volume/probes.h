// Antialiasing, which takes a mean of probes along each axis that shrinks.
#pragma once

#include "runtime/volume/resampling.h"

namespace texq {

// For each of the destination's axes. It refuses too many.
Indices probe_counts(const Resampling &job, const Indices &shape);

void resample_by_probes(Context &context, Resampling job, const Indices &counts,
                        const Volume &destination);

} // namespace texq
