// Mip chains in a GPU's memory.
#pragma once

#include "chain.h"
#include "gpu.h"

namespace texq {

// A texture's levels, which stay on the device between calls.
class ResidentChain {
  public:
    ResidentChain(Context &context, const Image &base, bool view);

    // The texture has checked the level and the image.
    void set_level(int level, const Image &image);
    void build_mips(int count, const MipSettings &settings);
    void read_level(int level, const Image &destination) const;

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
DeviceLevels temporary_chain(Context &context, const DeviceLevels &base, const Settings &sampler);

// Fills every image after the first.
void reduce_on_device(Context &context, std::span<const Image> images, const MipSettings &settings);

} // namespace texq
