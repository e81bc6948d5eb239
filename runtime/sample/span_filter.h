// Filters spans of samples with any footprints. One thread keeps it for a run of spans.
#pragma once

#include "runtime/sample/blender.h"
#include "runtime/sample/footprints.h"
#include "runtime/sample/locate.h"

namespace texq {

class SpanFilter {
  public:
    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    explicit SpanFilter(const Sampler &sampler) : sampler_(sampler), blender_(sampler) {}

    void filter(const Positions &at, TexelFilter kind, std::byte *results);
    void filter(const Samples &samples, std::byte *results);

    [[nodiscard]] Hints &hints() { return blender_.hints; }

  private:
    // One probe on level 0. With `details`, bicubic ones replace only the magnified samples.
    void filter_base(const Samples &samples, TexelFilter kind, const std::int32_t *details,
                     std::byte *results);
    void filter_probes(const Samples &samples, const Needs &needs, std::byte *results);
    bool try_probes(const Samples &samples, const Needs &needs, std::byte *results);

    const Sampler &sampler_;
    Blender blender_;
    alignas(cache_line) std::array<std::int32_t, Blender::most_positions> x_;
    alignas(cache_line) std::array<std::int32_t, Blender::most_positions> y_;
};

} // namespace texq
