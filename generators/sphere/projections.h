// Pixels to directions, and directions to points: docs/sphere-arithmetic.md.
#pragma once

#include "common/projections.h"
#include "generators/math/points.h"
#include "generators/sphere/duals.h"

namespace texq {

// The values of a direction, and then those across and those down.
std::vector<Halide::Expr> values_of(const Direction &direction);
Direction direction_from(const std::function<Halide::Expr(int)> &value, bool has_derivatives);

// From the bits of a caller's floats, in that order. It is finite, and of about unit length.
Direction tamed_direction(const std::function<Halide::Expr(int)> &bits, bool has_derivatives);

struct Sight {
    Direction direction;
    Halide::Expr hidden = Halide::cast<bool>(0);
};

// Of a pixel's centre, under a FrameTerms. A pixel past the picture is the last one.
Sight sight_of(ProjectionKind kind, const Halide::Func &frame, const Halide::Expr &x,
               const Halide::Expr &y);

// A place in a picture, from its centre and in the projection's own units.
struct Spot {
    Dual s;
    Dual t;
    Halide::Expr face = 0;
    Halide::Expr hidden = Halide::cast<bool>(0);
};

// Its `s` and `t` are from -1 to 1.
Spot spot_on_cube(const Direction &direction);

struct LookedUp {
    Projected projected;
    Halide::Expr face;
};

// Under a LookupTerms.
LookedUp look_up(ProjectionKind kind, const Halide::Func &lookup, const Sight &sight);

// The slice of a stack, from a caller's layer.
inline Halide::Expr slice_of(const Halide::Expr &layer, const Halide::Expr &layers,
                             const Halide::Expr &face, const Halide::Expr &faces) {
    return clamp(layer, 0, layers - 1) * faces + face;
}

} // namespace texq
