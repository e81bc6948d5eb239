// Linear light to 8-bit sRGB, for kernels whose results are in 16-bit slots.
#pragma once

#include "generators/base/words.h"
#include "generators/schedule/schedule.h"

namespace texq {

// Defines texels(channel, sample) from linear(channel, sample), through the table srgb_steps. A
// fourth channel is alpha, which is only narrowed.
inline std::vector<Stage> encode_srgb(const Halide::Func &linear, int channels,
                                      const Halide::ImageParam &steps, const Halide::Func &texels) {
    const Halide::Var c("c");
    const Halide::Var i("i");
    // A stage of its own, since reading an index from memory is cheaper than from a vector.
    Halide::Func index("index");
    index(c, i) = linear(c, i) >> srgb_step_bits;
    const Halide::Expr step = look_up(address_of(steps), index(c, i), channels == 4);
    texels(c, i) = Halide::cast<uint8_t>(
        select(c == 3, linear(c, i), (step + linear(c, i)) >> srgb_step_bits));
    return {{index, Work::interleaved, Halide::UInt(16), channels},
            {texels, Work::interleaved, Halide::UInt(16), channels}};
}

} // namespace texq
