// What a third axis adds to sampling and to mips: "3D textures" in docs/volume-arithmetic.md.
#pragma once

#include "generators/math/probes.h"

namespace texq {

// The slice of an addressed position's later tap (side 0) or its first, or -1 for the border.
inline Halide::Expr slice_at(const Halide::Expr &position, const Halide::Expr &side,
                             const Axis &axis) {
    return through_apron(first_tap(position) + 1 - side, axis);
}

// The share of the level that is so many past a sample's finer one, out of box_axis_weight.
inline Halide::Expr level_share(const Halide::Expr &lod, const Halide::Expr &later) {
    return share_of(later == 0, lod & 255) * (box_axis_weight / 256);
}

// Adds a whole binary64 sum to another, with an int32 share out of box_axis_weight.
inline Halide::Expr add_share(const Halide::Expr &before, const Halide::Expr &sum,
                              const Halide::Expr &share) {
    return before +
           weighted_sum({{make_weight(share, Halide::Float(64), 1.0 / box_axis_weight), sum}});
}

} // namespace texq
