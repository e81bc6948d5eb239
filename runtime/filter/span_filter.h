// Filters spans of samples with any footprints. One thread keeps it for a run of spans.
#pragma once

#include "runtime/filter/wide_filter.h"
#include "runtime/sample/blender.h"
#include "runtime/sample/footprints.h"
#include "runtime/sample/locate.h"

namespace texq {

class SpanFilter {
  public:
    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    explicit SpanFilter(const Sampler &sampler) : sampler_(sampler), blender_(sampler) {}

    void filter(const Positions &at, TexelFilter kind, std::byte *results);
    // If they have slices, those count from the sampler's own, and no filter may be wide.
    void filter(const Samples &samples, std::byte *results);

    [[nodiscard]] Hints &hints() { return blender_.hints; }
    [[nodiscard]] Blender &blender() { return blender_; }

  private:
    void filter_base(const Samples &samples, TexelFilter kind, std::byte *results);
    void filter_wide(const Positions &at, TexelFilter kind, std::byte *results);
    bool try_window(const Positions &at, TexelFilter kind, std::byte *results);
    void filter_sharp(const Samples &samples, std::byte *results);
    // Replaces only the samples that are bicubic.
    void filter_some_bicubic(const Samples &samples, std::byte *results);
    // With `details`, only for magnified samples.
    void copy_sole_taps(const Positions &at, const std::int32_t *details, std::byte *results) const;
    void filter_probes(const Samples &samples, const Needs &needs, std::byte *results);
    bool try_probes(const Samples &samples, const Needs &needs, std::byte *results);

    WideFilter::Room idle_room();

    const Sampler &sampler_;
    Blender blender_;
    alignas(cache_line) std::array<std::int32_t, Blender::most_positions> x_;
    alignas(cache_line) std::array<std::int32_t, Blender::most_positions> y_;
};

} // namespace texq
