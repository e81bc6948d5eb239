// A box of a level's texels as binary32 numbers, with four slots to a texel, for the wide filters.
#pragma once

#include "common/resampling.h"
#include "runtime/image/number_codec.h"
#include "runtime/sample/reach.h"

namespace texq {

constexpr std::ptrdiff_t number_slot_bytes = 4 * sizeof(float);

// A number in each slot of each sample of a span.
using SlotSpan = SimpleSpanOf<float, 4>;

class NumberWindow {
  public:
    static constexpr int most_texels = 2048;
    // The stored texels, which a caller may lend from memory that is idle.
    using Texels = std::array<std::byte, (most_texels + block_samples) * largest_texel_bytes>;

    // NOLINTNEXTLINE(*-member-init): the numbers are written before they are read
    NumberWindow(const Sampler &sampler, NumberCodec::Kind kind, Texels &room)
        : sampler_(sampler), codec_(sampler.kernels(), sampler.format(), sampler.result(), kind),
          texels_(room) {}

    [[nodiscard]] std::byte *texels() const { return texels_.data(); }
    [[nodiscard]] const float *numbers() const { return numbers_.data(); }

    // From the first of texels().
    void decode(int count);
    // From four slots each to the sampler's results. It changes the numbers.
    void encode(float *slots, int count, std::byte *results) const;

  private:
    const Sampler &sampler_;
    NumberCodec codec_;
    Texels &texels_;
    alignas(cache_line) std::array<float, 4 * most_texels + 2 * number_slack> numbers_;
};

} // namespace texq
