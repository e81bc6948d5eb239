// What a context keeps for its GPU, and images that lie there.
#pragma once

#include "runtime/core/context.h"
#include "runtime/gpu/device_kernels.h"
#include "runtime/image/levels.h"

#include <mutex>
#include <vector>

namespace texq {

// Refuses a count of elements that a kernel's 32-bit index cannot reach.
std::int32_t indexable(std::int64_t values);

// The placement counts channel values.
struct DeviceImage {
    DeviceHandle memory;
    Placement placement;
    int width;
    int height;
};

// Level 0 is in `memory` at any pitch, or else all levels are, packed one after another.
struct DeviceLevels {
    DeviceHandle memory = 0;
    Format format;
    std::vector<DeviceImage> levels; // each has all the slices
    Slicing slices{};

    // `count` packed levels, for which there is no memory yet. `base` has all the slices.
    static DeviceLevels packed(const Level &base, const Format &format, int count,
                               const Slicing &slices = {});
    [[nodiscard]] DeviceLevels slice(int index) const;
    [[nodiscard]] std::size_t bytes() const;
    DeviceLevels &in(DeviceHandle handle);
};

class Gpu : public GpuBackend {
  public:
    // The context must be on a GPU.
    static Gpu &of(const Context &context) { return static_cast<Gpu &>(*context.gpu); }

    // Memory for the length of a call.
    enum class Spare : std::uint8_t {
        chain,
        mended,
        u,
        v,
        details,
        weights,
        output,
        layers,
        references,
        found,
        apexes
    };

    Gpu(std::unique_ptr<Device> opened, const DeviceKernels &table, bool shares_queue)
        : device(std::move(opened)), kernels(table), calls_wait(!shares_queue) {}

    // Calls take turns, since they share the queue and the spare memory.
    template <typename Body> void exclusively(const Body &body) {
        const std::scoped_lock lock(mutex_);
        body();
        if (calls_wait) {
            device->finish();
        }
    }

    // Calls launch(output) to fill a destination, through spare memory if that is on the host. The
    // output counts channels of the `source`, of which a float may take several.
    template <typename Launcher>
    void fill(const Image &destination, const Format &source, const Launcher &launch) {
        exclusively([&] {
            DeviceLevels packed = DeviceLevels::packed(destination, destination.format, 1);
            const DeviceImage output =
                destination.on_device ? callers(destination, "destination")
                                      : packed.in(spare(Spare::output, packed.bytes())).levels[0];
            DeviceImage in_elements = output;
            const std::ptrdiff_t factor =
                destination.format.channel_bytes() / source.channel_bytes();
            indexable(output.placement.pitch * factor * output.height);
            in_elements.placement.step *= static_cast<std::int32_t>(factor);
            in_elements.placement.pitch *= static_cast<std::int32_t>(factor);
            launch(in_elements);
            if (!destination.on_device) {
                save(output, destination);
            }
        });
    }

    DeviceHandle spare(Spare use, std::size_t bytes) {
        return spares_[static_cast<int>(use)].reserve(bytes);
    }

    void release_scratch() override {
        exclusively([&] {
            device->finish();
            for (DeviceBlock &block : spares_) {
                DeviceBlock(*device).swap(block);
            }
        });
    }

    // A call that reads `source` from its level `first` on, and writes its format to `output`.
    static DeviceCall describe(const DeviceLevels &source, int first, const DeviceImage &output);
    // The same from level 0 and a border, for results of any format that a filter can give.
    static DeviceCall describe(const DeviceLevels &source, const Texel &border,
                               const DeviceImage &output, const Format &result);
    // The weights of the square filters.
    DeviceHandle phases();
    // Adds the sRGB tables to the buffers.
    void run(const DeviceKernels::ByType &kernel, const Format &format, const DeviceCall &call,
             DeviceBuffers buffers);

    // Checks an image that the caller has on the device.
    [[nodiscard]] DeviceImage callers(const Image &image, const char *role) const;
    // `to` and `from` are packed, and the caller's image may be on either side.
    void load(const Image &from, const DeviceImage &to);
    void save(const DeviceImage &from, const Image &to);
    void copy(const DeviceImage &from, const DeviceImage &to, const Format &format);

    const std::unique_ptr<Device> device;
    DeviceKernels kernels; // a copy, which the tuner changes
    bool calls_wait;

  private:
    std::mutex mutex_;
    std::array<DeviceBlock, 11> spares_{
        DeviceBlock(*device), DeviceBlock(*device), DeviceBlock(*device), DeviceBlock(*device),
        DeviceBlock(*device), DeviceBlock(*device), DeviceBlock(*device), DeviceBlock(*device),
        DeviceBlock(*device), DeviceBlock(*device), DeviceBlock(*device)};
    std::array<DeviceBlock, 4> tables_{DeviceBlock(*device), DeviceBlock(*device),
                                       DeviceBlock(*device), DeviceBlock(*device)};
    DeviceBlock phases_{*device};
    bool has_tables_ = false;
};

// Fast paths move whole 32-bit words. Gives whether they serve the call, and if so counts its
// placements in words.
bool count_in_words(DeviceArguments &arguments, const Format &format, const DeviceBuffers &buffers);

} // namespace texq
