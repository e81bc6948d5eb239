// Device memory for the programs here that time a GPU. The C ABI has no way to allocate it.
#pragma once

#include "io/shared/library.h"
#include "runtime/gpu/device.h"

namespace texq {

class ResidentPixels {
  public:
    // Starts as a copy of `pixels`.
    ResidentPixels(texq_context *context, const Pixels &pixels);

    [[nodiscard]] DeviceHandle handle() const { return memory_.handle(); }
    [[nodiscard]] texq_image image() const;
    [[nodiscard]] Pixels download() const;

  private:
    Device &device_;
    DeviceBlock memory_;
    texq_image shape_;
};

} // namespace texq
