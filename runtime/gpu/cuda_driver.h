// CUDA's driver API, by name, so that building needs no toolkit. Objects are void pointers here.
#pragma once

#include "runtime/gpu/driver.h"

namespace texq {

inline const Driver &cuda_driver() {
    static const Driver driver("cuda", system::cuda_driver_file);
    return driver;
}

// The arguments must have exactly the types that the function declares.
template <typename... Arguments> int try_cuda(const char *function, Arguments... arguments) {
    return cuda_driver().find<int(Arguments...)>(function)(arguments...);
}

inline const char *cuda_error_name(int status) {
    const char *name = nullptr;
    try_cuda("cuGetErrorName", status, &name);
    return name == nullptr ? "an unknown error" : name;
}

template <typename... Arguments> void call_cuda(const char *function, Arguments... arguments) {
    constexpr int out_of_memory = 2;
    if (const int status = try_cuda(function, arguments...); status != 0) {
        refuse(status == out_of_memory ? TEXQ_ERROR_MEMORY : TEXQ_ERROR_DEVICE, function, " gave ",
               cuda_error_name(status));
    }
}

} // namespace texq
