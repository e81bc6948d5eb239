// Points to positions, and positions to the places of their taps. A probe is one bilinear or
// nearest lookup.
#include "generators/math/probes.h"
#include "generators/base/kernel_generator.h"
#include "generators/math/footprint.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// One probe on level 0, before addressing. Like the next kernel, it keeps neighbours together where
// a repeating mode's points jump by a period.
class LocatePoints : public KernelGenerator<LocatePoints> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Output<Func> positions{"positions", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields);
        const Var i("i");
        const auto along = [&](const Func &points, const Axis &axis) {
            return position_of(point_near(points(i), points(0), axis), axis, params.bilinear());
        };
        positions(i) = select(u(i) == hidden_point, Tuple(hidden_position, 0),
                              Tuple(along(u, params.x()), along(v, params.y())));
        declare_dense(fields, u, v);
        arrange_tuple(positions);
    }
};

// A row of positions for each probe, on one level and before addressing. If `apart`, they are
// addressed, and `level` counts from each sample's own finer level, up to `last_level`.
class PlaceProbes : public KernelGenerator<PlaceProbes> {
  public:
    GeneratorParam<bool> apart{"apart", false};
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> rules{"rules"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Input<Buffer<int32_t, 1>> details{"details"};
    Input<Buffer<float, 1>> step_u{"step_u"};
    Input<Buffer<float, 1>> step_v{"step_v"};
    Input<int32_t> level{"level"};
    Input<int32_t> last_level{"last_level"};
    Input<int32_t> most_probes{"most_probes"};
    Output<Func> positions{"positions", {Int(32), Int(32)}, 2};

    void generate() {
        const LevelFields params(fields, apart);
        const Var probe("probe");
        const Var i("i");
        const Expr own = apart ? min((lod_in(details(i)) >> 8) + level, last_level) : Expr(level);
        const auto is_bilinear = [&](const Expr &magnified) {
            return filter_for(magnified, rules) != static_cast<int>(TexelFilter::nearest);
        };
        const Expr usual = is_bilinear(cast<bool>(0)) && is_bilinear(cast<bool>(1));
        const Expr bilinear = usual || is_bilinear(is_magnified(details(i)));
        const Expr one_probe = most_probes == 1;
        const auto along = [&](const Func &points, const Func &steps, const Axis &base,
                               bool across) {
            const Axis axis = on_level(base, own);
            const Expr point = apart ? point_on_level(points(i), base, own)
                                     : point_near(points(i), points(0), axis);
            ProbeLine line = probe_line(point, steps(i), axis, bilinear);
            line.step = select(one_probe, 0, line.step);
            if (apart) {
                line.centre = near_zero(line.centre, u(i), axis);
            } else if (across) {
                // Its one probe does not move.
                line.centre = select(u(i) == hidden_point, hidden_position, line.centre);
            }
            const Expr position = line.at(probe, probes_in(details(i)), bilinear);
            return apart ? locate_position(position, u(i), axis) : position;
        };
        positions(probe, i) = {along(u, step_u, params.x(), true),
                               along(v, step_v, params.y(), false)};
        declare_dense(fields, rules, u, v, details, step_u, step_v);
        arrange_rows(positions);
        if (!apart && !using_autoscheduler()) {
            Func(positions).specialize(usual).specialize(one_probe);
        }
    }
};

// Addresses positions, once they are moved `across` and `down` and keep only some of their bits.
class Address : public KernelGenerator<Address> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<int32_t> across{"across"};
    Input<int32_t> down{"down"};
    Input<int32_t> kept_bits{"kept_bits"};
    Output<Func> addressed{"addressed", {Int(32), Int(32)}, 1};

    void generate() {
        const LevelFields params(fields, true);
        const Var i("i");
        const Expr is_border = x(i) == hidden_position;
        const auto along = [&](const Expr &at, const Expr &move, const Axis &axis) {
            const Expr moved = (select(is_border, 0, at) + move) & kept_bits;
            return select(is_border, hidden_on(axis), address_any(moved, axis));
        };
        addressed(i) = {along(x(i), across, params.x()), along(y(i), down, params.y())};
        declare_dense(fields, x, y);
        arrange_tuple(addressed);
    }
};

// Of each position's first tap, under an OffsetRule.
class TapOffsets : public KernelGenerator<TapOffsets> {
  public:
    Input<Buffer<int32_t, 1>> rule{"rule"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<uint32_t, 1>> offsets{"offsets"};

    void generate() {
        const Var i("i");
        const Expr plain = field_at(rule, offsetof(OffsetRule, ribbon_gap)) == 0;
        offsets(i) =
            select(plain, tap_offset(rule, x(i), y(i), false), tap_offset(rule, x(i), y(i), true));
        declare_dense(rule, x, y);
        arrange_tuple(offsets, Int(32), {plain});
    }
};

// Column and row. `flipped` says that positions count rows from the bottom.
class TexelIndex : public KernelGenerator<TexelIndex> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> slices{"slices"};
    Input<bool> flipped{"flipped"};
    Output<Buffer<int32_t, 2>> indices{"indices"};

    void generate() {
        const LevelFields params(fields);
        const Var c("c");
        const Var i("i");
        indices(c, i) = mux(c, {addressed_index(x(i), params.x()),
                                addressed_row(y(i), params.y(), slices(i), flipped)});
        declare_dense(fields, x, y, slices);
        declare_interleaved(2, indices);
        arrange({{{indices, Work::planar, Int(32), 2}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::LocatePoints, locate_points)
HALIDE_REGISTER_GENERATOR(texq::PlaceProbes, place_probes)
HALIDE_REGISTER_GENERATOR(texq::Address, address)
HALIDE_REGISTER_GENERATOR(texq::TapOffsets, tap_offsets)
HALIDE_REGISTER_GENERATOR(texq::TexelIndex, texel_index)
