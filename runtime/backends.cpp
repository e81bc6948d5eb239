#include "backends.h"

#include "error.h"

#include <string>

namespace texq {

namespace {

[[maybe_unused]] bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("f16c") && __builtin_cpu_supports("bmi2");
}

[[maybe_unused]] bool has_avx512() {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
}

constexpr std::array compiled{
#ifdef TEXQ_WITH_avx512
    Backend{"avx512", &avx512_kernels, has_avx512},
#endif
#ifdef TEXQ_WITH_avx2
    Backend{"avx2", &avx2_kernels, has_avx2},
#endif
#ifdef TEXQ_WITH_portable
    Backend{"portable", &portable_kernels, [] { return true; }},
#endif
};

} // namespace

const Backend *usable_backend(int index) {
    __builtin_cpu_init(); // a host may call in before constructors have run
    for (const Backend &backend : compiled) {
        if (backend.runs_here() && index-- == 0) {
            return &backend;
        }
    }
    return nullptr;
}

const Backend &choose_backend(const char *name) {
    const std::string wanted = name == nullptr ? "auto" : name;
    std::string usable;
    for (int index = 0; const Backend *backend = usable_backend(index); ++index) {
        if (wanted == "auto" || wanted == backend->name) {
            return *backend;
        }
        usable += (index == 0 ? "" : ", ") + std::string(backend->name);
    }
    refuse(TEXQ_ERROR_UNSUPPORTED, "back end '", wanted,
           "' is not usable here; these are: ", usable.empty() ? "none" : usable);
}

} // namespace texq
