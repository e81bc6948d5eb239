// Finding and mending values that are not finite.
#include "generators/base/kernel_generator.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// -1 for each value, every `slots` elements, whose masked bits are from `low` to `high`.
class FlagRange : public KernelGenerator<FlagRange> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    Input<Buffer<void, 1>> values{"values"};
    Input<int32_t> slots{"slots"};
    Input<uint32_t> mask{"mask"};
    Input<uint32_t> low{"low"};
    Input<uint32_t> high{"high"};
    Output<Buffer<int8_t, 1>> flags{"flags"};

    void configure() { values.set_type(storage_type(type)); }

    void generate() {
        const Var i("i");
        const auto narrowed = [&](const Expr &bits) { return cast(storage_type(type), bits); };
        const Expr bits = values(i * slots) & narrowed(mask);
        flags(i) = select(bits >= narrowed(low) && bits <= narrowed(high), i8(-1), i8(0));
        declare_dense(values);
        arrange_tuple(flags, storage_type(type), {slots == 1, slots == 4});
    }
};

// Each row starts one texel to the left, and has NaN outside the image.
class Mend : public KernelGenerator<Mend> {
  public:
    Input<Buffer<double, 1>> above{"above"};
    Input<Buffer<double, 1>> row{"row"};
    Input<Buffer<double, 1>> below{"below"};
    Output<Buffer<double, 1>> mended{"mended"};

    void generate() {
        const Var i("i");
        const std::array numbers{Func(above), Func(row), Func(below)};
        mended(i) =
            mend([&](int across, int down) { return Expr(numbers[down + 1](i + 1 + across)); });
        declare_dense(above, row, below);
        arrange_tuple(mended, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::FlagRange, flag_range)
HALIDE_REGISTER_GENERATOR(texq::Mend, mend)
