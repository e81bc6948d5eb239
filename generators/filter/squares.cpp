// The filters that weigh a square of taps by the rows and by the columns. They read a window of
// binary32 numbers, with four slots to a texel, and a sample's slots share a vector.
#include "generators/base/groups.h"
#include "generators/base/kernel_generator.h"
#include "generators/math/addressing.h"
#include "generators/math/weighting.h"
#include "generators/resize/overshoot.h"
#include "generators/schedule/resampling.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

constexpr int slot_bytes = 4 * sizeof(float);

template <typename Kernel> class SquareGenerator : public KernelGenerator<Kernel> {
  public:
    GeneratorInput<Buffer<float, 1>> window{"window"};
    GeneratorInput<int32_t> pitch{"pitch"};              // in texels
    GeneratorInput<Buffer<int32_t, 1>> offset{"offset"}; // in bytes, of each square's first tap

  protected:
    // So many numbers along a row of the square.
    Expr number(int row, const Expr &along) {
        const Expr first = unsafe_promise_clamped(offset(i) >> 2, 0, 1 << 20);
        return window(first + 4 * row * pitch + along);
    }

    Var c{"c"};
    Var i{"i"};

  private:
    friend Kernel;
    SquareGenerator() = default;
};

// A vector holds an even column and an odd one.
class SumSquares : public SquareGenerator<SumSquares> {
  public:
    GeneratorParam<int> side{"side", 6};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<float, 1>> phases{"phases"};
    Output<Buffer<float, 2>> sums{"sums"};

    void generate() {
        const Expr across = phases(fraction(x(i)) * phase_weights + c);
        Expr sum;
        for (int pair = 0; pair < side / 2; ++pair) {
            Expr columns;
            for (int row = 0; row < side; ++row) {
                const Expr product = phases(fraction(y(i)) * phase_weights + place_in_phase(row)) *
                                     number(row, 8 * pair + c);
                columns = row == 0 ? product : columns + product;
            }
            columns *= repeat_lane(across, 4, pair);
            sum = pair == 0 ? columns : sum + columns;
        }
        Func halves("halves");
        halves(c, i) = sum;
        sums(c, i) = halves(c, i) + halves(c + 4, i);
        declare_dense(window, offset, x, y, phases);
        declare_interleaved(4, sums);
        add_last_passes();
        keep_as_vector(halves, schedule_slots(sums));
    }
};

// Bicubic samples, rounded as the general route rounds them. Unless `floating`, the numbers are
// integers, whose sums are exact in any order. None is NaN, infinite or -0.
class SumBicubic : public SquareGenerator<SumBicubic> {
  public:
    GeneratorParam<bool> floating{"floating", false};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<float, 2>> sums{"sums"};

    void generate() {
        Exprs both;
        for (const Expr &position : {Expr(x(i)), Expr(y(i))}) {
            for (const Expr &weight : cubic_weights(fraction(position))) {
                both.push_back(f64(f32(weight) * 0x1p-12F));
            }
        }
        Func weights("weights");
        weights(i) = Tuple(both);
        Expr sum;
        Expr floor = 0.0F;
        for (int row = 0; row < 4; ++row) {
            const Expr down = weights(i)[4 + row];
            Expr along;
            for (int column = 0; column < 4; ++column) {
                const Expr tap = number(row, 4 * column + c);
                const Expr weight = floating ? weights(i)[column] * down : weights(i)[column];
                along = column == 0 ? weight * f64(tap) : along + weight * f64(tap);
                floor = min(floor, select(weight != 0, tap, 0.0F));
            }
            along = floating ? along : along * down;
            sum = row == 0 ? along : sum + along;
        }
        sums(c, i) =
            floating ? f32(select(sum < f64(floor), f64(floor), sum)) : f32(i32(sum + Expr(0.5)));
        declare_dense(window, offset, x, y);
        declare_interleaved(4, sums);
        add_last_passes();
        schedule_slots(sums);
        keep_for_blocks({weights}, sums);
    }
};

// The same for linear bytes, whose columns have exact sums in binary32.
class SumBicubicCodes : public SquareGenerator<SumBicubicCodes> {
  public:
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<float, 2>> sums{"sums"};

    void generate() {
        Exprs both;
        for (const Expr &weight : cubic_weights(fraction(x(i)))) {
            both.push_back(f64(f32(weight) * 0x1p-24F));
        }
        for (const Expr &weight : cubic_weights(fraction(y(i)))) {
            both.push_back(f32(weight));
        }
        Func weights("weights");
        weights(i) = Tuple(both);
        Func columns("columns");
        columns(c, i) = sum_of_four([&](int row) { return weights(i)[4 + row] * number(row, c); });
        Func totals("totals");
        totals(c, i) = sum_of_four(
            [&](int column) { return weights(i)[column] * f64(columns(4 * column + c, i)); });
        sums(c, i) = f32(i32(totals(c, i) + Expr(0.5)));
        declare_dense(window, offset, x, y);
        declare_interleaved(4, sums);
        add_last_passes();
        schedule_slots(sums);
        keep_for_blocks({weights, columns, totals}, sums);
    }
};

// The bounds that the taps round its position put on a sharp sample.
class BoundSquares : public SquareGenerator<BoundSquares> {
  public:
    Input<bool> floating{"floating"};
    Output<Func> bounds{"bounds", {Float(32), Float(32)}, 2};

    void generate() {
        constexpr int before = square_side(TexelFilter::sharp) / 2 - 1;
        const auto tap = [&](int across, int down) {
            const Expr moved = ((before + down) * pitch + before + across) * slot_bytes;
            const Expr given =
                load_slot(Float(32), {address_of(window) + u64(moved), offset(i)}, c);
            return select(floating, for_bounds(given), given);
        };
        const auto four = [&](int left, int right, int top, int bottom) {
            return bounds_of(
                {tap(left, top), tap(right, top), tap(left, bottom), tap(right, bottom)});
        };
        const auto [lower, upper] =
            bounds_of_cross(four(0, 1, 0, 1), four(-1, 2, 0, 1), four(0, 1, -1, 2));
        bounds(c, i) = {lower, upper};
        declare_dense(offset);
        std::vector<OutputImageParam> outputs = Func(bounds).output_buffers();
        declare_interleaved(4, outputs[0]);
        outputs[1].dim(1).set_stride(4);
        arrange({{{bounds, Work::interleaved, Float(64), 4}}, Extent::blocks, {}, {floating}});
    }
};

// Sums over their `totals`, if they have any, and within their bounds, if they have any.
class SettleSums : public KernelGenerator<SettleSums> {
  public:
    Input<Buffer<float, 1>> sums{"sums"};
    Input<Buffer<float, 1>> totals{"totals"};
    Input<Buffer<float, 1>> lower{"lower"};
    Input<Buffer<float, 1>> upper{"upper"};
    Input<bool> has_totals{"has_totals"};
    Input<bool> has_bounds{"has_bounds"};
    Output<Buffer<float, 1>> settled{"settled"};

    void generate() {
        const Var i("i");
        const Expr mean = select(has_totals, sums(i) / totals(i), sums(i));
        settled(i) = saturated(limited(mean, {select(has_bounds, lower(i), -largest_number),
                                              select(has_bounds, upper(i), largest_number)}));
        declare_dense(sums, totals, lower, upper);
        arrange_tuple(settled, Float(32), {has_totals});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::SumSquares, sum_squares)
HALIDE_REGISTER_GENERATOR(texq::SumBicubic, sum_bicubic)
HALIDE_REGISTER_GENERATOR(texq::SumBicubicCodes, sum_bicubic_codes)
HALIDE_REGISTER_GENERATOR(texq::BoundSquares, bound_squares)
HALIDE_REGISTER_GENERATOR(texq::SettleSums, settle_sums)
