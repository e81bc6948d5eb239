// Fetches a block's taps by loading the few rows that they lie in, and permuting those. Halide
// emits no variable permute on x86, so this is written with intrinsics. It only moves data.
#pragma once

#include "common/kernel_contract.h"
#include "common/processor.h"

#include <array>
#include <cstddef>

namespace texq {

// Texels that may be read. Positions count from a texel that is `left` and `top` before the first.
struct TapWindow {
    const std::byte *first;
    std::ptrdiff_t pitch;
    int left;
    int top;
    int columns;
    int rows;
};

// Writes the bytes of each position's upper pair of taps as pair_words() arrays of `count` words,
// and then those of its lower pair. Any bytes past a pair's end are unspecified.
using PermuteTaps = void(const TapWindow &window, const std::int32_t *x, const std::int32_t *y,
                         int count, std::uint32_t *words);

// By a texel's bytes, with null for a size that has none.
using Permutes = std::array<PermuteTaps *, 5>;

// Whether the block that starts here lies so nearly along a row that its permutes will serve.
bool suits_permutes(const std::int32_t *x, const std::int32_t *y, std::ptrdiff_t texel_bytes);

// The ones for any processor, which those below use for a block that does not fit.
extern const Permutes plain_permutes;
#ifdef TEXQ_X86_64
extern const Permutes avx512_permutes;
extern const Permutes avx512_vbmi_permutes;
#endif

} // namespace texq
