// Overrides for summing probes of sRGB words. Where all of a sample's taps have one alpha,
// weighting by it changes nothing, and the sums fit pairs of 32-bit lanes.
#include "addressing.h"
#include "kernel_generator.h"
#include "words.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// For each colour, the sums of the high and of the low halves of its blends. Then the alpha.
constexpr int alpha_plane = light_planes - 1;

class AddLightProbe : public KernelGenerator<AddLightProbe>, public Words {
  public:
    Input<Buffer<uint8_t, 1>> top{"top"};
    Input<Buffer<uint8_t, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<int32_t, 1>> before{"before"};
    Output<Func> after{"after", std::vector<Type>(light_planes, Int(32)), 1};

    void generate() {
        const Quad taps = fetch({top, bottom, offset}, 4);
        const std::vector<Quad> channels = light_of(taps);
        const auto so_far = [&](int plane) { return before(planar_index(plane, i)); };
        std::vector<Expr> sums;
        for (int colour = 0; colour < 3; ++colour) {
            const auto row = [&](int left) {
                return u32(lerp_times_256(channels[colour][left], channels[colour][left + 1],
                                          fraction(x(i))));
            };
            const Expr blend = lerp_times_256(row(0), row(2), u32(fraction(y(i))));
            sums.push_back(so_far(2 * colour) + i32(blend >> 16) * share(i));
            sums.push_back(so_far(2 * colour + 1) + i32(blend & 0xFFFF) * share(i));
        }
        // The bits that any tap has, and above them those that any tap lacks.
        const Expr set = (taps[0] | taps[1] | taps[2] | taps[3]) >> 24;
        const Expr clear = ~(taps[0] & taps[1] & taps[2] & taps[3]) >> 24;
        const Expr seen = so_far(alpha_plane) | i32(set | (clear << 8));
        sums.push_back(seen | select((seen & (seen >> 8) & 0xFF) != 0, uneven_alpha, 0));
        after(i) = Tuple(sums);
        declare_dense(top, bottom, offset, x, y, share, before,
                      Func(after).output_buffers().front());
        arrange(then(after));
    }
};

class FinishLightProbes : public KernelGenerator<FinishLightProbes> {
  public:
    Input<Buffer<int32_t, 1>> sums{"sums"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        const Var c("c");
        const Var i("i");
        const auto sum = [&](int plane) { return sums(planar_index(plane, i)); };
        const auto mean = [&](int colour) {
            const Expr rounded =
                (sum(2 * colour) + (sum(2 * colour + 1) >> 16) + (probes(i) << 7)) >> 8;
            return divide_by_probes(rounded, probes(i)) & narrow_light_unit;
        };
        Func light("light");
        light(i) = {mean(0), mean(1), mean(2)};
        texels(c, i) = srgb_texel(c, light(i), sum(alpha_plane), codes);
        declare_dense(sums, probes, codes);
        declare_interleaved(4, texels);
        arrange({{{light, Work::planar, Int(32)}, {texels, Work::scalar, UInt(64), 4}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AddLightProbe, add_light_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishLightProbes, finish_light_probes)
