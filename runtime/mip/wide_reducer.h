#pragma once

#include "runtime/core/context.h"
#include "runtime/mip/mip_settings.h"
#include "runtime/mip/wide_weights.h"

namespace texq {

// Reduces one level with a kernel that is wider than the box.
class WideReducer {
  public:
    // `scratch` has scratch_bytes() for `source` or a larger level.
    WideReducer(Context &context, const MipSettings &settings, const Texel &border,
                const Image &source, std::byte *scratch);
    static std::size_t scratch_bytes(const Level &largest);

    // For a part of the next level that starts there. `window` has all its taps, already addressed.
    [[nodiscard]] WideReducer for_window(const Image &window, int left, int top) const;
    void reduce(const Image &next) const;

  private:
    using Weights = std::array<std::int16_t, most_wide_taps>;

    // Copies `count` texels from (x, y), which may lie outside the level, to slots of `stride`.
    void fetch(int x, int y, int count, std::byte *to, std::ptrdiff_t stride) const;
    void halve_row(const Image &next, int y) const;
    void reduce_span(const Image &next, int x, int y, const Weights &down) const;

    Context &context_;
    const MipSettings &settings_;
    Texel border_;
    Image source_;
    // A level that is one texel wide is walked as a row, with every x here standing for its y.
    bool upright_;
    int length_;
    WideAxis across_;
    WideAxis down_;
    bool has_even_sides_;
    int first_row_ = 0;           // of the next level
    std::array<int, 2> margin_{}; // of a window, before the texels under its first result
    std::array<std::int16_t *, most_wide_taps>
        column_weights_{}; // for each tap, along the next level
    std::array<std::int16_t, wide_tap_pairs>
        pair_weights_{}; // of any even side, from the outside in
};

} // namespace texq
