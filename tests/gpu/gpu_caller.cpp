#include "tests/gpu/gpu_caller.h"

#include "runtime/gpu/cuda_driver.h"
#include "runtime/gpu/opencl_driver.h"

#include <vector>

namespace texq::test {

namespace {

class OpenClCaller final : public GpuCaller {
  public:
    OpenClCaller() {
        cl_platform_id platform = nullptr;
        cl_device_id device = nullptr;
        TEXQ_CL(clGetPlatformIDs)(1, &platform, nullptr);
        TEXQ_CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
        context_ = keep(make_opencl("making a context", TEXQ_CL(clCreateContext), nullptr, 1U,
                                    &device, nullptr, nullptr),
                        TEXQ_CL(clReleaseContext));
        queue_ = keep(make_opencl("making a queue", TEXQ_CL(clCreateCommandQueue), context_, device,
                                  cl_command_queue_properties{}),
                      TEXQ_CL(clReleaseCommandQueue));
    }

    void lend(texq_context_options &options) const override { options.device_queue = queue_; }

    void *upload(const Pixels &pixels) override {
        return keep(make_opencl("allocating", TEXQ_CL(clCreateBuffer), context_,
                                cl_mem_flags{CL_MEM_COPY_HOST_PTR}, pixels.size(), pixels.data()),
                    TEXQ_CL(clReleaseMemObject));
    }

    void download(void *memory, const Pixels &pixels) override {
        check_opencl(TEXQ_CL(clEnqueueReadBuffer)(queue_, static_cast<cl_mem>(memory), CL_TRUE, 0,
                                                  pixels.size(), pixels.data(), 0, nullptr,
                                                  nullptr),
                     "downloading");
    }

  private:
    template <typename Object> Object *keep(Object *object, cl_int (*release)(Object *)) {
        kept_.emplace_back(object, release);
        return object;
    }

    std::vector<std::shared_ptr<void>> kept_;
    cl_context context_;
    cl_command_queue queue_;
};

class CudaCaller final : public GpuCaller {
  public:
    CudaCaller() {
        constexpr unsigned apart_from_the_default_stream = 1;
        void *context = nullptr;
        call_cuda("cuCtxCreate_v2", &context, 0U, 0);
        context_.reset(context, [](void *made) { try_cuda("cuCtxDestroy_v2", made); });
        call_cuda("cuStreamCreate", &stream_, apart_from_the_default_stream);
    }

    void lend(texq_context_options &options) const override {
        options.device_context = context_.get();
        options.device_queue = stream_;
    }

    void *upload(const Pixels &pixels) override {
        void *memory = nullptr;
        call_cuda("cuMemAlloc_v2", &memory, pixels.size());
        call_cuda("cuMemcpyHtoDAsync_v2", memory, pixels.data(), pixels.size(), stream_);
        call_cuda("cuStreamSynchronize", stream_);
        return memory;
    }

    void download(void *memory, const Pixels &pixels) override {
        call_cuda("cuMemcpyDtoHAsync_v2", pixels.data(), memory, pixels.size(), stream_);
        call_cuda("cuStreamSynchronize", stream_);
    }

  private:
    std::shared_ptr<void> context_;
    void *stream_ = nullptr;
};

} // namespace

std::unique_ptr<GpuCaller> gpu_caller(std::string_view backend) {
    if (backend == "cuda") {
        return std::make_unique<CudaCaller>();
    }
    return std::make_unique<OpenClCaller>();
}

} // namespace texq::test
