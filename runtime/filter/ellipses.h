// Feeds the kernel that sums a sharp sample where it shrinks.
#pragma once

#include "runtime/filter/number_window.h"
#include "runtime/sample/footprints.h"

namespace texq {

// Four slots for each sample.
struct SharpSums {
    float *sums;
    float *totals;
    float *lower;
    float *upper;
};

// The sums and the bounds are those of squares on level 0, which magnified samples keep.
void add_ellipses(const Sampler &sampler, const Samples &samples, NumberWindow &window,
                  const SharpSums &sums);

// Whether every tap of every sample is the border colour.
bool sees_only_border(const Sampler &sampler, const Samples &samples);

} // namespace texq
