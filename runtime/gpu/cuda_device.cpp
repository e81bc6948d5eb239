#include "runtime/gpu/cuda_driver.h"
#include "runtime/gpu/device.h"

#include <map>
#include <vector>

namespace texq {

namespace {

// Makes a context the thread's for a while, and then gives the caller's back.
class Current {
  public:
    explicit Current(void *context) { call_cuda("cuCtxPushCurrent_v2", context); }
    ~Current() { pop_(&popped_); }
    Current(const Current &) = delete;
    Current &operator=(const Current &) = delete;

  private:
    int (*pop_)(void **) = cuda_driver().find<int(void **)>("cuCtxPopCurrent_v2");
    void *popped_ = nullptr;
};

// For destructors, which can do nothing about a failure.
template <typename Body> void ignoring_failure(const Body &body) noexcept {
    try {
        body();
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch)
    }
}

class CudaDevice final : public Device {
  public:
    explicit CudaDevice(const texq_context_options &options)
        : context_(options.device_context), stream_(options.device_queue) {
        if (const int status = try_cuda("cuInit", 0U); status != 0) {
            cuda_driver().unusable(cuda_error_name(status));
        }
        if (context_ == nullptr) {
            call_cuda("cuCtxGetCurrent", &context_);
        }
        if (context_ == nullptr) {
            call_cuda("cuDeviceGet", &device_, 0);
        } else {
            call("cuCtxGetDevice", &device_);
        }
        constexpr int capability_major = 75;
        int major = 0;
        call_cuda("cuDeviceGetAttribute", &major, capability_major, device_);
        if (major < 8) {
            cuda_driver().unusable(name(), " is older than compute capability 8.0");
        }
        if (context_ == nullptr) {
            call_cuda("cuDevicePrimaryCtxRetain", &context_, device_);
            retained_ = true;
        }
    }

    ~CudaDevice() override {
        ignoring_failure([this] {
            finish();
            for (const auto &[source, kernel] : kernels_) {
                call("cuModuleUnload", kernel.module);
            }
        });
        if (retained_) {
            ignoring_failure([this] { call_cuda("cuDevicePrimaryCtxRelease_v2", device_); });
        }
    }
    CudaDevice(const CudaDevice &) = delete;
    CudaDevice &operator=(const CudaDevice &) = delete;

    [[nodiscard]] std::string name() const override {
        std::array<char, 256> text{};
        call_cuda("cuDeviceGetName", text.data(), static_cast<int>(text.size() - 1), device_);
        return text.data();
    }
    [[nodiscard]] bool has_pointers() const override { return true; }

    DeviceHandle allocate(std::size_t bytes) override {
        DeviceHandle memory = 0;
        call("cuMemAlloc_v2", &memory, bytes);
        return memory;
    }

    void release(DeviceHandle memory) noexcept override {
        ignoring_failure([&] {
            finish();
            call("cuMemFree_v2", memory);
        });
    }

    void upload(const void *from, DeviceHandle to, std::size_t offset, std::size_t bytes) override {
        call("cuMemcpyHtoDAsync_v2", to + offset, from, bytes, stream_);
        finish();
    }

    void download(DeviceHandle from, std::size_t offset, void *to, std::size_t bytes) override {
        call("cuMemcpyDtoHAsync_v2", to, from + offset, bytes, stream_);
        finish();
    }

    void copy(DeviceHandle from, DeviceHandle to, std::size_t bytes) override {
        call("cuMemcpyDtoDAsync_v2", to, from, bytes, stream_);
    }

    void launch(const Launch &launch) override {
        Kernel &kernel = kernels_[launch.source.data()];
        if (kernel.function == nullptr) {
            kernel.module = compile(std::string(launch.source));
            call("cuModuleGetFunction", &kernel.function, kernel.module, launch.entry);
        }
        std::vector<const void *> values;
        values.reserve(launch.arguments.size());
        for (const Launch::Argument &argument : launch.arguments) {
            values.push_back(argument.value);
        }
        call("cuLaunchKernel", kernel.function, launch.blocks[0], launch.blocks[1],
             launch.blocks[2], launch.threads[0], launch.threads[1], launch.threads[2],
             launch.shared_bytes, stream_, values.data(), static_cast<void **>(nullptr));
    }

    void finish() override { call("cuStreamSynchronize", stream_); }

  private:
    struct Kernel {
        void *module = nullptr;
        void *function = nullptr;
    };

    [[nodiscard]] void *compile(const std::string &ptx) const {
        constexpr int error_log = 5;
        constexpr int error_log_bytes = 6;
        std::array<char, 2048> log{};
        std::array options{error_log, error_log_bytes};
        std::array<std::uintptr_t, 2> values{handle_of(log.data()), log.size() - 1};
        void *module = nullptr;
        try {
            call("cuModuleLoadDataEx", &module, ptx.c_str(), static_cast<unsigned>(options.size()),
                 options.data(), values.data());
        } catch (const Refusal &failure) {
            refuse(failure.status(), failure.what(), log.front() == 0 ? "" : ": ", log.data());
        }
        return module;
    }

    template <typename... Arguments> void call(const char *function, Arguments... arguments) const {
        const Current current(context_);
        call_cuda(function, arguments...);
    }

    void *context_;
    void *stream_;
    int device_ = 0;
    bool retained_ = false;
    std::map<const char *, Kernel> kernels_; // a source has one
};

} // namespace

std::unique_ptr<Device> open_cuda(const texq_context_options &options) {
    return std::make_unique<CudaDevice>(options);
}

} // namespace texq
