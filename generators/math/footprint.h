// Derivatives to a LOD and a line of probes: "Level of detail" in docs/arithmetic.md.
#pragma once

#include "generators/math/level_fields.h"

namespace texq {

// binary32, in level-0 texels for each pixel across (x) and down (y).
struct Derivatives {
    Halide::Expr ux;
    Halide::Expr vx;
    Halide::Expr uy;
    Halide::Expr vy;
};

struct Footprint {
    Halide::Expr lod;    // int32, in 1/256 levels
    Halide::Expr probes; // int32
    Halide::Expr axis_u; // binary32: the line that the probes share, in level-0 texels
    Halide::Expr axis_v;
};

Footprint round_footprint(const Derivatives &derivatives);
// At most `cap` probes along the longer axis of the footprint's ellipse.
Footprint oblong_footprint(const Derivatives &derivatives, const Halide::Expr &cap);

// From the bits of a float.
Footprint footprint_of_lod(const Halide::Expr &bits);

// Under LodRules, as int32: the LOD within the chain, the count of probes, the TexelFilter, half
// the step between probes in textures, and the LOD that a query reports.
Halide::Tuple plan(const Footprint &footprint, const Halide::Func &rules,
                   const LevelFields &params);

} // namespace texq
