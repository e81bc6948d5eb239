// Stored channel bits to numbers and back. Half and float travel as their bits, so that copies
// keep NaN payloads.
#pragma once

#include "kernel_contract.h"

#include <Halide.h>

#include <map>
#include <string>

namespace texq {

// The values of a generator's `type` parameter.
const std::map<std::string, TexelType> &texel_type_names();

Halide::Type storage_type(TexelType type);
bool is_floating(TexelType type);

// The linear light of an 8-bit sRGB code, as uint16. A polynomial, because tables do not vectorise.
Halide::Expr narrow_light(const Halide::Expr &code);

// A channel's exact value as binary32.
Halide::Expr channel_value(const Halide::Expr &bits, TexelType type, const Halide::Target &target);

// binary32 or binary64 to float bits, and from there to half bits. NaN becomes the canonical one.
Halide::Expr floating_bits(const Halide::Expr &value, TexelType type, const Halide::Target &target);

// Brings a finite binary64 into a floating type's finite range.
Halide::Expr saturate_finite(const Halide::Expr &value, TexelType type);

// binary64 to an int32 in [0, largest]. NaN is 0.
Halide::Expr round_to_code(const Halide::Expr &value, int largest, const Halide::Expr &ties_up);

} // namespace texq
