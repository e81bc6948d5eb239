// Changing and measuring one channel's numbers.
#include "generators/base/kernel_generator.h"

#include <cmath>

namespace texq {
namespace {

using namespace Halide;

class ScaleChannel : public KernelGenerator<ScaleChannel> {
  public:
    Input<Buffer<double, 1>> numbers{"numbers"};
    Input<double> scale{"scale"};
    Input<double> offset{"offset"};
    Output<Buffer<double, 1>> scaled{"scaled"};

    void generate() {
        const Var i("i");
        scaled(i) = numbers(i) * scale + offset;
        declare_dense(numbers);
        arrange_tuple(scaled, Float(64));
    }
};

// Takes one more row into each column's least, most and sum of squared differences.
class MeasureRow : public KernelGenerator<MeasureRow> {
  public:
    Input<Buffer<double, 1>> numbers{"numbers"};
    Input<double> unit{"unit"};
    Input<Buffer<double, 1>> others{"others"};
    Input<double> others_unit{"others_unit"};
    Input<Buffer<double, 1>> least{"least"};
    Input<Buffer<double, 1>> most{"most"};
    Input<Buffer<double, 1>> squares{"squares"};
    Output<Func> after{"after", {Float(64), Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        // Adding zero leaves only one kind of it.
        const Expr value = numbers(i) / unit + Expr(0.0);
        const Expr other = others(i) / others_unit;
        const Expr apart = value - other;
        const Expr agree = value == other || (is_nan(value) && is_nan(other));
        after(i) = {select(is_finite(value) && value < least(i), value, least(i)),
                    select(is_finite(value) && value > most(i), value, most(i)),
                    select(is_finite(apart), squares(i) + apart * apart, agree, squares(i),
                           Expr(HUGE_VAL))};
        declare_dense(numbers, others, least, most, squares);
        arrange_tuple(after, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::ScaleChannel, scale_channel)
HALIDE_REGISTER_GENERATOR(texq::MeasureRow, measure_row)
