#include "check/texture_unit.h"
#include "runtime/gpu/opencl_driver.h"

#include <bit>

namespace texq {

namespace {

constexpr std::string_view opencl_c = R"(
kernel void rot(read_only image2d_t texture, global uchar4 *output, int width, float a, float b,
                float c, float d, float e, float f, local int *unused) {
    const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const float2 at = (float2)(a * x + b * y + c, d * x + e * y + f);
    output[y * width + x] = convert_uchar4(read_imagef(texture, sampler, at) * 255.0f + 0.5f);
})";

} // namespace

TextureUnit opencl_texture_unit(DeviceHandle memory, const Pixels &texels) {
    cl_context context = nullptr;
    check_opencl(TEXQ_CL(clGetMemObjectInfo)(std::bit_cast<cl_mem>(memory), CL_MEM_CONTEXT,
                                             sizeof(cl_context), static_cast<void *>(&context),
                                             nullptr),
                 "finding the context");
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = texels.width;
    shape.image_height = texels.height;
    cl_mem image = make_opencl("making an image", TEXQ_CL(clCreateImage), context,
                               cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR}, &format,
                               &shape, texels.data());
    return {
        opencl_c,
        {new DeviceHandle(std::bit_cast<DeviceHandle>(image)), [image](const DeviceHandle *handle) {
             TEXQ_CL(clReleaseMemObject)(image);
             delete handle;
         }}};
}

} // namespace texq
