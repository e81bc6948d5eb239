// A sample's LOD or derivatives to its levels, filter and probes.
#include "generators/base/kernel_generator.h"
#include "generators/math/footprint.h"
#include "generators/math/level_fields.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

std::vector<Type> plan_types() {
    return {Int(32), Float(32), Float(32), Float(32)};
}

Tuple as_outputs(const Planned &planned) {
    return {detail_of(planned), planned.step_u, planned.step_v, planned.reported_lod};
}

class FootprintOfLod : public KernelGenerator<FootprintOfLod> {
  public:
    GeneratorParam<bool> sharp{"sharp", false};
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> rules{"rules"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Output<Func> planned{"planned", plan_types(), 1};

    void generate() {
        const Var i("i");
        const LevelFields params(fields);
        const Footprint given = footprint_of_lod(lods(i));
        planned(i) = as_outputs(sharp ? plan_sharp(unit_circle(), given.lod, rules, params)
                                      : plan(given, rules, params));
        declare_dense(fields, rules, lods);
        arrange_tuple(planned);
    }
};

// The scales take the derivatives of u and of v to texels.
class FootprintOfDerivatives : public KernelGenerator<FootprintOfDerivatives> {
  public:
    GeneratorParam<bool> oblong{"oblong", true}; // for a largest anisotropy above 1
    GeneratorParam<bool> sharp{"sharp", false};
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> rules{"rules"};
    Input<Buffer<float, 1>> ux{"ux"};
    Input<Buffer<float, 1>> vx{"vx"};
    Input<Buffer<float, 1>> uy{"uy"};
    Input<Buffer<float, 1>> vy{"vy"};
    Input<float> u_scale{"u_scale"};
    Input<float> v_scale{"v_scale"};
    Output<Func> planned{"planned", plan_types(), 1};

    void generate() {
        const Var i("i");
        const LevelFields params(fields);
        const Derivatives derivatives{ux(i) * u_scale, vx(i) * v_scale, uy(i) * u_scale,
                                      vy(i) * v_scale};
        declare_dense(fields, rules, ux, vx, uy, vy);
        if (!oblong) {
            planned(i) = as_outputs(plan(round_footprint(derivatives), rules, params));
            arrange_tuple(planned);
            return;
        }
        // Its roots and divisions wait on each other, so two short loops overlap better than one.
        const Ellipse found = ellipse_of(derivatives);
        Func ellipse("ellipse");
        ellipse(i) = {found.major_square, found.major, found.minor, found.axis_u, found.axis_v};
        const FuncRef kept = ellipse(i);
        const Expr cap = field_at(rules, offsetof(LodRules, anisotropy));
        const Ellipse again{kept[0], kept[1], kept[2], kept[3], kept[4]};
        planned(i) = as_outputs(sharp ? plan_sharp(again, 0, rules, params)
                                      : plan(oblong_footprint(again, cap), rules, params));
        declare_dense(Func(planned).output_buffers().front());
        arrange({{{ellipse, Work::planar, Float(32)}, {planned, Work::planar, Float(32)}},
                 Extent::span});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::FootprintOfLod, footprint_of_lod)
HALIDE_REGISTER_GENERATOR(texq::FootprintOfDerivatives, footprint_of_derivatives)
