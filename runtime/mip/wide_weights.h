// The weights of the kernels that are wider than the box: "Wider kernels" in docs/arithmetic.md.
#pragma once

#include <array>
#include <cstdint>

namespace texq {

constexpr int most_wide_taps = 19;

// How one side of a level is reduced. Texel i of the next level has `taps` from 2i - `reach`.
class WideAxis {
  public:
    WideAxis(int kernel, int size);

    // They total wide_axis_weight.
    [[nodiscard]] std::array<std::int16_t, most_wide_taps> weights(int i) const;

    int reach;
    int taps;

  private:
    int kernel_;
    int size_;
};

} // namespace texq
