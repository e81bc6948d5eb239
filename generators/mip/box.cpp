// Box reduction: the general route's part in it, and the fast path for odd sides.
#include "generators/base/kernel_generator.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

class BoxWeights : public KernelGenerator<BoxWeights> {
  public:
    Input<int32_t> size{"size"};
    Output<Func> weights{"weights", {Int(16), Int(16), Int(16)}, 1};

    void generate() {
        const Var i("i");
        const auto [first, middle, last] = box_weights(i, size);
        weights(i) = {i16(first), i16(middle), i16(last)};
        arrange({{{weights, Work::scalar, Int(32)}}, Extent::any});
    }
};

class AddBoxRow : public KernelGenerator<AddBoxRow> {
  public:
    Input<Buffer<double, 1>> row{"row"};
    Input<Buffer<int16_t, 1>> first{"first"};
    Input<Buffer<int16_t, 1>> middle{"middle"};
    Input<Buffer<int16_t, 1>> last{"last"};
    Input<int32_t> share{"share"};
    Input<bool> in_binary32{"in_binary32"};
    Input<Buffer<double, 1>> before{"before"};
    Output<Buffer<double, 1>> after{"after"};

    void generate() {
        const Var i("i");
        after(i) = add_box_row(before(i), {row(2 * i), row(2 * i + 1), row(2 * i + 2)},
                               {first(i), middle(i), last(i)}, share, in_binary32);
        declare_dense(row, first, middle, last, before, after);
        arrange_tuple(after, Float(64));
    }
};

// Three rows of a level with an odd width to one row of the next, for 8-bit linear data, whose
// whole sum fits 32 bits.
class ReduceOdd : public KernelGenerator<ReduceOdd> {
  public:
    GeneratorParam<int> channels{"channels", 4};
    Input<Buffer<uint8_t, 2>[3]> rows{"rows"};
    Input<int16_t[3]> down{"down"};
    Input<Buffer<int16_t, 1>[3]> across{"across"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        const Var c("c");
        const Var i("i");
        Func columns("columns");
        Expr column = 0;
        Expr sum = u32(0);
        for (int tap = 0; tap < 3; ++tap) {
            column += widening_mul(i16(rows[tap](c, i)), down[tap]);
        }
        columns(c, i) = u32(column);
        // Repeated for each channel in one shuffle, where a broadcast would take several.
        Func repeated("repeated");
        repeated(c, i) = {across[0](i), across[1](i), across[2](i)};
        for (int tap = 0; tap < 3; ++tap) {
            sum += columns(c, 2 * i + tap) * u32(repeated(c, i)[tap]);
            ImageParam row = rows[tap];
            ImageParam weights = across[tap];
            declare_interleaved(channels, row);
            declare_dense(weights);
        }
        texels(c, i) = u8(round_shift(sum, 24, Ties::to_even));
        declare_interleaved(channels, texels);
        arrange({{{columns, Work::interleaved, Int(32), channels},
                  {repeated, Work::planar, Int(16), channels},
                  {texels, Work::interleaved, Int(32), channels}},
                 Extent::row,
                 {{"rows_0", 2 * channels},
                  {"rows_1", 2 * channels},
                  {"rows_2", 2 * channels},
                  {"texels", channels}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BoxWeights, box_weights)
HALIDE_REGISTER_GENERATOR(texq::AddBoxRow, add_box_row)
HALIDE_REGISTER_GENERATOR(texq::ReduceOdd, reduce_odd)
