// A GPU behind one of its drivers: memory, and launches in order on one queue.
#pragma once

#include <texq/texq.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace texq {

// A CUdeviceptr or a cl_mem.
using DeviceHandle = std::uint64_t;

inline DeviceHandle handle_of(const void *callers) {
    return reinterpret_cast<std::uintptr_t>(callers);
}

struct Launch {
    struct Argument {
        const void *value; // for memory, a DeviceHandle
        std::size_t bytes;
    };

    std::string_view source; // PTX or OpenCL C, at an address that lasts
    const char *entry;
    std::array<int, 3> blocks;
    std::array<int, 3> threads;
    int shared_bytes;
    std::span<const Argument> arguments;
};

class Device {
  public:
    virtual ~Device() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    // Whether a handle is an address, so that memory may lie before it too.
    [[nodiscard]] virtual bool has_pointers() const = 0;

    virtual DeviceHandle allocate(std::size_t bytes) = 0;
    virtual void release(DeviceHandle memory) noexcept = 0;
    // These two wait until they are done.
    virtual void upload(const void *from, DeviceHandle to, std::size_t offset,
                        std::size_t bytes) = 0;
    virtual void download(DeviceHandle from, std::size_t offset, void *to, std::size_t bytes) = 0;
    virtual void copy(DeviceHandle from, DeviceHandle to, std::size_t bytes) = 0;
    virtual void launch(const Launch &launch) = 0;
    virtual void finish() = 0;
};

// Each refuses, naming its back end, if there is no driver or no suitable device.
std::unique_ptr<Device> open_cuda(const texq_context_options &options);
std::unique_ptr<Device> open_opencl(const texq_context_options &options);

// Device memory that grows on demand, and then loses what it held.
class DeviceBlock {
  public:
    explicit DeviceBlock(Device &device) : device_(&device) {}
    ~DeviceBlock() {
        if (bytes_ != 0) {
            device_->release(handle_);
        }
    }
    DeviceBlock(const DeviceBlock &) = delete;
    DeviceBlock &operator=(const DeviceBlock &) = delete;

    DeviceHandle reserve(std::size_t bytes) {
        if (bytes > bytes_) {
            DeviceBlock larger(*device_);
            larger.handle_ = device_->allocate(bytes);
            larger.bytes_ = bytes;
            swap(larger);
        }
        return handle_;
    }

    void swap(DeviceBlock &other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(bytes_, other.bytes_);
    }

    [[nodiscard]] DeviceHandle handle() const { return handle_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

  private:
    Device *device_;
    DeviceHandle handle_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace texq
