#include "backends.h"

#include "error.h"
#include "float_control.h"

#include <string>

namespace texq {

namespace {

#ifdef __x86_64__
[[maybe_unused]] bool has_avx2() {
    __builtin_cpu_init(); // a host may call in before constructors have run
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("f16c") && __builtin_cpu_supports("bmi2");
}

[[maybe_unused]] bool has_avx512() {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
}
#endif

[[maybe_unused]] bool always() {
    return true;
}

constexpr std::array compiled{
#ifdef TEXQ_WITH_avx512
    Backend{"avx512", &avx512_kernels, has_avx512},
#endif
#ifdef TEXQ_WITH_avx2
    Backend{"avx2", &avx2_kernels, has_avx2},
#endif
#ifdef TEXQ_WITH_portable
    Backend{"portable", &portable_kernels, always},
#endif
#ifdef TEXQ_WITH_neon
    Backend{"neon", &neon_kernels, always},
#endif
#ifdef TEXQ_WITH_wasm
    Backend{"wasm", &wasm_kernels, always},
#endif
#ifdef TEXQ_WITH_cuda
    Backend{.name = "cuda", .device_kernels = &cuda_kernels, .open = open_cuda},
#endif
#ifdef TEXQ_WITH_opencl
    Backend{.name = "opencl", .device_kernels = &opencl_kernels, .open = open_opencl},
#endif
};

bool is_usable(const Backend &backend) {
    if (backend.open == nullptr) {
        return backend.runs_here();
    }
    try {
        const ScopedFloatControl for_the_drivers_threads(float_control::usual);
        return backend.open({}) != nullptr;
    } catch (const std::exception &) {
        return false;
    }
}

} // namespace

const Backend *usable_backend(int index) {
    for (const Backend &backend : compiled) {
        if (is_usable(backend) && index-- == 0) {
            return &backend;
        }
    }
    return nullptr;
}

const Backend &choose_backend(const char *name) {
    const std::string wanted = name == nullptr ? "auto" : name;
    for (const Backend &backend : compiled) {
        const bool on_cpu = backend.open == nullptr;
        if (on_cpu ? (wanted == "auto" || wanted == backend.name) && backend.runs_here()
                   : wanted == backend.name) {
            return backend;
        }
    }
    std::string usable;
    for (int index = 0; const Backend *backend = usable_backend(index); ++index) {
        usable += (index == 0 ? "" : ", ") + std::string(backend->name);
    }
    refuse(TEXQ_ERROR_UNSUPPORTED, "back end '", wanted,
           "' is not usable here; these are: ", usable.empty() ? "none" : usable);
}

} // namespace texq
