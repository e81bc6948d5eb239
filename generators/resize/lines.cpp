// A resize's two passes. Each makes lines of numbers from other lines, so that a vector shares its
// weight, and the picture is turned on its side for the pass across.
#include "generators/base/groups.h"
#include "generators/base/kernel_generator.h"
#include "generators/resize/overshoot.h"
#include "generators/schedule/resampling.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Narrow numbers go two to a word, as their weights do. Entries count words from `origin`. With
// `codes` the lines are linear bytes, which stand for their narrow numbers, and entries count
// bytes.
class FilterLines : public KernelGenerator<FilterLines> {
  public:
    GeneratorParam<bool> narrow{"narrow", false};
    GeneratorParam<bool> codes{"codes", false};
    Input<Buffer<uint32_t, 1>> lines{"lines"};
    Input<int32_t> origin{"origin"};
    Input<Buffer<int32_t, 1>> entries{"entries"};
    Input<Buffer<uint32_t, 1>> weights{"weights"};
    Input<int32_t[sizeof(LineRules) / sizeof(int32_t)]> rules{"rule"};
    Output<Buffer<uint32_t, 2>> filtered{"filtered"};

    void generate() {
        const LoopLevel vector = narrow ? define_narrow() : define_floats();
        keep_as_vector(sum_, vector);
        keep_as_vector(inner_, vector);
        Func(filtered).specialize(has(Limit::none));
        Func(filtered).specialize(has(Limit::sharp)).specialize(keeps_peaks());
        declare_dense(lines, entries, weights);
        declare_rows(filtered);
        add_last_passes();
    }

  private:
    [[nodiscard]] Expr rule(std::size_t offset) const { return rules[offset / sizeof(int32_t)]; }
    [[nodiscard]] Expr has(Limit limit) const {
        return rule(offsetof(LineRules, limit)) == static_cast<int>(limit);
    }
    [[nodiscard]] Expr keeps_peaks() const { return rule(offsetof(LineRules, keeps_peaks)) != 0; }
    [[nodiscard]] RDom inner_taps() const {
        return {rule(offsetof(LineRules, first_inner)), rule(offsetof(LineRules, inner))};
    }

    Expr start_of(const Expr &entry) {
        return entries(pixel_ * rule(offsetof(LineRules, pitch)) + entry) - origin;
    }
    Place codes_of(const Expr &entry) { return {address_of(lines), start_of(entry) + 2 * i_}; }
    Expr word(const Expr &entry) {
        return codes ? load_halves(codes_of(entry))
                     : lines(unsafe_promise_clamped(start_of(entry), 0, 1 << 30) + i_);
    }
    Expr weight(const Expr &index) {
        return weights(pixel_ * rule(offsetof(LineRules, pitch)) + index);
    }
    Expr number(const Expr &entry) { return reinterpret<float>(word(entry)); }

    // The words of `apply`, on the signed halves of some words.
    static Expr on_halves(const Exprs &words, const std::function<Expr(const Exprs &)> &apply) {
        return in_halves(words, [apply](Exprs halves) {
            for (Expr &half : halves) {
                half = groups::viewed_as(Int(16), half);
            }
            return apply(halves);
        });
    }

    // `both(tap, half)` has one value of a tap and of the next in each word.
    std::array<Expr, 2> sum_pairs(int bits, int black,
                                  const std::function<Expr(const Expr &, int)> &both) {
        const RDom pair(0, rule(offsetof(LineRules, run)) / 2);
        const auto after = [&](int half) {
            return sum_(i_, pixel_)[half] +
                   dot_halves(both(+first_tap_line + 2 * pair, half), weight(pair));
        };
        const int start = (1 << (bits - 1)) + black * (1 << bits);
        sum_(i_, pixel_) = {start, start};
        sum_(i_, pixel_) = {after(0), after(1)};
        return {sum_(i_, pixel_)[0] >> bits, sum_(i_, pixel_)[1] >> bits};
    }

    Expr sum_of_numbers() {
        const auto [first, second] =
            sum_pairs(narrow_weight_bits, 0, [&](const Expr &tap, int half) {
                return zip_halves(word(tap), word(tap + 1), half);
            });
        return unzip_saturated(first, second);
    }

    // The weights total one, so a sum of codes can become a number as a code does. Their magnitudes
    // total less than two, so it cannot overflow.
    Expr sum_of_codes() {
        const auto [even, odd] = sum_pairs(
            narrow_weight_bits - narrow_code_shift, narrow_black, [&](const Expr &tap, int half) {
                return in_halves(
                    {load_zipped(codes_of(tap), codes_of(tap + 1).offset)},
                    [half](const Exprs &v) { return half == 0 ? v[0] & 255 : v[0] >> 8; });
            });
        return unzipped(pick_halves(u32(even), 0, u32(odd), 0));
    }

    LoopLevel define_narrow() {
        const Expr sum = codes ? sum_of_codes() : sum_of_numbers();
        const Expr tap = word(inner_taps());
        inner_(i_, pixel_) = {word(+centre_line), word(+centre_line)};
        const FuncRef inner = inner_(i_, pixel_);
        inner_(i_, pixel_) = {
            on_halves({inner[0], tap}, [](const Exprs &v) { return min(v[0], v[1]); }),
            on_halves({inner[1], tap}, [](const Exprs &v) { return max(v[0], v[1]); })};
        const Expr inside =
            on_halves({sum, inner[0], inner[1], word(+line_before), word(+line_after),
                       select(keeps_peaks(), UInt(32).max(), u32(0))},
                      [from_codes = codes.value()](Exprs v) {
                          for (int which = 1; from_codes && which <= 4; ++which) {
                              v[which] = (v[which] << narrow_code_shift) + narrow_black;
                          }
                          const Bounds bounds =
                              with_room_for_peaks({v[1], v[2]}, bounds_of({v[3], v[4]}), v[5] != 0);
                          return min(max(v[0], bounds.lower), bounds.upper);
                      });
        filtered(pixel_, i_) = select(has(Limit::none), sum, inside);
        return schedule_lines(filtered, line_lanes / 2, line_lanes / 2);
    }

    // Differences from the centre are summed, so that a flat colour stays exactly flat.
    LoopLevel define_floats() {
        const Expr runs = rule(offsetof(LineRules, runs));
        const Expr length = rule(offsetof(LineRules, run));
        const Var which("which");
        const RDom turn(0, length);
        const Expr tap = which * length + turn;
        Func run("run");
        run(i_, pixel_, which) = 0.0F;
        run(i_, pixel_, which) += reinterpret<float>(weight(tap)) *
                                  (number(+first_tap_line + tap) - number(+centre_line));
        const RDom each(0, runs);
        sum_(i_, pixel_) = 0.0F;
        sum_(i_, pixel_) += run(i_, pixel_, each);

        inner_(i_, pixel_) = {number(+centre_line), number(+centre_line)};
        const FuncRef inner = inner_(i_, pixel_);
        const Bounds wider = Bounds{inner[0], inner[1]}.with(number(inner_taps()));
        inner_(i_, pixel_) = {wider.lower, wider.upper};
        const Expr sum = sum_(i_, pixel_) + number(+centre_line);
        filtered(pixel_, i_) = reinterpret<uint32_t>(select(
            has(Limit::none), saturated(sum),
            limited_by(rule(offsetof(LineRules, limit)), sum, {inner[0], inner[1]},
                       bounds_of({number(+line_before), number(+line_after)}), keeps_peaks())));
        keep_as_vector(run, LoopLevel(sum_, each.x));
        return schedule_lines(filtered, line_lanes, get_target().natural_vector_size<float>());
    }

    Var pixel_{"pixel"};
    Var i_{"i"};
    Func sum_{"sum"};
    Func inner_{"inner"};
};

// Lines that are `pitch` bytes apart become columns. Both sides are multiples of line_lanes.
class Transpose : public KernelGenerator<Transpose> {
  public:
    GeneratorParam<int> bits{"bits", 32};
    Input<Buffer<uint8_t, 1>> lines{"lines"};
    Input<int32_t> pitch{"pitch"};
    Output<Buffer<void, 2>> turned{"turned"};

    void configure() { turned.set_type(UInt(bits)); }

    void generate() {
        const Var line("line");
        const Var i("i");
        const int side = groups::bits / bits;
        const Place first{address_of(lines) + u64(line / side * (groups::bits / 8)), i * pitch};
        Exprs columns;
        for (int column = 0; column < side; ++column) {
            columns.push_back(load_column(UInt(bits), first, column));
        }
        turned(line, i) = mux(line % side, columns);
        declare_rows(turned);
        add_last_passes();
        schedule_transpose(turned, side, get_target());
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::FilterLines, filter_lines)
HALIDE_REGISTER_GENERATOR(texq::Transpose, transpose)
