#include "runtime/core/context.h"

namespace texq {

Context::Context(const texq_context_options &options)
    : backend(choose_backend(options.backend)),
      kernels(kernels_of(backend.open == nullptr ? backend : choose_backend(nullptr))),
      allocator(options), threads(options), log{options.log, options.user} {
    if (backend.open != nullptr) {
        gpu = backend.open(*this, options);
    } else if (options.device_context != nullptr || options.device_queue != nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "device_context and device_queue need a GPU back end by name, not '", backend.name,
               "'");
    }
    if (log.write != nullptr) {
        const std::string device = gpu ? " on " + gpu->device_name() : "";
        log(TEXQ_LOG_INFO, ("using back end " + std::string(backend.name) + device).c_str());
    }
}

} // namespace texq
