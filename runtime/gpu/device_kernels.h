// One GPU back end's kernels. generators/manifest.cmake fills the table.
#pragma once

#include "common/device_call.h"
#include "runtime/gpu/device.h"

namespace texq {

struct DeviceKernels {
    using Kernel = int(void **arguments);
    using ByType = std::array<Kernel *, 4>;

    ByType batch;
    ByType warp;
    ByType remap;
    ByType stack;
    ByType batch_3d;
    // For the filters from sharp on.
    ByType wide_batch;
    ByType wide_warp;
    ByType wide_remap;
    ByType wide_stack;
    ByType find_apexes;
    // These two are kept under f32.
    ByType find_batch;
    ByType find_pixels;
    ByType resize_down;
    ByType resize_across;
    ByType copy;
    ByType reduce;
    ByType reduce_3d;
    ByType mend;
    ByType warp_words;
    ByType halve_levels;
};

extern const DeviceKernels opencl_kernels;
extern const DeviceKernels cuda_kernels;

// In the order of generators/gpu/device_generator.h.
struct DeviceBuffers {
    DeviceHandle texels = 0;
    DeviceHandle linear24 = 0;
    DeviceHandle codes = 0;
    DeviceHandle u = 0;
    DeviceHandle v = 0;
    DeviceHandle details = 0;
    DeviceHandle weights = 0;
    DeviceHandle output = 0;
};

void run_kernel(Device &device, DeviceKernels::Kernel *kernel, DeviceCall call,
                const DeviceBuffers &buffers);

} // namespace texq
