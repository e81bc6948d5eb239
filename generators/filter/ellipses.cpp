// The sharp filter where it shrinks.
#include "generators/base/groups.h"
#include "generators/base/kernel_generator.h"
#include "generators/filter/ellipse_weights.h"
#include "generators/math/footprint.h"
#include "generators/resize/overshoot.h"
#include "generators/schedule/resampling.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Each sample's position on its own level, before addressing.
class PlaceEllipses : public KernelGenerator<PlaceEllipses> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<Buffer<int32_t, 1>> details{"details"};
    Input<int32_t> last_level{"last_level"};
    Output<Func> positions{"positions", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const Expr level = min(lod_in(details(i)) >> 8, last_level);
        const auto along = [&](const Func &points, const Axis &base) {
            return place_point(point_on_level(points(i), base, level), on_level(base, level),
                               cast<bool>(1));
        };
        positions(i) = {along(u, params.x()), along(v, params.y())};
        declare_dense(fields, u, v, details);
        arrange_tuple(positions);
    }
};

// Adds the `rows` of a window to one sample's sums, total and bounds, which may be the same arrays
// as it writes. The position counts from the window's first texel, and its texels have four slots.
class AddEllipse : public KernelGenerator<AddEllipse> {
  public:
    Input<Buffer<float, 1>> window{"window"};
    Input<int32_t> pitch{"pitch"}; // in texels
    Input<int32_t> rows{"rows"};
    Input<int32_t[5]> ellipse{"ellipse"};
    Input<bool> floating{"floating"};
    Input<Buffer<float, 1>[4]> before{"before"};
    Output<Func> after{"after", {Float(32), Float(32), Float(32), Float(32)}, 1};

    void generate() {
        const DeviceEllipse taps{ellipse[0], ellipse[1], ellipse[2], ellipse[3], ellipse[4]};
        const auto first_row = [&](int radius) { return max(taps.first_row(radius), 0); };
        const auto rows_within = [&](int radius) {
            return min(taps.last_row(radius) + 1, rows) - first_row(radius);
        };
        const Var c("c");
        const Var run("run");
        // A quotient that is exact for so few runs.
        const Expr passed = i32((f32(run) + 0.5F) * (1 / f32(taps.runs())));
        const Expr row = first_row(ellipse_radius) + passed;
        const Expr first =
            taps.first_column(row, ellipse_radius) + ellipse_run * (run - passed * taps.runs());
        Func starts("starts");
        starts(run) = {4 * (row * pitch + first), first * subtexels - taps.middle_of(row),
                       square_down(taps, row)};
        // The even taps of a run are in one half of a vector, and the odd ones in the other.
        Func squares("squares");
        squares(c, run) =
            square_across(taps, starts(run)[1] + even_then_odd(c) * subtexels) + starts(run)[2];
        Func weights("weights");
        weights(c, run) = ellipse_weight(squares(c, run));
        Func halves("halves");
        halves(c, run) = sum_of_four([&](int pair) {
            const Expr weight = repeat_lane(weights(c, run), 4, pair);
            const Expr tap =
                window(unsafe_promise_clamped(starts(run)[0], 0, 1 << 20) + 8 * pair + c);
            return weight * select(floating && weight == 0, 0.0F, tap);
        });

        const RDom each(0, taps.runs() * rows_within(ellipse_radius));
        const auto folded = [&](const Func &eight) { return eight(c, each) + eight(c + 4, each); };
        Func sums("sums");
        sums(c) = {before[0](c), 0.0F};
        sums(c) = {sums(c)[0] + folded(halves), sums(c)[1] + folded(weights)};

        const RDom inner(0, taps.columns(1), first_row(1), rows_within(1));
        const Expr column =
            min(taps.first_column(inner.y, 1) + inner.x, taps.last_column(inner.y, 1));
        const Expr tap = window(4 * (inner.y * pitch + column) + c);
        Func bounds("bounds");
        bounds(c) = {before[2](c), before[3](c)};
        const Bounds wider =
            Bounds{bounds(c)[0], bounds(c)[1]}.with(select(floating, for_bounds(tap), tap));
        bounds(c) = {wider.lower, wider.upper};

        const auto part = [&](int slot) { return repeat_lane(sums(c)[1], 4, slot); };
        after(c) = {sums(c)[0], before[1](c) + sum_of_four(part), bounds(c)[0], bounds(c)[1]};

        declare_dense(window);
        for (int which = 0; which < 4; ++which) {
            declare_dense(ImageParam(before[which]));
        }
        Func(after).output_buffers().front().dim(0).set_bounds(0, 4);
        add_last_passes();
        Func(after).vectorize(c, 4);
        for (const Func &stage : {sums, bounds}) {
            keep_as_vector(stage, LoopLevel(after, c));
        }
        keep_for(schedule_blocks_of_turns(sums), {starts, squares, weights, halves});
        Func(after).specialize(floating);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::PlaceEllipses, place_ellipses)
HALIDE_REGISTER_GENERATOR(texq::AddEllipse, add_ellipse)
