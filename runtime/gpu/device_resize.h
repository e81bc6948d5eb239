#pragma once

#include "runtime/gpu/gpu.h"
#include "runtime/resize/axis_taps.h"

namespace texq {

// `call` and `buffers` describe the source's texels on the device, and the output.
void launch_resize(Context &context, const AddressedImage &source, const Scaling &scaling,
                   const Image &destination, const DeviceCall &call, const DeviceBuffers &buffers);

void resize_on_device(Context &context, const AddressedImage &source, const Scaling &scaling,
                      const Image &destination);

} // namespace texq
