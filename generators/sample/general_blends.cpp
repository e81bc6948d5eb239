// The general route's sums over taps and probes, for one binary64 channel at a time.
#include "generators/sample/blend_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// The mean of each sample's probes, by the same sum as a GPU's. With `binary32`, for half results.
class BlendChannel : public BlendGenerator<BlendChannel> {
  public:
    GeneratorParam<bool> binary32{"binary32", false};

    void configure() { texels.set_type(Float(64)); }

    void generate() {
        const RDom each = probe_turns(most_probes, sides);
        const Turn turn{each.x, each.y};
        Quad numbers;
        for (int tap = 0; tap < 4; ++tap) {
            numbers[tap] = load_value(Float(64), place(turn, tap / 2, tap % 2 * Float(64).bytes()));
        }
        const Func sums = sum_probes({i}, {{{numbers, cast<bool>(binary32 ? 1 : 0)}},
                                           fraction(x(entry(turn))),
                                           fraction(y(entry(turn))),
                                           share(turn)});
        texels(c, i) = per_probe(sums(i), probes());
        arrange_blend({{texels, Work::planar, Float(64)}, {{sums, each}}});
    }
};

// `taps` holds each of the row's four columns in turn.
class AddCubicRow : public KernelGenerator<AddCubicRow> {
  public:
    Input<Buffer<double, 1>> taps{"taps"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<int32_t> row{"row"};
    Input<Buffer<double, 1>> before{"before"};
    Input<Buffer<double, 1>> floor_before{"floor_before"};
    Output<Func> after{"after", {Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        const Expr count = Func(after).output_buffers().front().width();
        const auto [sum, floor] =
            add_cubic_row({before(i), select(row == 0, f64(0), floor_before(i))},
                          {taps(i), taps(count + i), taps(2 * count + i), taps(3 * count + i)},
                          fraction(x(i)), fraction(y(i)), row);
        after(i) = {sum, floor};
        declare_dense(taps, x, y, before, floor_before);
        arrange_tuple(after, Float(64));
    }
};

// Gathered taps, in rows that have a pair for each sample.
class CompareTaps : public KernelGenerator<CompareTaps> {
  public:
    Input<Buffer<double, 1>> taps{"taps"};
    Input<double> unit{"unit"};
    Input<Buffer<float, 1>> references{"references"};
    Input<int32_t> compare{"compare"};
    Output<Func> passed{"passed", Float(64), 2};

    void generate() {
        const Var row("row");
        const Var i("i");
        const Expr length = Func(passed).output_buffer().dim(1).extent();
        passed(row, i) = compared(taps(row * length + i), unit, references(i / 2), compare);
        declare_dense(taps, references);
        arrange_rows(passed);
    }
};

// Adds numbers to a sum in order, and puts that times `scale` in every lane of a block.
class AddUp : public KernelGenerator<AddUp> {
  public:
    Input<Buffer<double, 1>> numbers{"numbers"};
    Input<int32_t> count{"count"};
    Input<Buffer<double, 1>> before{"before"};
    Input<double> scale{"scale"};
    Output<Buffer<double, 1>> after{"after"};

    void generate() {
        const Var i("i");
        const RDom each(0, count);
        Func sum("sum");
        sum() = before(0);
        sum() += numbers(each);
        after(i) = sum() * scale;
        sum.compute_root().store_in(MemoryType::Register);
        declare_dense(numbers, before);
        arrange_tuple(after, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BlendChannel, blend_channel)
HALIDE_REGISTER_GENERATOR(texq::AddCubicRow, add_cubic_row)
HALIDE_REGISTER_GENERATOR(texq::CompareTaps, compare_taps)
HALIDE_REGISTER_GENERATOR(texq::AddUp, add_up)
