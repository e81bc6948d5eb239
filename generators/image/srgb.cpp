// 8-bit sRGB to 16-bit linear light and back, for the fast paths that filter it as 16-bit texels.
#include "generators/base/kernel_generator.h"
#include "generators/base/srgb_stages.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Bytes in fours. With `alpha`, the fourth is only widened.
class ToLinear : public KernelGenerator<ToLinear> {
  public:
    GeneratorParam<bool> alpha{"alpha", false};
    Input<Buffer<uint8_t, 2>> codes{"codes"};
    Output<Buffer<uint16_t, 2>> linear{"linear"};

    void generate() {
        const Var c("c");
        const Var i("i");
        linear(c, i) =
            alpha ? select(c == 3, u16(codes(c, i)), linear16(codes(c, i))) : linear16(codes(c, i));
        declare_interleaved(4, codes, linear);
        arrange({{{linear, Work::interleaved, UInt(16), 4}}});
    }
};

// `alpha` is added to a fourth channel.
class FromLinear : public KernelGenerator<FromLinear> {
  public:
    GeneratorParam<int> channels{"channels", 4};
    Input<Buffer<uint16_t, 2>> linear{"linear"};
    Input<Buffer<uint16_t, 1>> steps{"steps"};
    Input<uint16_t> alpha{"alpha"};
    Output<Buffer<uint8_t, 2>> codes{"codes"};

    void generate() {
        const Var c("c");
        const Var i("i");
        Func given("given");
        given(c, i) = linear(c, i) + select(c == 3, alpha, u16(0));
        const std::vector<Stage> stages = encode_srgb(given, channels, steps, codes);
        declare_dense(steps);
        declare_interleaved(channels, linear, codes);
        arrange({stages, Extent::span});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::ToLinear, to_linear)
HALIDE_REGISTER_GENERATOR(texq::FromLinear, from_linear)
