// Whole filters over 2x2 stored taps, for kernels that are compiled for one format.
#pragma once

#include "common/kernel_contract.h"
#include "generators/math/weighting.h"

#include <Halide.h>

#include <vector>

namespace texq {

// What all channels of one bilinear sample share, in the form that bilinear_channel() wants.
Halide::Tuple bilinear_terms(const Halide::Expr &fx, const Halide::Expr &fy, TexelType type);

// One channel of linear data, in and out as stored bits.
Halide::Expr bilinear_channel(const Quad &bits, const Halide::Tuple &terms, TexelType type,
                              const Halide::Target &target);
Halide::Expr halve_channel(const Quad &bits, TexelType type, const Halide::Target &target);

// The type that those two do their arithmetic in.
Halide::Type filter_lane(TexelType type);

// A bilinear sample of int32 channels of up to 16 bits, of which the last is 8-bit straight alpha.
std::vector<Halide::Expr> filter_straight(const std::vector<Quad> &channels, const Halide::Expr &fx,
                                          const Halide::Expr &fy);

} // namespace texq
