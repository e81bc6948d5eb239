#include "check/resident_pixels.h"

#include "runtime/gpu/gpu.h"

#include <bit>

namespace texq {

ResidentPixels::ResidentPixels(texq_context *context, const Pixels &pixels)
    : device_(*Gpu::of(*context).device), memory_(device_), shape_(pixels.image()) {
    device_.upload(pixels.data(), memory_.reserve(pixels.size()), 0, pixels.size());
}

texq_image ResidentPixels::image() const {
    texq_image described = shape_;
    described.memory = TEXQ_MEMORY_DEVICE;
    described.pixels = std::bit_cast<void *>(handle());
    return described;
}

Pixels ResidentPixels::download() const {
    Pixels pixels(shape_.width, shape_.height,
                  {shape_.type, shape_.channels, shape_.color, shape_.alpha});
    device_.download(handle(), 0, pixels.data(), pixels.size());
    return pixels;
}

} // namespace texq
