// The seam: all that the rest of the library knows of a GPU. runtime/gpu/ implements it, and
// callers have checked all that they would for a CPU.
#pragma once

#include <texq/texq.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace texq {

struct AddressedImage;
struct Image;
struct MipSettings;
struct Reprojection;
class Sampler;
struct Scaling;
struct Slicing;
struct Warp;

// A texture's levels, which stay on the device between calls.
class ResidentChain {
  public:
    virtual ~ResidentChain() = default;

    virtual void set_level(int level, const Image &image) = 0;
    virtual void build_mips(int count, const MipSettings &settings) = 0;
    virtual void read_level(int level, const Image &destination) const = 0;
};

class GpuBackend {
  public:
    virtual ~GpuBackend() = default;

    [[nodiscard]] virtual std::string device_name() const = 0;

    virtual void release_scratch() = 0;

    // It has no levels yet.
    virtual std::unique_ptr<ResidentChain> resident_chain(const Image &base, const Slicing &slices,
                                                          bool view) = 0;
    // Fills every image after the first.
    virtual void reduce(std::span<const Image> levels, const MipSettings &settings) = 0;
    virtual void resize(const AddressedImage &source, const Scaling &scaling,
                        const Image &destination) = 0;
    // `batch` has no stride of 0.
    virtual void sample(const Sampler &sampler, const texq_batch &batch,
                        std::ptrdiff_t result_bytes) = 0;
    virtual void warp(const Sampler &sampler, const Warp &warp, const Image &destination) = 0;
    virtual void remap(const Sampler &sampler, const Image &map, const Image &destination) = 0;
    virtual void reproject(const Sampler &sampler, const Reprojection &reprojection,
                           const Image &destination) = 0;
};

} // namespace texq
