// Takes the place of Halide's GPU runtime, which is global to a process, aborts on some errors and
// does not let us ask for exact arithmetic. The build points generated code at these functions.
#include "runtime/gpu/device_kernels.h"

#include <HalideRuntime.h>

#include <bit>
#include <exception>
#include <vector>

namespace texq {

namespace {

struct Running {
    Device &device;
    std::string_view source = {};
    std::exception_ptr failure = {}; // cannot be thrown through generated code
};

} // namespace

void run_kernel(Device &device, DeviceKernels::Kernel *kernel, DeviceCall call,
                const DeviceBuffers &buffers) {
    Running running{device};
    void *user_context = &running;
    auto integers =
        std::bit_cast<std::array<std::int32_t, sizeof call.arguments / 4>>(call.arguments);
    std::vector<void *> arguments{static_cast<void *>(&user_context)};
    const auto pass = [&](auto &array) {
        for (auto &item : array) {
            arguments.push_back(&item);
        }
    };
    pass(integers);
    pass(call.terms);
    pass(call.scales);
    pass(call.affine_map);

    const auto handles = std::bit_cast<std::array<DeviceHandle, sizeof buffers / 8>>(buffers);
    halide_dimension_t flat{0, 1, 1};
    std::array<halide_buffer_t, handles.size()> described{};
    for (std::size_t index = 0; index < handles.size(); ++index) {
        // A driver wants real memory even for an argument that is not read.
        described[index].device = handles[index] == 0 ? buffers.texels : handles[index];
        described[index].dim = &flat;
    }
    pass(described);
    kernel(arguments.data());
    if (running.failure) {
        std::rethrow_exception(running.failure);
    }
}

extern "C" {

int texqd_initialize_kernels(void *running, void ** /*state*/, const char *source, int bytes) {
    static_cast<Running *>(running)->source = {source, static_cast<std::size_t>(bytes)};
    return 0;
}

int texqd_run(void *user_context, void * /*state*/, const char *entry, int blocks_x, int blocks_y,
              int blocks_z, int threads_x, int threads_y, int threads_z, int shared_bytes,
              const std::size_t *sizes, void *const *values, const std::int8_t *is_buffer) {
    Running &running = *static_cast<Running *>(user_context);
    try {
        std::vector<Launch::Argument> arguments;
        for (int index = 0; sizes[index] != 0; ++index) {
            const void *const value = is_buffer[index] == 0
                                          ? values[index]
                                          : &static_cast<halide_buffer_t *>(values[index])->device;
            arguments.push_back({value, sizes[index]});
        }
        running.device.launch({running.source,
                               entry,
                               {blocks_x, blocks_y, blocks_z},
                               {threads_x, threads_y, threads_z},
                               shared_bytes,
                               arguments});
    } catch (const std::exception &) {
        running.failure = std::current_exception();
    }
    return 0;
}

// Memory is on the device already, and the Device owns what it compiled.
int texqd_copy_to_device(void * /*running*/, halide_buffer_t * /*buffer*/, const void * /*api*/) {
    return 0;
}
const void *texqd_device_interface() {
    return nullptr;
}
void texqd_finalize_kernels(void * /*running*/, void * /*state*/) {}
}

} // namespace texq
