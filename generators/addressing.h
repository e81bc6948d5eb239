// Coordinates to addressed positions: "Coordinates" and "Addressing" in docs/arithmetic.md.
//
// A position is 256 * first tap + fraction. Addressing folds the position itself, so the second
// tap is always the next texel; a tap at -1 or past the end lies in an imagined apron that holds
// texel 0 under wrap and the border colour otherwise.
#pragma once

#include <Halide.h>

namespace texq {

struct Axis {
    Halide::Expr size; // int32, texels
    Halide::Expr mode; // int32, an AddressMode
};

// A 64-bit affine term in two 32-bit parts.
struct SplitPosition {
    Halide::Expr position; // 1/256 texels
    Halide::Expr rest;     // 2^-32 texels, below 2^24
};

// U, with 24 fraction bits, moved into (-2, 2) in a way that changes no tap.
Halide::Expr normalised_from_float(const Halide::Expr &bits, const Axis &axis);
Halide::Expr normalised_from_q16(const Halide::Expr &q16, const Axis &axis);

// The addressed position of U. Unless `bilinear`, it is the nearest texel's.
Halide::Expr locate_normalised(const Halide::Expr &normalised, const Axis &axis,
                               const Halide::Expr &bilinear);

// Splits an int64 distance in 2^-32 texels, less the nearest whole periods of a repeating mode.
SplitPosition split_distance(const Halide::Expr &distance, const Axis &axis);

// A tile's first pixel is at `origin`, an int64 in 2^-32 texels, and the others are steps from it.
class SteppedAxis {
  public:
    SteppedAxis(const Halide::Expr &origin, Axis axis, Halide::Expr bilinear);

    // Whether every step from `least` to `most`, both int64, has all its taps inside the level.
    [[nodiscard]] Halide::Expr is_interior(const Halide::Expr &least,
                                           const Halide::Expr &most) const;
    // A step's addressed position; where the tile is interior, addressing has nothing to do.
    [[nodiscard]] Halide::Expr locate(const SplitPosition &step) const;
    [[nodiscard]] Halide::Expr locate_interior(const SplitPosition &step) const;

  private:
    [[nodiscard]] Halide::Expr advance(const Halide::Expr &start, const SplitPosition &step) const;

    Axis axis_;
    Halide::Expr bilinear_;
    SplitPosition start_;
    Halide::Expr start_in_period_;
};

// A float LOD's bits to a LOD with 8 fraction bits, clamped to the chain.
Halide::Expr quantise_lod(const Halide::Expr &bits, const Halide::Expr &last_level);

Halide::Expr first_tap(const Halide::Expr &position);
Halide::Expr fraction(const Halide::Expr &position);

} // namespace texq
