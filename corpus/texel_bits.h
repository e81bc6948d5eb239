// Single texels, for making inputs and for the scalar reference. The library shares none of this.
#pragma once

#include "io/shared/library.h"

#include <array>
#include <cstdint>

namespace texq::corpus {

// Each channel's stored bits.
using Texel = std::array<std::uint32_t, 4>;
using Matrix = std::array<double, 9>;
// du/dx, dv/dx, du/dy and dv/dy.
using Derivatives = std::array<float, 4>;

Texel load(const Pixels &image, int x, int y);
void store(const Pixels &image, int x, int y, const Texel &texel);

double value_of(std::uint32_t bits, int type);
std::uint32_t floating_bits(double value, int type);

TexelFormat linear_float(const TexelFormat &format);
// Of a batch's results. Those that are not texels are described as floats.
TexelFormat result_format(const TexelFormat &texture, int result_type);

} // namespace texq::corpus
