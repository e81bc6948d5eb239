// Overrides for RGBA8 and RGB8, the commonest formats, as words.h describes.
#include "addressing.h"
#include "kernel_generator.h"
#include "quad_filters.h"
#include "texel.h"
#include "words.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// The stages from taps to sRGB texels, as (channel, sample).
Stages filter_srgb(Words &words, const Quad &taps, const QuadWeights &weights, bool straight,
                   const Func &codes, const Func &texels) {
    const std::vector<Quad> channels = words.light_of(taps);
    Func filtered("filtered");
    filtered(words.i) =
        Tuple(straight ? filter_straight(channels, weights) : filter_plain(channels, weights));
    words.then(filtered);
    const Var c("c");
    texels(c, words.i) = srgb_texel(c, filtered(words.i), filtered(words.i)[3], codes);
    declare_interleaved(4, texels.output_buffers().front());
    return words.then(texels, Work::scalar, 4);
}

// Bilinear samples of taps that are read where they lie, while those `ahead` start to load.
class BilinearWords : public KernelGenerator<BilinearWords>, public FormatParams, public Words {
  public:
    Input<Buffer<uint8_t, 1>> top{"top"};
    Input<Buffer<uint8_t, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> ahead{"ahead"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};

    void configure() { texels_ = add_output<Func>("texels", UInt(srgb ? 8 : 32), srgb ? 2 : 1); }

    void generate() {
        // Neighbours share cache lines, and one sample's lower row is another's upper.
        const Quad taps =
            fetch({top, bottom, offset}, channels, [&](const Expr &sample, const Expr &loaded) {
                const Expr hinted = with_prefetch(bottom, ahead(sample) + int{channels}, loaded);
                return using_autoscheduler()
                           ? loaded
                           : select(sample % int{hint_spacing} == 0, hinted, loaded);
            });
        declare_dense(top, bottom, offset, ahead, codes, x, y);
        if (srgb) {
            arrange(filter_srgb(*this, taps, QuadWeights::bilinear(fraction(x(i)), fraction(y(i))),
                                straight, codes, *texels_));
            return;
        }
        const auto [low, high] = bytes_of(taps);
        const Expr fx = fraction_halves(x(i));
        const Expr fy = fraction_halves(y(i));
        (*texels_)(i) = joined((blend_integers(low, fx, fy) >> 8) |
                               (blend_integers(high, fx, fy) & u16(0xFF00)));
        declare_dense(Func(*texels_).output_buffer());
        arrange(then(*texels_));
    }

  private:
    Output<Func> *texels_ = nullptr;
};

// Two rows of a level with even sides to one row of the next.
class HalveWords : public KernelGenerator<HalveWords>, public FormatParams, public Words {
  public:
    Input<Buffer<uint32_t, 1>> top{"top"};
    Input<Buffer<uint32_t, 1>> bottom{"bottom"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};

    void configure() { texels_ = add_output<Func>("texels", UInt(srgb ? 8 : 32), srgb ? 2 : 1); }

    void generate() {
        const Quad taps = neighbours(top, bottom);
        Stages stages =
            srgb ? filter_srgb(*this, taps, QuadWeights::box(), straight, codes, *texels_)
                 : filter_linear(taps);
        stages.extent = Extent::row;
        stages.streams = {{"top", 8}, {"bottom", 8}, {"texels", 4}};
        declare_dense(top, bottom, codes);
        arrange(stages);
    }

  private:
    Stages filter_linear(const Quad &taps) {
        const auto mean = [](const Quad &bytes) {
            return round_shift(bytes[0] + bytes[1] + bytes[2] + bytes[3], 2, Ties::to_even);
        };
        const auto [low, high] = bytes_of(taps);
        (*texels_)(i) = joined(mean(low) | (mean(high) << 8));
        declare_dense(Func(*texels_).output_buffer());
        return then(*texels_);
    }

    Output<Func> *texels_ = nullptr;
};

// Slots to packed RGB8.
class DropFourthBytes : public KernelGenerator<DropFourthBytes> {
  public:
    Input<Buffer<uint8_t, 2>> slots{"slots"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        const Var c("c");
        const Var i("i");
        texels(c, i) = slots(c, i);
        declare_interleaved(4, slots);
        declare_interleaved(3, texels);
        arrange({{{texels, Work::planar, UInt(16), 3}}});
    }
};

// One probe on each of two levels, for LODs from `finer_lod` to a level above it.
class TrilinearWords : public KernelGenerator<TrilinearWords>, public Words {
  public:
    Input<Buffer<uint8_t, 1>[2]> top{"top"};
    Input<Buffer<uint8_t, 1>[2]> bottom{"bottom"};
    Input<Buffer<int32_t, 1>[2]> offset{"offset"};
    Input<Buffer<int32_t, 1>[2]> x{"x"};
    Input<Buffer<int32_t, 1>[2]> y{"y"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Input<int32_t> finer_lod{"finer_lod"};
    Output<Buffer<uint32_t, 1>> texels{"texels"};

    void generate() {
        // Each 24-bit blend is its top 16 bits and its low 8, for each half of the lanes' bytes.
        std::array<std::array<Expr, 2>, 2> high;
        std::array<std::array<Expr, 2>, 2> low;
        for (int level = 0; level < 2; ++level) {
            const Expr fx = fraction_halves(x[level](i));
            const Expr fy = fraction_halves(y[level](i));
            for (int half = 0; const Quad &values :
                               bytes_of(fetch({top[level], bottom[level], offset[level]}, 4))) {
                const Expr upper = lerp_times_256(values[0], values[1], fx);
                const Expr lower = lerp_times_256(values[2], values[3], fx);
                high[half][level] = lerp_floor(upper, lower, fy);
                low[half++][level] = ((lower - upper) * fy) & 0xFF;
            }
            declare_dense(ImageParam(top[level]), ImageParam(bottom[level]),
                          ImageParam(offset[level]), ImageParam(x[level]), ImageParam(y[level]));
        }
        const Expr g = halves(u32(lods(i) - finer_lod) * 0x10001);
        const auto blend = [&](int half) {
            const auto &[a, b] = high[half];
            const Expr carried =
                (((b - a) * g) & 0xFF) + (lerp_times_256(low[half][0], low[half][1], g) >> 8);
            return select(g == 256, b, lerp_floor(a, b, g)) + (carried >> 8) + 128;
        };
        texels(i) = joined((blend(0) >> 8) | (blend(1) & u16(0xFF00)));
        declare_dense(lods, texels);
        arrange(then(texels));
    }
};

// A level's sum of up to 16 blends has 28 bits, and is kept in two lanes: the sum of each blend's
// top 12 bits, which falls short by less than 2^16, and the whole sum's low 16 bits, which say how
// far. The planes are those two for the low bytes, and then for the high bytes.
constexpr int rough_bits = 12;
constexpr int word_planes = 4;

class AddWordProbe : public KernelGenerator<AddWordProbe>, public Words {
  public:
    Input<Buffer<uint8_t, 1>> top{"top"};
    Input<Buffer<uint8_t, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<uint32_t, 1>> before{"before"};
    Output<Func> after{"after", std::vector<Type>(word_planes, UInt(32)), 1};

    void generate() {
        const Expr fx = fraction_halves(x(i));
        const Expr fy = fraction_halves(y(i));
        const Expr counts = halves((0 - share(i)) >> 31);
        std::vector<Expr> sums;
        for (const Quad &values : bytes_of(fetch({top, bottom, offset}, 4))) {
            const Expr upper = lerp_times_256(values[0], values[1], fx);
            const Expr lower = lerp_times_256(values[2], values[3], fx);
            for (const Expr &part : {lerp_floor(upper, lower, fy) >> (rough_bits - subtexel_bits),
                                     lerp_times_256(upper, lower, fy)}) {
                const Expr so_far = halves(before(planar_index(static_cast<int>(sums.size()), i)));
                sums.push_back(joined(so_far + (part & counts)));
            }
        }
        after(i) = Tuple(sums);
        declare_dense(top, bottom, offset, x, y, share, before,
                      Func(after).output_buffers().front());
        arrange(then(after));
    }
};

class FinishWordProbes : public KernelGenerator<FinishWordProbes> {
  public:
    Input<Buffer<uint32_t, 1>> finer{"finer"};
    Input<Buffer<uint32_t, 1>> coarser{"coarser"};
    Input<Buffer<int32_t, 1>> finer_share{"finer_share"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Output<Buffer<uint32_t, 1>> texels{"texels"};

    void generate() {
        const Var i("i");
        const Expr g = 256 - finer_share(i);
        Expr word = u32(0);
        for (int channel = 0; channel < 4; ++channel) {
            const auto whole_sum = [&](const Func &sums) {
                const auto part = [&](int plane) {
                    return i32(
                        (sums(planar_index(channel % 2 * 2 + plane, i)) >> (channel / 2 * 16)) &
                        0xFFFF);
                };
                const Expr rough = part(0) << rough_bits;
                return rough + ((part(1) - rough) & 0xFFFF);
            };
            const Expr a = whole_sum(finer);
            const Expr rise = whole_sum(coarser) - a;
            const Expr sum = a + (rise >> 8) * g + (((rise & 255) * g) >> 8);
            const Expr rounded = (sum + (probes(i) << 15)) >> 16;
            const Expr code = divide_by_probes(rounded, probes(i)) & 0xFF;
            word = word | (u32(code) << (8 * channel));
        }
        texels(i) = word;
        declare_dense(finer, coarser, finer_share, probes);
        arrange_tuple(texels, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BilinearWords, bilinear_in_place_words)
HALIDE_REGISTER_GENERATOR(texq::HalveWords, halve_words)
HALIDE_REGISTER_GENERATOR(texq::DropFourthBytes, drop_fourth_bytes)
HALIDE_REGISTER_GENERATOR(texq::TrilinearWords, trilinear_words)
HALIDE_REGISTER_GENERATOR(texq::AddWordProbe, add_word_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishWordProbes, finish_word_probes)
