// The corpus's jobs for 3D textures, volumes and colour tables, and their inputs.
#pragma once

#include "corpus/jobs.h"

namespace texq::corpus {

// Ordinary values, or with `worst` also extremes, denormals, infinities and NaNs. Opaque voxels are
// drawn from a few, as labels are.
Voxels random_voxels(Random &random, const Voxels::Shape &shape, int type, int opaque_bytes,
                     bool worst);
// Any types, interpolation, boundary and flags, with sides of up to `longest`.
Resample random_resample(Random &random, int longest);

// None takes more than a format from the `image`.
Pictures textures_3d(Engine &engine, const Pixels &image, Random &random);
Pictures volumes(Engine &engine, const Pixels &image, Random &random);
Pictures colour_tables(Engine &engine, const Pixels &image, Random &random);

} // namespace texq::corpus
