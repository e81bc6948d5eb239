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
// From whole texels and texel_steps past them, on a side of at least shortest_side_for_texels.
Halide::Expr locate_steps(const Halide::Expr &texel, const Halide::Expr &steps, const Axis &axis,
                          const Halide::Expr &bilinear);

// Splits an int64 distance in 2^-32 texels, less the nearest whole periods of a repeating mode.
SplitPosition split_distance(const Halide::Expr &distance, const Axis &axis);

// A tile's first pixel is at `origin`, an int64 in 2^-32 texels, and the others are steps from it.
SplitPosition tile_start(const Halide::Expr &origin, const Axis &axis,
                         const Halide::Expr &bilinear);
// The same place in the period that begins at 0.
Halide::Expr in_first_period(const Halide::Expr &position, const Axis &axis);
// Whether every step from `least` to `most`, both int64, has all its taps inside the level. Such
// steps from a start in the first period need no addressing.
Halide::Expr stays_inside(const Halide::Expr &start, const Halide::Expr &least,
                          const Halide::Expr &most, const Axis &axis);
Halide::Expr after_step(const SplitPosition &start, const SplitPosition &step,
                        const Halide::Expr &bilinear);
// Repeating modes need a position within one period of zero.
Halide::Expr address(Halide::Expr position, const Axis &axis);

// A point is W, an int32 that counts 2^-point_bits textures. It lies within half a period of zero,
// or within three textures if the mode does not repeat.
Halide::Expr point_from_coordinate(const Halide::Expr &bits, bool q16, const Axis &axis);
// From binary64, in the same unit.
Halide::Expr round_point(const Halide::Expr &exact, const Axis &axis);

// A point's addressed position. Here and below, `u` is the sample's own, which may be hidden_point.
Halide::Expr locate_point(const Halide::Expr &point, const Halide::Expr &u, const Axis &axis,
                          const Halide::Expr &bilinear);
// A point's position before addressing, with room to move it to a probe or a neighbour().
Halide::Expr probe_centre(const Halide::Expr &point, const Halide::Expr &u, const Axis &axis,
                          const Halide::Expr &bilinear);
// The same from an int64 in 2^-32 texels, with room for no move.
Halide::Expr place_distance(const Halide::Expr &distance, const Axis &axis,
                            const Halide::Expr &bilinear);
// Half the step between probes, from textures to what move_to_probe() takes.
Halide::Expr probe_step(const Halide::Expr &textures, const Axis &axis);
// A probe past the last is the last again.
Halide::Expr move_to_probe(const Halide::Expr &centre, const Halide::Expr &step,
                           const Halide::Expr &probe, const Halide::Expr &probes);
// The texel that is from -1 to 2 texels after the first tap.
Halide::Expr neighbour(const Halide::Expr &position, const Halide::Expr &texels, const Axis &axis);
Halide::Expr locate_position(const Halide::Expr &position, const Halide::Expr &u, const Axis &axis);
// A mask that drops a position's fraction, unless `bilinear`.
Halide::Expr kept_bits_for(const Halide::Expr &bilinear);

// An addressed position's first tap, or -1 for the border colour.
Halide::Expr addressed_index(const Halide::Expr &position, const Axis &axis);
// The same, counted from the top even if positions are `flipped`.
Halide::Expr addressed_row(const Halide::Expr &position, const Axis &axis,
                           const Halide::Expr &flipped);
// A tap's texel, or -1 for the border colour.
Halide::Expr through_apron(const Halide::Expr &index, const Axis &axis);

// A float from its bits, with 0 for NaN.
Halide::Expr float_or_zero(const Halide::Expr &bits);

Halide::Expr first_tap(const Halide::Expr &position);
Halide::Expr fraction(const Halide::Expr &position);

} // namespace texq
