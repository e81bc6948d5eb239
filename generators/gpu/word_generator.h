// The base of the GPU's fast paths for four channels of linear data, which load and store a 32-bit
// word at a time. Placements count those words.
#pragma once

#include "generators/gpu/device_generator.h"
#include "generators/math/quad_filters.h"

namespace texq {

template <typename Kernel> class WordKernel : public DeviceGenerator<Kernel> {
  public:
    static constexpr bool in_words = true;

  protected:
    [[nodiscard]] int words_per_texel() const { return storage_type(this->type).bytes(); }

    // Word `c` of a texel of the call's level 0.
    Halide::Expr word_at(const Halide::Expr &column, const Halide::Expr &row) {
        return this->texels(this->anywhere(this->TEXQ_ARGUMENT(origins) +
                                           row * this->TEXQ_ARGUMENT(pitches) +
                                           column * words_per_texel() + this->c));
    }

    // Filters each channel of four words.
    [[nodiscard]] Halide::Expr
    by_channel(const Quad &words, const std::function<Halide::Expr(const Quad &)> &filter) const {
        const Halide::Type channel = storage_type(this->type);
        Halide::Expr word = Halide::cast<uint32_t>(0);
        for (int shift = 0; shift < 32; shift += channel.bits()) {
            const auto bits = [&](int tap) { return Halide::cast(channel, words[tap] >> shift); };
            word = word |
                   (Halide::cast<uint32_t>(filter({bits(0), bits(1), bits(2), bits(3)})) << shift);
        }
        return word;
    }

  private:
    friend Kernel;
    WordKernel() = default;
};

} // namespace texq
