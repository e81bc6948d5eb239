// Batches, warps and remaps on a GPU.
#pragma once

#include "runtime/warp/reprojection.h"
#include "runtime/warp/warp.h"

namespace texq {

void sample_on_device(const Sampler &sampler, const texq_batch &batch, std::ptrdiff_t result_bytes);
void warp_on_device(const Sampler &sampler, const Warp &warp, const Image &destination);
void remap_on_device(const Sampler &sampler, const Image &map, const Image &destination);
void reproject_on_device(const Sampler &sampler, const Reprojection &reprojection,
                         const Image &destination);

} // namespace texq
