// Filters spans whose samples may each lie on their own face or layer.
#pragma once

#include "runtime/filter/span_filter.h"

namespace texq {

class StackFilter {
  public:
    explicit StackFilter(const Sampler &sampler)
        : sampler_(sampler),
          filter_(sampler.texture().slices() > 1 ? own_.emplace(sampler) : sampler) {}

    // For a texture of one slice.
    void filter(const Positions &at, TexelFilter kind, std::byte *results) {
        filter_.filter(at, kind, results);
    }
    void filter(const Samples &samples, std::byte *results);

    [[nodiscard]] Hints &hints() { return filter_.hints(); }
    [[nodiscard]] Blender &blender() { return filter_.blender(); }

  private:
    void use_slice(int slice) {
        if (own_) {
            own_->use_slice(slice);
        }
    }
    void filter_on(int slice, Samples samples, std::byte *results);
    void filter_sorted(const Samples &samples, std::byte *results);

    const Sampler &sampler_;
    std::optional<Sampler> own_; // which moves from slice to slice
    SpanFilter filter_;
};

} // namespace texq
