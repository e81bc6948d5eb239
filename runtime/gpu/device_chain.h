// Mip chains in a GPU's memory.
#pragma once

#include "runtime/gpu/gpu.h"
#include "runtime/mip/chain.h"

namespace texq {

class DeviceChain final : public ResidentChain {
  public:
    DeviceChain(Context &context, const Image &base, const Slicing &slices, bool view);

    void set_level(int level, const Image &image) override;
    void build_mips(int count, const MipSettings &settings) override;
    void read_level(int level, const Image &destination) const override;

    [[nodiscard]] const DeviceLevels &levels() const { return levels_; }

  private:
    // The chain in the texture's own memory, with its first `kept` levels as they are.
    DeviceLevels stored(int count, int kept);

    Context &context_;
    Gpu &gpu_;
    Level shape_;
    bool view_;
    DeviceBlock storage_;
    DeviceLevels levels_;
};

// For a texture of one level: the whole chain that a sampler wants, in the GPU's spare memory.
DeviceLevels temporary_chain(Context &context, const DeviceLevels &base,
                             const MipSettings &settings);

void reduce_on_device(Context &context, std::span<const Image> images, const MipSettings &settings);

} // namespace texq
