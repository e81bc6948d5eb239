// A program that has a GPU's queue and memory of its own, and lends them to the library.
#pragma once

#include "io/shared/library.h"

#include <string_view>

namespace texq::test {

class GpuCaller {
  public:
    virtual ~GpuCaller() = default;

    // Fills in device_context and device_queue.
    virtual void lend(texq_context_options &options) const = 0;
    // The memory lasts as long as the caller does.
    virtual void *upload(const Pixels &pixels) = 0;
    // In the queue's order, with no other wait.
    virtual void download(void *memory, const Pixels &pixels) = 0;
};

std::unique_ptr<GpuCaller> gpu_caller(std::string_view backend);

} // namespace texq::test
