// Changes to a finished level's own texels: normals and alpha coverage.
#include "generators/base/kernel_generator.h"
#include "generators/math/texel.h"
#include "generators/math/vectors.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// A component of 0 is stored as `zero`, and one of 1 as `zero` + `one`.
class Renormalise : public KernelGenerator<Renormalise> {
  public:
    Input<Buffer<double, 1>> x{"x"};
    Input<Buffer<double, 1>> y{"y"};
    Input<Buffer<double, 1>> z{"z"};
    Input<double> zero{"zero"};
    Input<double> one{"one"};
    Output<Func> unit{"unit", {Float(64), Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        unit(i) = stored_normal({x(i) - zero, y(i) - zero, z(i) - zero}, zero, one);
        declare_dense(x, y, z);
        arrange_tuple(unit, Float(64));
    }
};

// Values from `threshold` up must come out `passing` or more, and the rest `failing` or less,
// however they are then rounded.
class ScaleAlpha : public KernelGenerator<ScaleAlpha> {
  public:
    Input<Buffer<double, 1>> alpha{"alpha"};
    Input<double> scale{"scale"};
    Input<double> threshold{"threshold"};
    Input<double> failing{"failing"};
    Input<double> passing{"passing"};
    Input<double> opaque{"opaque"};
    Output<Buffer<double, 1>> scaled{"scaled"};

    void generate() {
        const Var i("i");
        const Expr value = alpha(i) * scale;
        scaled(i) = select(!is_finite(alpha(i)), alpha(i), alpha(i) >= threshold,
                           clamp(value, passing, opaque), value > failing, failing, value);
        declare_dense(alpha);
        arrange_tuple(scaled, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Renormalise, renormalise)
HALIDE_REGISTER_GENERATOR(texq::ScaleAlpha, scale_alpha)
