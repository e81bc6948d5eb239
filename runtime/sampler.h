// The fetch-and-blend stage: located samples to results. It knows no coordinate source.
#pragma once

#include "gather.h"
#include "texture.h"

namespace texq {

enum class Filter : std::uint8_t { nearest = TEXQ_FILTER_NEAREST, bilinear, trilinear };

// A span of results, in slots.
using Results = SpanOf<std::byte, largest_texel_bytes>;

// A texture, with the checked settings of one call. Counts are whole blocks.
class Sampler {
  public:
    Sampler(const Texture &texture, const texq_sampler &settings, const Format &result,
            Filter default_filter, AddressMode default_mode);

    void filter(const Run &at, std::byte *results) const;
    void filter(const LocatedInChain &finer, const LocatedInChain &coarser, int count,
                std::byte *results) const;

    // Copies results out of their slots.
    void store(const std::byte *results, int count, std::byte *to, std::ptrdiff_t stride) const;

    [[nodiscard]] const Kernels &kernels() const { return kernels_; }
    [[nodiscard]] Filter kind() const { return filter_; }
    [[nodiscard]] const Grid &grid() const { return grid_; }
    [[nodiscard]] const Format &result() const { return result_; }
    [[nodiscard]] int last_level() const { return static_cast<int>(source_.levels.size()) - 1; }

  private:
    void set_border(const texq_sampler &settings);

    const Kernels &kernels_;
    Format format_;
    Format result_;
    Filter filter_;
    Grid grid_;
    TapSource source_;
};

} // namespace texq
