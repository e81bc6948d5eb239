// Coordinates to addressed positions: "Coordinates" and "Addressing" in docs/arithmetic.md.
//
// A position is 256 * first tap + fraction. Addressing folds the position itself, so the second
// tap is always the next texel; a tap at -1 or past the end lies in an imagined apron that holds
// texel 0 under wrap and the border colour otherwise.
#pragma once

#include "common/kernel_contract.h"

#include <Halide.h>

namespace texq {

using Point = std::array<Halide::Expr, 2>;

struct Axis {
    Halide::Expr size;         // int32, texels
    Halide::Expr mode;         // int32, an AddressMode
    Halide::Expr nan_bits = 0; // int32, the float that a NaN coordinate counts as
    bool on_sphere = false;    // whether the mode may be a spherical one, which costs more steps
};

// Whether the mode is a constant, which lets a kernel leave out the other modes' steps. Its side is
// then longer than one texel.
bool is_fixed(const Axis &axis, AddressMode mode);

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
// The same from up to 2^30 steps, for a mode that does not repeat.
Halide::Expr locate_near_steps(const Halide::Expr &steps, const Axis &axis,
                               const Halide::Expr &bilinear);

// A tile's first pixel is at `origin`, and the others are steps from it. Both are int64, in 2^-32
// texels.
SplitPosition tile_start(const Halide::Expr &origin, const Axis &axis,
                         const Halide::Expr &bilinear);
SplitPosition split_step(const Halide::Expr &distance);
Halide::Expr after_step(const SplitPosition &start, const SplitPosition &step,
                        const Halide::Expr &bilinear);
// Repeating modes need a position within one period of zero.
Halide::Expr address(Halide::Expr position, const Axis &axis);
// The same for a position of up to 2^30.
Halide::Expr address_any(const Halide::Expr &position, const Axis &axis);

// A point is W, an int32 that counts 2^-point_bits textures. It lies within half a period of zero,
// or within three textures if the mode does not repeat.
Halide::Expr point_from_coordinate(const Halide::Expr &bits, bool q16, const Axis &axis);
// From binary64, in the same unit.
Halide::Expr round_point(const Halide::Expr &exact, const Axis &axis);
// The same without limits, for a value that fits 32 bits, or 51 if the mode repeats.
Halide::Expr wrapped_point(const Halide::Expr &exact);
// The same place, in the period round `other`.
Halide::Expr point_near(const Halide::Expr &point, const Halide::Expr &other, const Axis &axis);

// The side that points count. It is the level's own, except under mirror-101.
Halide::Expr counted_side(const Axis &axis);
// Level 0's axis and point, as another level needs them.
Axis on_level(const Axis &base, const Halide::Expr &level);
Halide::Expr point_on_level(const Halide::Expr &point, const Axis &base, const Halide::Expr &level);

// A point's position before addressing.
Halide::Expr position_of(const Halide::Expr &point, const Axis &axis, const Halide::Expr &bilinear);
// The same, keeping its fraction, so that it can be moved to a probe or a neighbour().
Halide::Expr place_point(const Halide::Expr &point, const Axis &axis, const Halide::Expr &bilinear);
// Such a position, with room to move it and then address() it. Here and below, `u` is the sample's
// own, which may be hidden_point.
Halide::Expr near_zero(const Halide::Expr &position, const Halide::Expr &u, const Axis &axis);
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
// The addressed position of a hidden sample.
Halide::Expr hidden_on(const Axis &axis);
// A mask that drops a position's fraction, unless `bilinear`.
Halide::Expr kept_bits_for(const Halide::Expr &bilinear);

// An addressed position's first tap, or -1 for the border colour.
Halide::Expr addressed_index(const Halide::Expr &position, const Axis &axis);
// The same, counted from the top of the first slice even if positions are `flipped`.
Halide::Expr addressed_row(const Halide::Expr &position, const Axis &axis,
                           const Halide::Expr &slice, const Halide::Expr &flipped);
// A tap's texel, or -1 for the border colour.
Halide::Expr through_apron(const Halide::Expr &index, const Axis &axis);

// A float from its bits, with `nan_bits` in place of NaN's.
Halide::Expr float_or(const Halide::Expr &bits, const Halide::Expr &nan_bits);

Halide::Expr first_tap(const Halide::Expr &position);
Halide::Expr fraction(const Halide::Expr &position);

} // namespace texq
