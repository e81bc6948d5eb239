// The levels, filter and probes that each sample of a span needs.
#pragma once

#include "runtime/sample/sampler.h"

namespace texq {

// Derivatives of u and v, across (x) and down (y).
struct Derivatives {
    SpanOf<float> ux;
    SpanOf<float> vx;
    SpanOf<float> uy;
    SpanOf<float> vy;
};

class Footprints {
  public:
    // Counts are whole blocks. Null `lods` are all 0.
    Footprints(const Sampler &sampler, const void *lods, int samples);
    // The scales take the derivatives of u and of v to texels.
    Footprints(const Sampler &sampler, const Derivatives &derivatives, float u_scale, float v_scale,
               int samples);

    // The filter, if every sample is one nearest or one bilinear probe on level 0.
    [[nodiscard]] std::optional<TexelFilter> simple_filter() const;
    [[nodiscard]] int levels_reached() const { return ((lod_range.most + 255) >> 8) + 1; }

    int count;
    SpanOf<std::int32_t> lod; // within the chain, in 1/256 levels
    SpanOf<std::int32_t> probes;
    SpanOf<std::int32_t> filter;
    SpanOf<float> step_u;
    SpanOf<float> step_v;
    SpanOf<float> reported_lod;
    ValueRange lod_range;
    ValueRange probe_range;
    ValueRange filter_range;

  private:
    void summarise(const Kernels &kernels);
};

} // namespace texq
