// Stored channel bits to numbers and back. Half and float travel as their bits, so that copies
// keep NaN payloads.
#pragma once

#include "common/kernel_contract.h"

#include <Halide.h>

#include <map>
#include <string>

namespace texq {

// The values of a generator's `type` parameter.
const std::map<std::string, TexelType> &texel_type_names();

Halide::Type storage_type(TexelType type);
bool is_floating(TexelType type);

// The linear light of an 8-bit sRGB code, as uint16. A polynomial, because tables do not vectorise.
Halide::Expr linear16(const Halide::Expr &code);

// A channel's exact value as binary32.
Halide::Expr channel_value(const Halide::Expr &bits, TexelType type, const Halide::Target &target);

// binary32 or binary64 to float bits, and from there to half bits. NaN becomes the canonical one.
Halide::Expr floating_bits(const Halide::Expr &value, TexelType type, const Halide::Target &target);

// The same from the bits of a binary32, which stays as it is if it is NaN.
Halide::Expr stored_bits(const Halide::Expr &bits, TexelType type, const Halide::Target &target);

// A channel's number, as binary64. sRGB goes through the table `linear24`, unless `as_linear16`.
Halide::Expr linear_number(const Halide::Expr &bits, TexelType type, const Halide::Target &target);
Halide::Expr srgb_number(const Halide::Expr &code, TexelType type, const Halide::Expr &as_linear16,
                         const Halide::Func &linear24);

// Rounds and saturates binary64 to stored bits, or with `srgb` to the linear value that srgb_code()
// takes.
Halide::Expr round_for_type(const Halide::Expr &value, TexelType type, bool srgb,
                            const Halide::Expr &ties_up, const Halide::Target &target);
Halide::Expr srgb_code(const Halide::Expr &rounded, TexelType type, const Halide::Func &codes);
Halide::Type code_table_type(TexelType type);

} // namespace texq
