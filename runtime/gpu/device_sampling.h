// Batches, warps and remaps on a GPU. The callers have checked all that a CPU would.
#pragma once

#include "matrix.h"
#include "tiles.h"

namespace texq {

// `batch` has no stride of 0.
void sample_on_device(const Sampler &sampler, const texq_batch &batch, std::ptrdiff_t result_bytes);

// `simple` is the filter, if every pixel is known to be one such probe on level 0.
void warp_on_device(const Sampler &sampler, std::optional<TexelFilter> simple,
                    const Matrix &to_source, Corner origin, const Image &destination);

void remap_on_device(const Sampler &sampler, const Image &map, const Image &destination);

} // namespace texq
