// A sampler that is checked once, for calls of one sample or a few.
#pragma once

#include "runtime/batch/batch.h"

namespace texq {

// The caller's packed arrays.
struct Packet {
    int count;
    const float *u;
    const float *v;
    const float *lods;
    const float *derivatives;
    void *results;
};

class BoundSampler {
  public:
    BoundSampler(const Texture &texture, const texq_sampler &settings, int result_type);

    void sample(const Packet &packet) const;

    [[nodiscard]] const Log &log() const { return sampler_.texture().context().log; }

  private:
    [[nodiscard]] bool sample_in_place(const Packet &packet) const;

    BatchSampler sampler_;
    int result_type_;
    std::uint64_t changes_;

    // What one bilinear probe on level 0 needs, if a kernel can read its taps in place.
    Kernels::Blend *blend_ = nullptr;
    LevelParams params_ = sampler_.params();
    OffsetRule rule_{};
    TapRows rows_{};
    std::array<std::uint64_t, block_samples> hints_{}; // that ask for nothing new
    std::array<std::int32_t, 2> limits_{};             // of positions
    bool is_all_inside_ = false;
};

} // namespace texq
