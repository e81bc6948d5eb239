// A sample's LOD or derivatives to its levels, filter and probes.
#include "footprint.h"
#include "grid_fields.h"
#include "kernel_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// The LOD within the chain, the count of probes, the TexelFilter, half the step between probes in
// textures, and the LOD that a query reports.
std::vector<Type> plan_types() {
    return {Int(32), Int(32), Int(32), Float(32), Float(32), Float(32)};
}

Expr rule(const Func &rules, std::size_t offset) {
    return rules(static_cast<int>(offset / sizeof(int32_t)));
}

Tuple plan(const Footprint &footprint, const Func &rules, const GridFields &grid) {
    const Expr lod =
        clamp(footprint.lod + rule(rules, offsetof(LodRules, bias)),
              rule(rules, offsetof(LodRules, least)), rule(rules, offsetof(LodRules, most)));
    const Expr filter =
        select(lod <= 0 && footprint.probes == 1, rule(rules, offsetof(LodRules, magnify)),
               rule(rules, offsetof(LodRules, minify)));
    const Expr mip = rule(rules, offsetof(LodRules, mip));
    const Expr last = select(mip == static_cast<int>(MipFilter::none), 0,
                             rule(rules, offsetof(LodRules, last_level)));
    const Expr whole_levels = mip == static_cast<int>(MipFilter::nearest);
    const Expr inside = clamp(lod, 0, last * 256);
    // A line of probes is costly, so it reads two levels only in the middle half between them.
    const Expr steepened = (inside & -256) + clamp(2 * (inside & 255) - 128, 0, 256);
    const Expr in_chain =
        (select(footprint.probes > 1, steepened, inside) + select(whole_levels, 128, 0)) &
        select(whole_levels, -256, -1);
    const auto half_step = [&](const Expr &texels, const Axis &axis) {
        if (Internal::is_const_zero(texels)) {
            return texels;
        }
        return clamp(texels * (1 / f32(axis.size)), -1.0F, 1.0F) * (0.5F / f32(footprint.probes));
    };
    return {in_chain,
            footprint.probes,
            filter,
            half_step(footprint.axis_u, grid.x()),
            half_step(footprint.axis_v, grid.y()),
            f32(lod) * 0x1p-8F};
}

class FootprintOfLod : public KernelGenerator<FootprintOfLod> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
    Input<Buffer<int32_t, 1>> rules{"rules"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Output<Func> planned{"planned", plan_types(), 1};

    void generate() {
        const Var i("i");
        const auto limit = static_cast<float>(farthest_lod);
        const Expr lod = i32(round(clamp(float_or_zero(lods(i)), -limit, limit) * 256));
        planned(i) = plan({lod, 1, 0.0F, 0.0F}, rules, GridFields(fields));
        declare_dense(fields, rules, lods);
        arrange_tuple(planned);
    }
};

// The scales take the derivatives of u and of v to texels.
class FootprintOfSlopes : public KernelGenerator<FootprintOfSlopes> {
  public:
    Input<Buffer<int32_t, 1>> fields{"grid"};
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
        const GridFields grid(fields);
        const Slopes slopes{ux(i) * u_scale, vx(i) * v_scale, uy(i) * u_scale, vy(i) * v_scale};
        const Expr cap = rule(rules, offsetof(LodRules, anisotropy));
        const Expr oblong = cap > 1;
        planned(i) = select(oblong, plan(oblong_footprint(slopes, cap), rules, grid),
                            plan(round_footprint(slopes), rules, grid));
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
HALIDE_REGISTER_GENERATOR(texq::FootprintOfSlopes, footprint_of_slopes)
