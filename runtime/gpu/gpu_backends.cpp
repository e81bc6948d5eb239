// The far side of the seam: the GPU back ends that this build has, and their calls.
#include "common/float_control.h"
#include "runtime/gpu/device_chain.h"
#include "runtime/gpu/device_resize.h"
#include "runtime/gpu/device_sampling.h"

#include <atomic>

namespace texq {

namespace {

class ContextGpu final : public Gpu {
  public:
    ContextGpu(Context &context, std::unique_ptr<Device> opened, const DeviceKernels &table,
               bool shares_queue)
        : Gpu(std::move(opened), table, shares_queue), context_(context) {}

    [[nodiscard]] std::string device_name() const override { return device->name(); }

    std::unique_ptr<ResidentChain> resident_chain(const Image &base, const Slicing &slices,
                                                  bool view) override {
        return std::make_unique<DeviceChain>(context_, base, slices, view);
    }
    void reduce(std::span<const Image> levels, const MipSettings &settings) override {
        reduce_on_device(context_, levels, settings);
    }
    void resize(const AddressedImage &source, const Scaling &scaling,
                const Image &destination) override {
        resize_on_device(context_, source, scaling, destination);
    }
    void sample(const Sampler &sampler, const texq_batch &batch,
                std::ptrdiff_t result_bytes) override {
        sample_on_device(sampler, batch, result_bytes);
    }
    void warp(const Sampler &sampler, const Warp &warp, const Image &destination) override {
        warp_on_device(sampler, warp, destination);
    }
    void remap(const Sampler &sampler, const Image &map, const Image &destination) override {
        remap_on_device(sampler, map, destination);
    }
    void reproject(const Sampler &sampler, const Reprojection &reprojection,
                   const Image &destination) override {
        reproject_on_device(sampler, reprojection, destination);
    }

  private:
    Context &context_;
};

template <auto OpenDevice> bool has_device() {
    // Listing asks once for each index, and opening a device is slow. A failure is tried again.
    static std::atomic<bool> known = false;
    try {
        const ScopedFloatControl for_the_drivers_threads(float_control::usual);
        known = known || OpenDevice({}) != nullptr;
        return true;
    } catch (const std::exception &) {
        return false;
    }
}

template <auto OpenDevice, const DeviceKernels *Table>
std::unique_ptr<GpuBackend> open_gpu(Context &context, const texq_context_options &options) {
    return std::make_unique<ContextGpu>(context, OpenDevice(options), *Table,
                                        options.device_queue != nullptr);
}

constexpr std::array compiled{
#ifdef TEXQ_WITH_cuda
    Backend{"cuda", has_device<open_cuda>, nullptr, open_gpu<open_cuda, &cuda_kernels>},
#endif
#ifdef TEXQ_WITH_opencl
    Backend{"opencl", has_device<open_opencl>, nullptr, open_gpu<open_opencl, &opencl_kernels>},
#endif
};

} // namespace

std::span<const Backend> gpu_backends() {
    return compiled;
}

} // namespace texq
