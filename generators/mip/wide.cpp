// Mip kernels that are wider than the box: the general route's part in them, and the fast path.
#include "generators/base/kernel_generator.h"
#include "generators/math/texel.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Two taps that mirror each other in a wide kernel, added to the pairs outside them. Going down,
// all samples share their weights; going `across`, each has its own and is two taps from the next.
// A floor is the lowest tap so far, or 0, and the last pair of all keeps the sum from passing it.
class AddTapPair : public KernelGenerator<AddTapPair> {
  public:
    Input<Buffer<double, 1>[2]> taps{"taps"};
    Input<Buffer<double, 1>[2]> floors{"floors"};
    Input<Buffer<int16_t, 1>[2]> weights{"weights"};
    Input<bool> across{"across"};
    Input<bool> is_last{"is_last"};
    Input<Buffer<double, 1>> before{"before"};
    Input<Buffer<double, 1>> floor_before{"floor_before"};
    Output<Func> after{"after", {Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        const Expr at = select(across, 2 * i, i);
        std::vector<Tap> pair;
        Expr floor = floor_before(i);
        for (int side = 0; side < 2; ++side) {
            // Cut to 41 bits, so that the product is exact.
            const Expr value = reinterpret<double>(reinterpret<int64_t>(taps[side](at)) & ~0xFFF);
            const Expr weight =
                i32(weights[side](select(across, i, 0))) * (box_axis_weight / wide_axis_weight);
            pair.push_back(binary64_tap(weight, value));
            floor = select(weight != 0 && floors[side](at) < floor, floors[side](at), floor);
            declare_dense(ImageParam(taps[side]), ImageParam(floors[side]),
                          ImageParam(weights[side]));
        }
        const Expr sum = before(i) + weighted_sum(pair);
        const Expr lowest = floor * Expr(total_weight);
        after(i) = {select(is_last && sum < lowest, lowest, sum), floor};
        declare_dense(before, floor_before);
        arrange_tuple(after, Float(64), {across});
    }
};

// A row of the next level, for 8-bit linear data with even sides. Each of `rows` starts at the
// first texel's leftmost tap.
class HalveWide : public KernelGenerator<HalveWide> {
  public:
    GeneratorParam<int> channels{"channels", 4};
    Input<Buffer<uint8_t, 2>[2 * wide_tap_pairs]> rows{"rows"};
    Input<Buffer<int16_t, 1>> weights{"weights"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        constexpr int last = 2 * wide_tap_pairs - 1;
        const Var c("c");
        const Var i("i");
        Func columns("columns");
        Expr column = 0;
        Expr sum = 0;
        for (int tap = 0; tap < wide_tap_pairs; tap += 2) {
            const auto term = [&](int outer) {
                return widening_mul(i16(rows[outer](c, i)) + i16(rows[last - outer](c, i)),
                                    weights(outer));
            };
            column += term(tap) + term(tap + 1);
        }
        columns(c, i) = column;
        for (int tap = 0; tap < wide_tap_pairs; ++tap) {
            sum += (columns(c, 2 * i + tap) + columns(c, 2 * i + last - tap)) * weights(tap);
        }
        texels(c, i) = u8_sat(round_shift(sum, 22, Ties::to_even));
        for (int tap = 0; tap <= last; ++tap) {
            ImageParam row = rows[tap];
            declare_interleaved(channels, row);
        }
        declare_dense(weights);
        declare_interleaved(channels, texels);
        arrange({{{columns, Work::interleaved, Int(32), channels},
                  {texels, Work::interleaved, Int(32), channels}},
                 Extent::row,
                 {{"rows_10", 2 * channels}, {"rows_11", 2 * channels}, {"texels", channels}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AddTapPair, add_tap_pair)
HALIDE_REGISTER_GENERATOR(texq::HalveWide, halve_wide)
