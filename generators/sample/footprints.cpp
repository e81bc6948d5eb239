// A sample's LOD or derivatives to its levels, filter and probes.
#include "generators/base/kernel_generator.h"
#include "generators/math/footprint.h"
#include "generators/math/level_fields.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

std::vector<Type> plan_types() {
    return {Int(32), Int(32), Int(32), Float(32), Float(32), Float(32)};
}

class FootprintOfLod : public KernelGenerator<FootprintOfLod> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> rules{"rules"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Output<Func> planned{"planned", plan_types(), 1};

    void generate() {
        const Var i("i");
        planned(i) = plan(footprint_of_lod(lods(i)), rules, LevelFields(fields));
        declare_dense(fields, rules, lods);
        arrange_tuple(planned);
    }
};

// The scales take the derivatives of u and of v to texels.
class FootprintOfDerivatives : public KernelGenerator<FootprintOfDerivatives> {
  public:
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
        const Expr cap = rules(static_cast<int>(offsetof(LodRules, anisotropy) / sizeof(int32_t)));
        const Expr oblong = cap > 1;
        planned(i) = select(oblong, plan(oblong_footprint(derivatives, cap), rules, params),
                            plan(round_footprint(derivatives), rules, params));
        declare_dense(fields, rules, ux, vx, uy, vy);
        arrange_tuple(planned, Int(32), {oblong});
    }
};

// The least and the most of some whole blocks of values, by which the runtime picks a span's route.
class RangeOf : public KernelGenerator<RangeOf> {
  public:
    Input<Buffer<int32_t, 1>> values{"values"};
    Input<int32_t> blocks{"blocks"};
    Output<Buffer<int32_t, 1>> range{"range"};

    void generate() {
        const Var i("i");
        const RDom block(0, blocks);
        const Expr value = values(block * block_samples + i);
        Func lanes("lanes");
        lanes(i) = {Int(32).max(), Int(32).min()};
        lanes(i) = {min(lanes(i)[0], value), max(lanes(i)[1], value)};
        const RDom lane(0, block_samples);
        Func whole("whole");
        whole() = {Int(32).max(), Int(32).min()};
        whole() = {min(whole()[0], lanes(lane)[0]), max(whole()[1], lanes(lane)[1])};
        range(i) = select(i == 0, whole()[0], whole()[1]);
        declare_dense(values);
        range.dim(0).set_bounds(0, 2);
        schedule_reduction(lanes, whole, lane, range);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::RangeOf, range_of)
HALIDE_REGISTER_GENERATOR(texq::FootprintOfLod, footprint_of_lod)
HALIDE_REGISTER_GENERATOR(texq::FootprintOfDerivatives, footprint_of_derivatives)
