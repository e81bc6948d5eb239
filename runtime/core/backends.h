// Which back ends this build has and this machine can run.
#pragma once

#include "runtime/core/gpu_backend.h"
#include "runtime/core/kernels.h"

namespace texq {

struct Context;

struct Backend {
    const char *name;
    bool (*runs_here)();
    const Kernels *kernels = nullptr; // for a CPU
    // For a GPU. It refuses, naming the back end, if there is no driver or no suitable device.
    std::unique_ptr<GpuBackend> (*open)(Context &, const texq_context_options &) = nullptr;
};

// From gpu/gpu_backends.cpp, or from no_gpus.cpp in a library that has none.
std::span<const Backend> gpu_backends();

// The CPU's, fastest first, and then the GPUs'; null past the last.
const Backend *usable_backend(int index);

// Null or "auto" gives the fastest on the CPU. A GPU's may yet fail to open.
const Backend &choose_backend(const char *name);

// A CPU back end's, with the permutes that this processor can run.
Kernels kernels_of(const Backend &backend);

} // namespace texq
