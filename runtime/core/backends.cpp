#include "runtime/core/backends.h"

#include "runtime/core/error.h"
#include "runtime/core/system.h"

#include <string>

namespace texq {

namespace {

[[maybe_unused]] bool always() {
    return true;
}

constexpr std::array cpu_backends{
#ifdef TEXQ_WITH_avx512
    Backend{"avx512", [] { return system::x86_features().avx512; }, &avx512_kernels},
#endif
#ifdef TEXQ_WITH_avx2
    Backend{"avx2", [] { return system::x86_features().avx2; }, &avx2_kernels},
#endif
#ifdef TEXQ_WITH_portable
    Backend{"portable", always, &portable_kernels},
#endif
#ifdef TEXQ_WITH_neon
    Backend{"neon", always, &neon_kernels},
#endif
#ifdef TEXQ_WITH_wasm
    Backend{"wasm", always, &wasm_kernels},
#endif
};

// The first that is wanted, with the CPU's before the GPUs'; or null.
template <typename Wanted> const Backend *find_backend(const Wanted &is_wanted) {
    for (const auto group : {std::span<const Backend>(cpu_backends), gpu_backends()}) {
        for (const Backend &backend : group) {
            if (is_wanted(backend)) {
                return &backend;
            }
        }
    }
    return nullptr;
}

} // namespace

Kernels kernels_of(const Backend &backend) {
    Kernels kernels = *backend.kernels;
#ifdef TEXQ_WITH_avx512
    if (backend.kernels == &avx512_kernels) {
        kernels.permutes =
            system::x86_features().avx512_vbmi ? avx512_vbmi_permutes : avx512_permutes;
    }
#endif
    return kernels;
}

const Backend *usable_backend(int index) {
    return find_backend(
        [&](const Backend &backend) { return backend.runs_here() && index-- == 0; });
}

const Backend &choose_backend(const char *name) {
    const std::string wanted = name == nullptr ? "auto" : name;
    const auto is_named = [&](const Backend &backend) { return wanted == backend.name; };
    const Backend *const chosen = find_backend([&](const Backend &backend) {
        return backend.open == nullptr
                   ? (wanted == "auto" || is_named(backend)) && backend.runs_here()
                   : is_named(backend);
    });
    if (chosen != nullptr) {
        return *chosen;
    }
    std::string usable;
    for (int index = 0; const Backend *backend = usable_backend(index); ++index) {
        usable += (index == 0 ? "" : ", ") + std::string(backend->name);
    }
    refuse(TEXQ_ERROR_UNSUPPORTED, "back end '", wanted, "' is not usable here",
           wanted == "auto" || find_backend(is_named) ? ""
                                                      : ", as this build has none of that name",
           "; these are: ", usable.empty() ? "none" : usable);
}

} // namespace texq
