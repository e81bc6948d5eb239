#pragma once

#include "runtime/gpu/driver.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

// Calls an OpenCL function, which is looked up once.
#define TEXQ_CL(function)                                                                          \
    ([] {                                                                                          \
        static auto *const found = ::texq::opencl_driver().find<decltype(function)>(#function);    \
        return found;                                                                              \
    }())

namespace texq {

inline const Driver &opencl_driver() {
    static const Driver driver("opencl", system::opencl_driver_file);
    return driver;
}

inline void check_opencl(cl_int status, const char *doing) {
    if (status != CL_SUCCESS) {
        const bool memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                            status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE;
        refuse(memory ? TEXQ_ERROR_MEMORY : TEXQ_ERROR_DEVICE, "OpenCL error ", status, " while ",
               doing);
    }
}

// Calls a function that makes an object and has its status as the last argument.
template <typename Function, typename... Arguments>
auto make_opencl(const char *doing, Function *make, Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    auto *const made = make(arguments..., &status);
    check_opencl(status, doing);
    return made;
}

} // namespace texq
