// Coordinate sources to points and derivatives: "Coordinates" in docs/arithmetic.md.
#pragma once

#include "generators/math/addressing.h"
#include "generators/math/footprint.h"

namespace texq {

// `to_texels` has a stretch and a shift for each axis, which count unless `normalised`.
Point point_of_batch(const Point &bits, bool q16, const Halide::Expr &normalised,
                     const Halide::Func &to_texels, const std::array<Axis, 2> &axes);

// The same for float texel coordinates, straight to level 0's position. `shift` is in texel_steps.
Halide::Expr locate_texels(const Halide::Expr &bits, const Halide::Expr &shift, const Axis &axis,
                           const Halide::Expr &bilinear, const Halide::Target &target);

struct Projected {
    Point point;
    Derivatives derivatives; // in texels
};

// A pixel's centre, in binary64, under the terms that runtime/warp/matrix.h calls a Projection.
Projected project(const Halide::Func &terms, const Halide::Expr &x, const Halide::Expr &y,
                  const std::array<Axis, 2> &axes);
// The same for a pixel that reaches no limit and no horizon. Its point may be whole periods away.
Projected project_tamely(const Halide::Func &terms, const Halide::Expr &x, const Halide::Expr &y);

// An affine map is six int64: for source x and then y, the change per half pixel across, the
// change per half pixel down, and the constant.
Halide::Expr affine_distance(const Halide::Func &map, int axis, const Halide::Expr &halves_across,
                             const Halide::Expr &halves_down);
// Of a pixel's centre, in 2^-32 texels.
Halide::Expr affine_place(const Halide::Func &map, int axis, const Halide::Expr &column,
                          const Halide::Expr &row);

// An ST-map's derivatives along one of its axes. map_at(n) gives u and v from n pixels further on,
// with NaN outside the map, and the scales take them to texels.
Point map_step(const std::function<Point(int)> &map_at, const Point &scales);

} // namespace texq
