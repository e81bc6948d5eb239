// The sharp filter and OpenCV's on a GPU: every format of one texel type in one launch.
#include "generators/filter/ellipse_weights.h"
#include "generators/gpu/sample_generator.h"
#include "generators/resize/overshoot.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

class FilterWideOnDevice : public SampleGenerator<FilterWideOnDevice> {
  public:
    void generate() {
        find_points();
        place();
        const Func square = sum_square();
        const Func runs = sum_ellipse();
        const Func inner = bound_ellipse();

        const FuncRef kept = square(c, x, y);
        const Bounds cross =
            bounds_of_cross({kept[2], kept[3]}, {kept[4], kept[5]}, {kept[6], kept[7]});
        const Expr on_base = placed(level) == 0;
        const Bounds bounds = Bounds{select(on_base, cross.lower, largest_number),
                                     select(on_base, cross.upper, -largest_number)}
                                  .with({inner(c, x, y)[0], inner(c, x, y)[1]});
        const Expr sum = select(shrinks(), runs(c, x, y)[0] / runs(c, x, y)[1], kept[0] + kept[1]);
        Func settled("settled");
        settled(c, x, y) =
            saturated(limited(sum, {select(is_sharp(), bounds.lower, -largest_number),
                                    select(is_sharp(), bounds.upper, largest_number)}));
        work.stages.push_back(settled);

        Expr result = result_of(settled);
        if (is_floating(type)) {
            const Expr is_sole = own_format() && !shrinks() &&
                                 (is_hidden() || fraction(placed(base_x) | placed(base_y)) == 0);
            const Expr start = start_of(0, first_tap(placed(base_x)), first_tap(placed(base_y)));
            result = select(is_sole, u32(tap_bits(start)), result);
        }
        Func results("results");
        results(c, x, y) =
            select(answers(Answer::lod), reinterpret<uint32_t>(placed(reported_lod)), result);
        store(results, select(own_format(), storage_type(type).bits(), 32), work);
    }

  private:
    enum Field : std::uint8_t {
        base_x,
        base_y,
        level,
        own_x,
        own_y,
        width,
        height, // 0 for a square
        shear,
        origin,
        pitch,
        reported_lod
    };

    [[nodiscard]] Expr placed(Field field) const { return placed_(x, y)[field]; }
    [[nodiscard]] Expr kind() const { return TEXQ_ARGUMENT(rules.magnify); }
    [[nodiscard]] Expr is_sharp() const { return kind() == static_cast<int>(TexelFilter::sharp); }
    [[nodiscard]] Expr is_hidden() const { return point(0) == hidden_point; }
    [[nodiscard]] Expr shrinks() const { return placed(height) != 0; }
    [[nodiscard]] DeviceEllipse ellipse() const {
        return {placed(own_x), placed(own_y), placed(width), placed(height), placed(shear)};
    }

    void place() {
        const Ellipse own = ellipse_of(derivatives());
        const Expr has_own = is_batch() ? has(Detail::derivatives) : cast<bool>(1);
        const Ellipse unit = unit_circle();
        Func shape("shape");
        shape(x, y) = select(has_own, Tuple(own.major, own.minor, own.axis_u, own.axis_v),
                             Tuple(unit.major, unit.minor, unit.axis_u, unit.axis_v));
        const FuncRef kept = shape(x, y);
        const Planned made =
            plan_sharp({0.0F, kept[0], kept[1], kept[2], kept[3]},
                       is_batch() ? given_footprint().lod : 0, TEXQ_ARGUMENTS(rules), params());

        const Expr is_square =
            made.magnified || !is_sharp() || is_hidden() || TEXQ_ARGUMENT(affine) != 0;
        const Expr wanted = select(is_square, 0, made.lod >> 8);
        const Expr on = min(wanted, TEXQ_ARGUMENT(rules.last_level));
        const auto position = [&](int axis, const Expr &index) {
            const Axis side = on_level(axes()[axis], index);
            const Expr folded = point_on_level(point(axis), axes()[axis], index);
            return near_zero(position_of(folded, side, params().bilinear()), point(0), side);
        };
        const auto base = [&](int axis) {
            return unless_exact(position(axis, 0), axis, axes()[axis], cast<bool>(1));
        };
        const auto grown = [&](const Expr &length, int axis) {
            return DeviceEllipse::grown(length, wanted - on, on_level(axes()[axis], on).size);
        };
        placed_(x, y) = {base(0),
                         base(1),
                         on,
                         position(0, on),
                         position(1, on),
                         grown(i32(made.step_u), 0),
                         select(is_square, 0, grown(made.probes, 1)),
                         i32(made.step_v),
                         of_level(offsetof(DeviceArguments, origins), on),
                         of_level(offsetof(DeviceArguments, pitches), on),
                         made.reported_lod};
        work.stages.insert(work.stages.end(), {shape, placed_});
    }

    // On level 0, or on the sample's own.
    Expr start_of(const Expr &on, const Expr &column, const Expr &row) {
        const bool is_base = Internal::is_const_zero(on);
        const DeviceLevel own{on, is_base ? TEXQ_ARGUMENT(origins) : placed(origin),
                              is_base ? TEXQ_ARGUMENT(pitches) : placed(pitch),
                              on_level(axes()[0], on), on_level(axes()[1], on)};
        return select(is_hidden(), in_border,
                      start_on(own, first_tap(address_any(column * subtexels, own.across)),
                               first_tap(address_any(row * subtexels, own.down))));
    }

    // The stages from a texel's start to its weighted numbers, which are the last.
    std::vector<Func> fetch(std::vector<Var> over, const Expr &start) {
        Func starts("starts");
        starts(over) = without_bounds(start);
        const Expr kept = starts(over);
        over.insert(over.begin(), c);
        std::vector<Func> stages = numbers_of(over, tap_bits(kept));
        stages.insert(stages.begin(), starts);
        return stages;
    }

    RDom turns(const Expr &count) {
        Func counted("counted");
        counted(x, y) = count;
        work.stages.push_back(counted);
        RDom turn(0, 1 << 16);
        turn.where(turn.x < counted(x, y));
        return turn;
    }

    // The sums of the even and the odd columns, the bounds of the cross's three parts, and the sum
    // of one column. That is last, since Halide would let elements after it see its new value.
    Func sum_square() {
        Expr side = 0;
        Expr inverse = 0; // with 8 bits of fraction
        for (const TexelFilter filter :
             {TexelFilter::sharp, TexelFilter::opencv_cubic, TexelFilter::opencv_lanczos4}) {
            const Expr is_chosen = kind() == static_cast<int>(filter);
            side = select(is_chosen, square_side(filter), side);
            inverse = select(is_chosen, 255 / square_side(filter) + 1, inverse);
        }
        const auto column_of = [&](const Expr &tap) { return tap * inverse >> 8; };
        const auto row_of = [&](const Expr &tap) { return tap - column_of(tap) * side; };
        const Var tap("tap");
        const std::vector<Func> stages = fetch(
            {tap, x, y}, start_of(0, first_tap(placed(base_x)) + 1 - side / 2 + column_of(tap),
                                  first_tap(placed(base_y)) + 1 - side / 2 + row_of(tap)));
        const RDom turn = turns(select(placed(level) == 0, side * side, 0));
        const Expr column = column_of(turn.x);
        const Expr row = row_of(turn.x);
        const auto weight = [&](Field position, const Expr &index) {
            const Expr entry = (kind() - static_cast<int>(TexelFilter::sharp)) * subtexels +
                               fraction(placed(position));
            return reinterpret<float>(
                weight_table(anywhere(entry * phase_weights + place_in_phase(index))));
        };
        const Expr number = stages.back()(c, turn.x, x, y);

        Func sums("square");
        sums(c, x, y) = {0.0F,
                         0.0F,
                         largest_number,
                         -largest_number,
                         largest_number,
                         -largest_number,
                         largest_number,
                         -largest_number,
                         0.0F};
        const FuncRef before = sums(c, x, y);
        const Expr down = select(row == 0, 0.0F, before[8]) + weight(base_y, row) * number;
        std::vector<Expr> after;
        for (const int odd : {0, 1}) {
            after.push_back(select(row == side - 1 && column % 2 == odd,
                                   before[odd] + down * weight(base_x, column), before[odd]));
        }
        // 1 for the two in the middle, and 3 for those next to them.
        const auto ring = [&](const Expr &index) { return i32(abs(2 * index + 1 - side)); };
        for (const auto &[across, along] : {std::pair(1, 1), std::pair(3, 1), std::pair(1, 3)}) {
            const int first = static_cast<int>(after.size());
            const Bounds wider = Bounds{before[first], before[first + 1]}.with(for_bounds(number));
            const Expr counts = ring(column) == across && ring(row) == along;
            after.push_back(select(counts, wider.lower, before[first]));
            after.push_back(select(counts, wider.upper, before[first + 1]));
        }
        after.push_back(down);
        sums(c, x, y) = Tuple(after);
        work.loops.push_back({sums, turn, stages});
        return sums;
    }

    [[nodiscard]] Expr rows_within(int radius) const {
        return select(shrinks(), ellipse().last_row(radius) + 1 - ellipse().first_row(radius), 0);
    }

    // With the total of its weights.
    Func sum_ellipse() {
        const DeviceEllipse taps = ellipse();
        const Var tap("tap");
        const Var run("run");
        const Expr row = taps.first_row(ellipse_radius) + run / taps.runs();
        const Expr column =
            taps.first_column(row, ellipse_radius) + run % taps.runs() * ellipse_run + tap;
        std::vector<Func> stages = fetch({tap, run, x, y}, start_of(placed(level), column, row));
        const Func numbers = stages.back();
        Func heights("heights");
        heights(tap, run, x, y) = ellipse_weight(
            square_across(taps, column * subtexels - taps.middle_of(row)) + square_down(taps, row));
        stages.push_back(heights);

        const RDom turn = turns(rows_within(ellipse_radius) * taps.runs());
        const auto sum_of_run = [&](bool of_numbers) {
            const auto half = [&](int odd) {
                return sum_of_four([&](int pair) {
                    const Expr weight = heights(2 * pair + odd, turn.x, x, y);
                    const Expr number = numbers(c, 2 * pair + odd, turn.x, x, y);
                    return of_numbers ? weight * select(weight == 0, 0.0F, number) : weight;
                });
            };
            return half(0) + half(1);
        };
        Func sums("ellipse");
        sums(c, x, y) = {0.0F, 0.0F};
        sums(c, x, y) = {sums(c, x, y)[0] + sum_of_run(true), sums(c, x, y)[1] + sum_of_run(false)};
        work.loops.push_back({sums, turn, stages});
        return sums;
    }

    Func bound_ellipse() {
        const DeviceEllipse taps = ellipse();
        const Var tap("tap");
        const Expr row = taps.first_row(1) + tap / taps.columns(1);
        const Expr column =
            min(taps.first_column(row, 1) + tap % taps.columns(1), taps.last_column(row, 1));
        const std::vector<Func> stages = fetch({tap, x, y}, start_of(placed(level), column, row));
        const RDom turn = turns(rows_within(1) * taps.columns(1));
        Func bounds("inner");
        bounds(c, x, y) = {largest_number, -largest_number};
        const Bounds wider = Bounds{bounds(c, x, y)[0], bounds(c, x, y)[1]}.with(
            for_bounds(stages.back()(c, turn.x, x, y)));
        bounds(c, x, y) = {wider.lower, wider.upper};
        work.loops.push_back({bounds, turn, stages});
        return bounds;
    }

    Func placed_{"placed"};
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::FilterWideOnDevice, filter_wide_on_device)
