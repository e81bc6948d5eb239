// Which back ends this build has and this machine can run.
#pragma once

#include "gpu/device_kernels.h"
#include "kernels.h"

namespace texq {

struct Backend {
    const char *name;
    // For a CPU.
    const Kernels *kernels = nullptr;
    bool (*runs_here)() = nullptr;
    // For a GPU.
    const DeviceKernels *device_kernels = nullptr;
    std::unique_ptr<Device> (*open)(const texq_context_options &) = nullptr;
};

// The CPU's, fastest first, and then the GPUs'; null past the last.
const Backend *usable_backend(int index);

// Null or "auto" gives the fastest on the CPU. A GPU's may yet fail to open.
const Backend &choose_backend(const char *name);

} // namespace texq
