// The peer of the GPU's rot row: a plain kernel that samples through the hardware's texture unit.
#pragma once

#include "io/shared/library.h"
#include "runtime/gpu/device.h"

namespace texq {

// The kernel takes the texture, RGBA8 output, its width, and six floats from a pixel's column and
// row to normalised coordinates. It has a thread for each pixel.
struct TextureUnit {
    std::string_view source;
    std::shared_ptr<DeviceHandle> texture;
};

// Bilinear, with wrap, for RGBA8. `memory` is any of the device's, which leads to its context.
TextureUnit cuda_texture_unit(DeviceHandle memory, const Pixels &texels);
TextureUnit opencl_texture_unit(DeviceHandle memory, const Pixels &texels);

} // namespace texq
