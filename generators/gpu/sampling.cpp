// Samples on a GPU: every format, with any filter up to anisotropic, of one texel type in one
// launch.
#include "generators/gpu/sample_generator.h"
#include "generators/gpu/word_generator.h"
#include "generators/math/probes.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

class SampleOnDevice : public SampleGenerator<SampleOnDevice> {
  public:
    void generate() {
        plan_samples();
        place_on_levels();
        const Func blended = sum_bilinear_probes();
        const Func cubic = sum_cubic_rows();
        Func means("means");
        const auto mean = [&](int which) {
            return select(is_bicubic(), cubic(c, x, y)[which],
                          per_probe(blended(c, x, y)[which], planned(probes)));
        };
        means(c, x, y) = {mean(0), mean(1)};
        work.stages.push_back(means);

        const Expr value = scaled(c, with_alpha_undone(means));
        Expr result =
            select(own_format(), unless_sole_tap(stored(c, value, true)),
                   round_for_type(value, TexelType::f32, false, cast<bool>(1), get_target()));
        if (is_batch()) {
            result = select(answers(Answer::lod), reinterpret<uint32_t>(planned(reported_lod)),
                            answers(Answer::index), reinterpret<uint32_t>(texel_index()), result);
        }
        Func results("results");
        results(c, x, y) = result;
        store(results, select(own_format(), storage_type(type).bits(), 32), work);
    }

  private:
    enum PlanField : std::uint8_t { lod, probes, filter, step_u, step_v, reported_lod };
    enum LineField : std::uint8_t {
        centre_x,
        centre_y,
        step_x,
        step_y,
        size_x,
        size_y,
        mode_x,
        mode_y,
        origin,
        pitch,
        share,
        turns,
        level_index
    };

    // The coarser level's probes are summed first.
    enum Side : std::uint8_t { coarser, finer };

    [[nodiscard]] Expr planned(PlanField field) const { return plan_(x, y)[field]; }

    [[nodiscard]] Expr is_bicubic() const {
        return planned(filter) == static_cast<int>(TexelFilter::bicubic);
    }
    [[nodiscard]] Expr is_bilinear() const {
        return planned(filter) != static_cast<int>(TexelFilter::nearest);
    }

    // A select, since an index would take the values out of registers.
    [[nodiscard]] Expr placed(const Expr &side, int field) const {
        return select(side == +finer, line_(+finer, x, y)[field], line_(+coarser, x, y)[field]);
    }
    [[nodiscard]] Axis axis_on(const Expr &side, int axis) const {
        return {placed(side, size_x + axis), placed(side, mode_x + axis), 0, is_stack()};
    }

    void plan_samples() {
        find_points();
        const Derivatives kept = derivatives();
        const Expr cap = TEXQ_ARGUMENT(rules.anisotropy);
        Tuple chosen = select(cap > 1, as_tuple(oblong_footprint(ellipse_of(kept), cap)),
                              as_tuple(round_footprint(kept)));
        if (is_batch()) {
            chosen = select(has(Detail::derivatives), chosen, as_tuple(given_footprint()));
        }
        Func footprint("footprint");
        footprint(x, y) = chosen;
        const FuncRef found = footprint(x, y);
        const Planned made =
            plan({found[0], found[1], found[2], found[3]}, TEXQ_ARGUMENTS(rules), params());
        plan_(x, y) = {made.lod,    made.probes, filter_for(made.magnified, TEXQ_ARGUMENTS(rules)),
                       made.step_u, made.step_v, made.reported_lod};
        work.stages.insert(work.stages.end(), {footprint, plan_});
    }

    static Tuple as_tuple(const Footprint &footprint) {
        return {footprint.lod, footprint.probes, footprint.axis_u, footprint.axis_v};
    }

    void place_on_levels() {
        const Var side("side");
        const Expr g = planned(lod) & 255;
        const Expr level = (planned(lod) >> 8) + select(side == +coarser && g != 0, 1, 0);
        const std::array on{on_level(axes()[0], level), on_level(axes()[1], level)};
        const auto line = [&](int axis) {
            return probe_line(point_on_level(point(axis), axes()[axis], level),
                              planned(axis == 0 ? step_u : step_v), on[axis], is_bilinear());
        };
        const auto centre = [&](int axis) {
            return unless_exact(near_zero(line(axis).centre, point(0), on[axis]), axis, on[axis],
                                is_bilinear());
        };
        const Expr weight = share_of(side == +finer, g);
        line_(side, x, y) = {centre(0),
                             centre(1),
                             line(0).step,
                             line(1).step,
                             on[0].size,
                             on[1].size,
                             on[0].mode,
                             on[1].mode,
                             of_level(offsetof(DeviceArguments, origins), level),
                             of_level(offsetof(DeviceArguments, pitches), level),
                             weight,
                             select(weight > 0 && !is_bicubic(), planned(probes), 0),
                             level};
        work.stages.push_back(line_);
    }

    [[nodiscard]] Point probe_at(const Expr &side, const Expr &probe) const {
        const auto along = [&](int axis) {
            const ProbeLine line{placed(side, centre_x + axis), placed(side, step_x + axis)};
            return locate_position(line.at(probe, planned(probes), is_bilinear()), point(0),
                                   axis_on(side, axis));
        };
        return {along(0), along(1)};
    }

    Expr texel_at(const Expr &side, const Expr &column, const Expr &row) {
        return start_on({placed(side, level_index), placed(side, origin), placed(side, pitch),
                         axis_on(side, 0), axis_on(side, 1)},
                        column, row);
    }

    Expr neighbour_at(const Expr &across, const Expr &down) {
        DeviceLevel base{0, placed(+finer, origin), placed(+finer, pitch), axes()[0], axes()[1]};
        if (is_stack()) {
            base.down.mode = select(base.down.mode == static_cast<int>(AddressMode::poles),
                                    static_cast<int>(AddressMode::over_poles), base.down.mode);
        }
        const auto along = [&](LineField centre, const Expr &texels_on, const Axis &axis) {
            return first_tap(locate_position(neighbour(placed(+finer, centre), texels_on, axis),
                                             point(0), axis));
        };
        return start_on(base, along(centre_x, across, base.across),
                        along(centre_y, down, base.down));
    }

    // The stages from a texel's start to its numbers, which also range over `c`.
    std::array<Func, 3> fetch(std::vector<Var> over, const Expr &start) {
        std::array stages{Func("starts"), Func("bits"), Func("taps")};
        stages[0](over) = is_stack() ? without_bounds(start) : start;
        const Expr kept = stages[0](over);
        over.insert(over.begin(), c);
        stages[1](over) = tap_bits(kept);
        Expr number = number_in(c, stages[1](over), own_format());
        if (is_stack()) {
            const Expr reference = reinterpret<float>(found_word(offsetof(FoundSample, reference)));
            const Expr unit = f64(reinterpret<float>(TEXQ_ARGUMENT(colour_unit)));
            number = select(TEXQ_ARGUMENT(compare) == 0, number,
                            compared(number, unit, reference, TEXQ_ARGUMENT(compare)));
        }
        stages[2](over) = number;
        return stages;
    }

    // Plain, and weighted by alpha.
    static std::array<Quad, 2> quads_of(const Func &taps, const std::vector<Expr> &at,
                                        const Var &slot) {
        const auto tap = [&](const Expr &in, int index) {
            std::vector<Expr> args{in, index};
            args.insert(args.end(), at.begin(), at.end());
            return Expr(taps(args));
        };
        std::array<Quad, 2> sum_count;
        for (int index = 0; index < 4; ++index) {
            sum_count[0][index] = tap(slot, index);
            sum_count[1][index] = weight_by_alpha(tap(slot, index), tap(3, index));
        }
        return sum_count;
    }

    Func sum_bilinear_probes() {
        const Var probe("probe");
        const Var side("side");
        const Var tap("tap");
        Func located("located");
        located(probe, side, x, y) = {probe_at(side, probe)[0], probe_at(side, probe)[1]};
        const FuncRef at = located(probe, side, x, y);
        const auto [starts, bits, taps] =
            fetch({tap, probe, side, x, y},
                  texel_at(side, first_tap(at[0]) + tap % 2, first_tap(at[1]) + tap / 2));

        RDom turn = probe_turns(TEXQ_ARGUMENT(rules.anisotropy), 2);
        turn.where(turn.x < placed(turn.y, turns));
        const FuncRef here = located(turn.x, turn.y, x, y);
        const auto [plain, weighted] = quads_of(taps, {turn.x, turn.y, x, y}, c);
        const Expr plain_in_binary32 =
            type == TexelType::f16 ? own_format() && TEXQ_ARGUMENT(straight) == 0 : cast<bool>(0);
        Func sums = sum_probes({c, x, y}, {{{plain, plain_in_binary32}, {weighted, cast<bool>(0)}},
                                           fraction(here[0]),
                                           fraction(here[1]),
                                           placed(turn.y, share)});
        work.loops.push_back({sums, turn, {located, starts, bits, taps}});
        return sums;
    }

    Func sum_cubic_rows() {
        const Var column("column");
        const Var row("row");
        const auto [starts, bits, taps] =
            fetch({column, row, x, y}, neighbour_at(column - 1, row - 1));

        Func rows("rows");
        rows(x, y) = select(is_bicubic(), 4, 0);
        work.stages.push_back(rows);
        RDom turn(0, 4);
        turn.where(turn.x < rows(x, y));
        const std::array sum_count = quads_of(taps, {turn.x, x, y}, c);
        Func sums("cubic_sums");
        sums(c, x, y) = {Expr(-0.0), Expr(-0.0), Expr(0.0), Expr(0.0)};
        const auto add = [&](int which) {
            return add_cubic_row({sums(c, x, y)[which], sums(c, x, y)[2 + which]}, sum_count[which],
                                 fraction(placed(+finer, centre_x)),
                                 fraction(placed(+finer, centre_y)), turn.x);
        };
        const auto [plain, plain_floor] = add(0);
        const auto [weighted, weighted_floor] = add(1);
        sums(c, x, y) = {plain, weighted, plain_floor, weighted_floor};
        work.loops.push_back({sums, turn, {starts, bits, taps}});
        return sums;
    }

    // Arithmetic keeps every value but a NaN's payload, so a tap with all the weight is copied.
    Expr unless_sole_tap(const Expr &computed) {
        if (!is_floating(type)) {
            return computed;
        }
        const Point at = probe_at(+finer, 0);
        const Expr fractions = select(
            is_bicubic(), placed(+finer, centre_x) | placed(+finer, centre_y), at[0] | at[1]);
        Func sole("sole");
        const Expr start =
            is_stack()
                ? without_bounds(select(is_bicubic(), neighbour_at(0, 0),
                                        texel_at(+finer, first_tap(at[0]), first_tap(at[1]))))
                : texel_at(+finer, first_tap(at[0]), first_tap(at[1]));
        sole(x, y) = {start, select(fraction(fractions) == 0 && planned(probes) == 1 &&
                                        placed(+finer, share) == 256,
                                    1, 0)};
        work.stages.push_back(sole);
        return select(sole(x, y)[1] != 0, u32(tap_bits(sole(x, y)[0])), computed);
    }

    Expr texel_index() {
        const auto nearest = [&](int axis) {
            return locate_position(position_of(point(axis), axes()[axis], cast<bool>(0)), point(0),
                                   axes()[axis]);
        };
        return select(c == 0, addressed_index(nearest(0), axes()[0]),
                      addressed_row(nearest(1), axes()[1], slice(), TEXQ_ARGUMENT(flipped) != 0));
    }

    Func plan_{"plan"};
    Func line_{"placed"};
};

// An affine warp of one bilinear probe for each pixel.
class WarpWords : public WordKernel<WarpWords> {
  public:
    void generate() {
        const std::array axes{params().x(), params().y()};
        const auto along = [&](int axis) {
            const Expr exact =
                affine_place(affine_map(), axis, x + TEXQ_ARGUMENT(left), y + TEXQ_ARGUMENT(top));
            return address(place_distance(exact, axes[axis], cast<bool>(1)), axes[axis]);
        };
        Func located("located");
        located(x, y) = {along(0), along(1)};
        const FuncRef at = located(x, y);
        Quad taps;
        for (int tap = 0; tap < 4; ++tap) {
            const Expr column = through_apron(first_tap(at[0]) + tap % 2, axes[0]);
            const Expr row = through_apron(first_tap(at[1]) + tap / 2, axes[1]);
            taps[tap] = select((column | row) < 0, reinterpret<uint32_t>(TEXQ_ARGUMENTS(border)(c)),
                               word_at(max(column, 0), max(row, 0)));
        }
        const Tuple weights = bilinear_terms(fraction(at[0]), fraction(at[1]), type);
        Func results("results");
        results(c, x, y) = by_channel(taps, [&](const Quad &bits) {
            return bilinear_channel(bits, weights, type, get_target());
        });

        const PixelThreads pixel = pixel_threads(words_per_texel());
        scatter(element_at(TEXQ_ARGUMENTS(output), pixel.x, pixel.y) + pixel.piece,
                results(pixel.piece, pixel.x, pixel.y));
        schedule_threads(get_pipeline(), pixel, {{located, results}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::SampleOnDevice, sample_on_device)
HALIDE_REGISTER_GENERATOR(texq::WarpWords, warp_words)
