#include "check/texture_unit.h"
#include "runtime/gpu/cuda_driver.h"

namespace texq {

namespace {

constexpr std::string_view ptx =
#include "texture_unit_ptx.inc"
    ;

// These have the layouts of the driver's CUDA_ARRAY_DESCRIPTOR, CUDA_MEMCPY2D, CUDA_RESOURCE_DESC
// and CUDA_TEXTURE_DESC.
struct ArrayShape {
    std::size_t width;
    std::size_t height;
    int unsigned_bytes = 1;
    unsigned channels = 4;
};

struct CopyEnd {
    std::size_t x = 0;
    std::size_t y = 0;
    enum : int { in_host = 1, in_array = 3 } kind;
    const void *host = nullptr;
    DeviceHandle device = 0;
    void *array = nullptr;
    std::size_t pitch = 0;
};

struct Copy {
    CopyEnd from;
    CopyEnd to;
    std::size_t row_bytes;
    std::size_t rows;
};

struct Resource {
    int of_array = 0;
    void *array;
    std::array<int, 32> rest{};
};

struct Sampling {
    std::array<int, 3> wrap{};
    int linear = 1;
    unsigned normalised = 2;
    std::array<int, 21> rest{};
};

} // namespace

TextureUnit cuda_texture_unit(DeviceHandle memory, const Pixels &texels) {
    constexpr int its_context = 1;
    void *context = nullptr;
    call_cuda("cuPointerGetAttribute", static_cast<void *>(&context), its_context, memory);
    call_cuda("cuCtxSetCurrent", context);

    const auto rows = static_cast<std::size_t>(texels.height);
    const ArrayShape shape{static_cast<std::size_t>(texels.width), rows};
    void *array = nullptr;
    call_cuda("cuArrayCreate_v2", &array, &shape);
    const Copy copy{{.kind = CopyEnd::in_host, .host = texels.data(), .pitch = texels.row_bytes()},
                    {.kind = CopyEnd::in_array, .array = array},
                    texels.row_bytes(),
                    rows};
    call_cuda("cuMemcpy2D_v2", &copy);
    const Resource resource{.array = array};
    const Sampling sampling;
    DeviceHandle texture = 0;
    call_cuda("cuTexObjectCreate", &texture, &resource, &sampling, static_cast<void *>(nullptr));
    return {ptx, {new DeviceHandle(texture), [array](const DeviceHandle *handle) {
                      try_cuda("cuTexObjectDestroy", *handle);
                      try_cuda("cuArrayDestroy", array);
                      try_cuda("cuCtxSetCurrent", static_cast<void *>(nullptr));
                      delete handle;
                  }}};
}

} // namespace texq
