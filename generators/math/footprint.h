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

// binary32, in level-0 texels.
struct Ellipse {
    Halide::Expr major_square;
    Halide::Expr major;
    Halide::Expr minor;
    Halide::Expr axis_u; // the longer axis
    Halide::Expr axis_v;
};

Ellipse ellipse_of(const Derivatives &derivatives);
// At most `cap` probes along the longer axis.
Footprint oblong_footprint(const Ellipse &ellipse, const Halide::Expr &cap);

// From the bits of a float.
Footprint footprint_of_lod(const Halide::Expr &bits);

// A footprint under LodRules.
struct Planned {
    Halide::Expr lod; // int32, within the chain
    Halide::Expr probes;
    Halide::Expr magnified;
    Halide::Expr step_u; // binary32: half the step between probes, in textures
    Halide::Expr step_v;
    Halide::Expr reported_lod; // binary32
};

Planned plan(const Footprint &footprint, const Halide::Func &rules, const LevelFields &params);
// The same for the sharp filter, with an ellipse in place of probes. `lod` is added to its own.
Planned plan_sharp(const Ellipse &ellipse, const Halide::Expr &lod, const Halide::Func &rules,
                   const LevelFields &params);
// That of a sample with a LOD in place of derivatives.
Ellipse unit_circle();
// A TexelFilter.
Halide::Expr filter_for(const Halide::Expr &magnified, const Halide::Func &rules);

// The first three in one int32, as common/kernel_contract.h describes, and out of it again.
Halide::Expr detail_of(const Planned &planned);
Halide::Expr lod_in(const Halide::Expr &detail);
Halide::Expr probes_in(const Halide::Expr &detail);
Halide::Expr is_magnified(const Halide::Expr &detail);

} // namespace texq
