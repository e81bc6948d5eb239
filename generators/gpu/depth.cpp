// Samples of a 3D texture on a GPU: every format of one texel type, in one launch.
#include "generators/math/depth.h"
#include "generators/gpu/sample_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Its w is in `weight_table`.
class SampleInDepth : public SampleGenerator<SampleInDepth> {
  public:
    void generate() {
        plan_samples();
        const Func coarser = sum_slices(place_on_level(1), 1);
        const Func on_finer = place_on_level(0);
        const Func finer = sum_slices(on_finer, 0);
        Func mixed("mixed");
        const auto mix = [&](int which) {
            return add_share(
                add_share(Expr(-0.0), coarser(c, x, y)[which], level_share(planned(lod), 1)),
                finer(c, x, y)[which], level_share(planned(lod), 0));
        };
        mixed(c, x, y) = {mix(0), mix(1)};
        work.stages.push_back(mixed);

        const Expr value = scaled(c, with_alpha_undone(mixed));
        Func results("results");
        results(c, x, y) =
            select(answers(Answer::lod), reinterpret<uint32_t>(planned(reported_lod)),
                   answers(Answer::index), reinterpret<uint32_t>(texel_index()), own_format(),
                   unless_sole_tap(on_finer, stored(c, value, true)),
                   round_for_type(value, TexelType::f32, false, cast<bool>(1), get_target()));
        store(results, select(own_format(), storage_type(type).bits(), 32), work);
    }

  private:
    enum PlanField : std::uint8_t { lod, filter, reported_lod, point_w };
    // After a position for each axis.
    enum LevelField : std::uint8_t { level_index = 3, origin, pitch, turns };

    [[nodiscard]] Expr planned(PlanField field) const { return plan_(x, y)[field]; }
    [[nodiscard]] Expr point_along(int axis) const {
        return axis == 2 ? planned(point_w) : point(axis);
    }
    [[nodiscard]] Axis base_axis(int axis) const {
        return axis == 2 ? LevelFields(TEXQ_ARGUMENTS(depth)).x() : axes()[axis];
    }

    void plan_samples() {
        find_points();
        const Expr bits = weight_table(given(TEXQ_ARGUMENTS(given_layers)));
        // Its stretch and its shift follow those of u and v.
        Func to_texels;
        to_texels(c) = terms()(4 + c);
        const auto w = [&](bool q16) {
            return point_of_batch({bits, bits}, q16, TEXQ_ARGUMENT(depth_normalised) != 0,
                                  to_texels, {base_axis(2), base_axis(2)})[0];
        };
        const Planned made = plan(given_footprint(), TEXQ_ARGUMENTS(rules), params());
        plan_(x, y) = {made.lod, filter_for(made.magnified, TEXQ_ARGUMENTS(rules)),
                       made.reported_lod, select(TEXQ_ARGUMENT(q16) != 0, w(true), w(false))};
        work.stages.push_back(plan_);
    }

    [[nodiscard]] Expr position_on(const Expr &level, int axis, const Expr &bilinear) const {
        const Axis side = on_level(base_axis(axis), level);
        const Expr place = point_on_level(point_along(axis), base_axis(axis), level);
        return address(near_zero(position_of(place, side, bilinear), point(0), side), side);
    }

    // The level that is so many past the finer one.
    Func place_on_level(int later) {
        const Expr has_share = level_share(planned(lod), later) > 0;
        const Expr level = (planned(lod) >> 8) + select(has_share, later, 0);
        const Expr bilinear = planned(filter) != static_cast<int>(TexelFilter::nearest);
        Func placed("placed");
        placed(x, y) = {position_on(level, 0, bilinear),
                        position_on(level, 1, bilinear),
                        position_on(level, 2, bilinear),
                        level,
                        of_level(offsetof(DeviceArguments, origins), level),
                        of_level(offsetof(DeviceArguments, pitches), level),
                        select(has_share, 2, 0)};
        work.stages.push_back(placed);
        return placed;
    }

    Expr start_of(const Func &placed, const Expr &side, const Expr &tap) {
        const FuncRef at = placed(x, y);
        const auto axis = [&](int which) { return on_level(base_axis(which), at[level_index]); };
        const Expr slice = slice_at(at[2], side, axis(2));
        const Expr first = at[origin] + max(slice, 0) * axis(1).size * i32(abs(at[pitch]));
        return start_on({at[level_index], first, at[pitch], axis(0), axis(1)},
                        (first_tap(at[0]) + tap % 2) | (slice >> 31), first_tap(at[1]) + tap / 2);
    }

    // Plain, and weighted by alpha.
    Func sum_slices(const Func &placed, int later) {
        const Var side("side");
        const Var tap("tap");
        Func starts("starts");
        starts(tap, side, x, y) = without_bounds(start_of(placed, side, tap));
        Func taps("taps");
        taps(c, tap, side, x, y) = number_in(c, tap_bits(starts(tap, side, x, y)), own_format());

        const FuncRef at = placed(x, y);
        RDom turn(0, 2, "slices" + std::to_string(later));
        turn.where(turn.x < at[turns]);
        std::array<Quad, 2> quads;
        for (int index = 0; index < 4; ++index) {
            quads[0][index] = taps(c, index, turn.x, x, y);
            quads[1][index] = weight_by_alpha(quads[0][index], taps(3, index, turn.x, x, y));
        }
        const Expr in_binary32 =
            type == TexelType::f16 ? own_format() && TEXQ_ARGUMENT(straight) == 0 : cast<bool>(0);
        Func sums = sum_probes({c, x, y}, {{{quads[0], in_binary32}, {quads[1], cast<bool>(0)}},
                                           fraction(at[0]),
                                           fraction(at[1]),
                                           share_of(turn.x == 1, fraction(at[2]))});
        work.loops.push_back({sums, turn, {starts, taps}});
        return sums;
    }

    // Arithmetic keeps every value but a NaN's payload, so a tap with all the weight is copied.
    Expr unless_sole_tap(const Func &placed, const Expr &computed) {
        if (!is_floating(type)) {
            return computed;
        }
        const FuncRef at = placed(x, y);
        Func sole("sole");
        sole(x, y) = without_bounds(start_of(placed, 1, 0));
        work.stages.push_back(sole);
        return select(fraction(at[0] | at[1] | at[2] | planned(lod)) == 0,
                      u32(tap_bits(sole(x, y))), computed);
    }

    Expr texel_index() {
        const auto nearest = [&](int axis) { return position_on(0, axis, cast<bool>(0)); };
        const Expr slice = slice_at(nearest(2), 1, base_axis(2));
        return select(slice < 0, -1, c == 0, addressed_index(nearest(0), axes()[0]),
                      addressed_row(nearest(1), axes()[1], slice, TEXQ_ARGUMENT(flipped) != 0));
    }

    Func plan_{"plan"};
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::SampleInDepth, sample_in_depth)
