// docs/volume-arithmetic.md, one texel or voxel at a time.
#pragma once

#include "tests/reference/reference.h"

namespace texq::reference {

// Each level has its slices from the top down.
Chain chain_in_depth(const Stack &stack);
void sample_in_depth(const Stack &stack, std::span<const Batch> batches);

void resample(const Resample &job);

Pixels grade(const texq_lut_tables &tables, int interpolation, const Pixels &image);

} // namespace texq::reference
