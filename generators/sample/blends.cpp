// The general route's sums over taps and probes, for one binary64 channel at a time.
#include "generators/base/kernel_generator.h"
#include "generators/math/addressing.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// `top` and `bottom` hold each sample's left and right taps side by side.
class AddBlend : public KernelGenerator<AddBlend> {
  public:
    Input<Buffer<double, 1>> top{"top"};
    Input<Buffer<double, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<bool> in_binary32{"in_binary32"};
    Input<Buffer<double, 1>> before{"before"};
    Output<Buffer<double, 1>> after{"after"};

    void generate() {
        const Var i("i");
        after(i) =
            add_blend(before(i), {top(2 * i), top(2 * i + 1), bottom(2 * i), bottom(2 * i + 1)},
                      fraction(x(i)), fraction(y(i)), share(i), in_binary32);
        declare_dense(top, bottom, x, y, share, before, after);
        arrange_tuple(after, Float(64));
        after.specialize(in_binary32);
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

class AverageProbes : public KernelGenerator<AverageProbes> {
  public:
    Input<Buffer<double, 1>> sums{"sums"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Output<Buffer<double, 1>> means{"means"};

    void generate() {
        const Var i("i");
        means(i) = per_probe(sums(i), probes(i));
        declare_dense(sums, probes, means);
        arrange_tuple(means, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AddBlend, add_blend)
HALIDE_REGISTER_GENERATOR(texq::AddCubicRow, add_cubic_row)
HALIDE_REGISTER_GENERATOR(texq::AverageProbes, average_probes)
