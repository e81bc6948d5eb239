#include "runtime/gpu/device.h"
#include "runtime/gpu/opencl_driver.h"

#include <bit>
#include <map>
#include <vector>

namespace texq {

namespace {

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

template <typename Value> Value ask(cl_device_id device, cl_device_info what) {
    Value value{};
    TEXQ_CL(clGetDeviceInfo)(device, what, sizeof value, &value, nullptr);
    return value;
}

bool has_exact_arithmetic(cl_device_id device) {
    constexpr cl_device_fp_config needed = CL_FP_DENORM | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    return (ask<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) & needed) == needed &&
           ask<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
}

// The first suitable GPU, or else the first suitable device of any kind.
cl_device_id choose_device() {
    constexpr cl_uint most = 16;
    std::array<cl_platform_id, most> platforms{};
    cl_uint platform_count = 0;
    TEXQ_CL(clGetPlatformIDs)(most, platforms.data(), &platform_count);
    for (const cl_device_type kind :
         std::array<cl_device_type, 2>{CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL}) {
        for (cl_platform_id platform : std::span(platforms).first(std::min(platform_count, most))) {
            std::array<cl_device_id, most> devices{};
            TEXQ_CL(clGetDeviceIDs)(platform, kind, most, devices.data(), nullptr);
            for (cl_device_id device : devices) {
                if (device != nullptr && has_exact_arithmetic(device)) {
                    return device;
                }
            }
        }
    }
    opencl_driver().unusable(platform_count == 0
                                 ? "no OpenCL platform is installed"
                                 : "no device has doubles, denormals and exact division");
}

cl_mem as_memory(DeviceHandle handle) {
    return std::bit_cast<cl_mem>(handle);
}

class OpenClDevice final : public Device {
  public:
    explicit OpenClDevice(const texq_context_options &options) {
        if (auto *const queue = static_cast<cl_command_queue>(options.device_queue)) {
            share(queue);
            return;
        }
        if (options.device_context != nullptr) {
            refuse(TEXQ_ERROR_ARGUMENT,
                   "opencl takes its context from device_queue, which is null");
        }
        device_ = choose_device();
        context_.reset(make_opencl("making a context", TEXQ_CL(clCreateContext), nullptr, 1U,
                                   &device_, nullptr, nullptr));
        queue_.reset(make_opencl("making a queue", TEXQ_CL(clCreateCommandQueue), context_.get(),
                                 device_, cl_command_queue_properties{}));
    }

    [[nodiscard]] std::string name() const override {
        return ask<std::array<char, 1024>>(device_, CL_DEVICE_NAME).data();
    }
    [[nodiscard]] bool has_pointers() const override { return false; }

    DeviceHandle allocate(std::size_t bytes) override {
        return std::bit_cast<DeviceHandle>(
            make_opencl("allocating", TEXQ_CL(clCreateBuffer), context_.get(),
                        cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr));
    }

    void release(DeviceHandle memory) noexcept override { release_memory_(as_memory(memory)); }

    void upload(const void *from, DeviceHandle to, std::size_t offset, std::size_t bytes) override {
        check_opencl(TEXQ_CL(clEnqueueWriteBuffer)(queue_.get(), as_memory(to), CL_TRUE, offset,
                                                   bytes, from, 0, nullptr, nullptr),
                     "uploading");
    }

    void download(DeviceHandle from, std::size_t offset, void *to, std::size_t bytes) override {
        check_opencl(TEXQ_CL(clEnqueueReadBuffer)(queue_.get(), as_memory(from), CL_TRUE, offset,
                                                  bytes, to, 0, nullptr, nullptr),
                     "downloading");
    }

    void copy(DeviceHandle from, DeviceHandle to, std::size_t bytes) override {
        check_opencl(TEXQ_CL(clEnqueueCopyBuffer)(queue_.get(), as_memory(from), as_memory(to), 0,
                                                  0, bytes, 0, nullptr, nullptr),
                     "copying");
    }

    void launch(const Launch &launch) override {
        cl_kernel kernel = compiled(launch);
        auto set = [&, index = 0U](std::size_t bytes, const void *value) mutable {
            check_opencl(TEXQ_CL(clSetKernelArg)(kernel, index++, bytes, value),
                         "passing an argument");
        };
        for (const auto &[value, bytes] : launch.arguments) {
            set(bytes, value);
        }
        // Halide's kernels always end with their shared memory.
        set(std::max(launch.shared_bytes, 1), nullptr);
        std::array<std::size_t, 3> all{};
        std::array<std::size_t, 3> group{};
        for (int axis = 0; axis < 3; ++axis) {
            group[axis] = launch.threads[axis];
            all[axis] = group[axis] * launch.blocks[axis];
        }
        check_opencl(TEXQ_CL(clEnqueueNDRangeKernel)(queue_.get(), kernel, 3, nullptr, all.data(),
                                                     group.data(), 0, nullptr, nullptr),
                     "launching a kernel");
    }

    void finish() override { check_opencl(TEXQ_CL(clFinish)(queue_.get()), "waiting"); }

  private:
    void share(cl_command_queue queue) {
        const auto read = [&]<typename Value>(cl_command_queue_info what, Value &value) {
            check_opencl(TEXQ_CL(clGetCommandQueueInfo)(queue, what, sizeof(Value),
                                                        static_cast<void *>(&value), nullptr),
                         "reading device_queue");
        };
        cl_context context = nullptr;
        cl_command_queue_properties properties = 0;
        read(CL_QUEUE_CONTEXT, context);
        read(CL_QUEUE_DEVICE, device_);
        read(CL_QUEUE_PROPERTIES, properties);
        if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
            refuse(TEXQ_ERROR_ARGUMENT, "device_queue runs out of order");
        }
        if (!has_exact_arithmetic(device_)) {
            opencl_driver().unusable(name(), " lacks doubles, denormals or exact division");
        }
        TEXQ_CL(clRetainContext)(context);
        context_.reset(context);
        TEXQ_CL(clRetainCommandQueue)(queue);
        queue_.reset(queue);
    }

    void build(cl_program program) const {
        const cl_int status = TEXQ_CL(clBuildProgram)(
            program, 1, &device_, "-w -cl-fp32-correctly-rounded-divide-sqrt", nullptr, nullptr);
        if (status == CL_BUILD_PROGRAM_FAILURE) {
            const auto ask_for_log = TEXQ_CL(clGetProgramBuildInfo);
            std::size_t bytes = 0;
            ask_for_log(program, device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &bytes);
            std::vector<char> log(bytes + 1);
            ask_for_log(program, device_, CL_PROGRAM_BUILD_LOG, bytes, log.data(), nullptr);
            refuse(TEXQ_ERROR_DEVICE, "OpenCL could not compile a kernel: ", log.data());
        }
        check_opencl(status, "compiling a kernel");
    }

    cl_kernel compiled(const Launch &launch) {
        const auto known = kernels_.find(launch.source.data());
        if (known != kernels_.end()) {
            return known->second.get();
        }
        // Halide allows fusing, whatever its target says.
        std::string text(launch.source);
        constexpr std::string_view fusing = "FP_CONTRACT ON";
        if (const std::size_t at = text.find(fusing); at != std::string::npos) {
            text.replace(at, fusing.size(), "FP_CONTRACT OFF");
        }
        const char *start = text.c_str();
        const Owned<cl_program> program(make_opencl("loading a kernel",
                                                    TEXQ_CL(clCreateProgramWithSource),
                                                    context_.get(), 1U, &start, nullptr),
                                        TEXQ_CL(clReleaseProgram));
        build(program.get());
        Owned<cl_kernel> kernel(
            make_opencl("loading a kernel", TEXQ_CL(clCreateKernel), program.get(), launch.entry),
            TEXQ_CL(clReleaseKernel));
        return kernels_.emplace(launch.source.data(), std::move(kernel)).first->second.get();
    }

    cl_int (*release_memory_)(cl_mem) = TEXQ_CL(clReleaseMemObject);
    cl_device_id device_ = nullptr;
    Owned<cl_context> context_{nullptr, TEXQ_CL(clReleaseContext)};
    Owned<cl_command_queue> queue_{nullptr, TEXQ_CL(clReleaseCommandQueue)};
    std::map<const char *, Owned<cl_kernel>> kernels_; // a source has one
};

} // namespace

std::unique_ptr<Device> open_opencl(const texq_context_options &options) {
    return std::make_unique<OpenClDevice>(options);
}

} // namespace texq
