// Fast paths for samples with one probe on a level, each compiled for one format.
#include "generators/base/quad_generator.h"
#include "generators/base/words.h"
#include "generators/math/addressing.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Gathered taps to bilinear samples.
class Bilinear : public QuadKernel<Bilinear> {
  public:
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<void, 2>> texels{"texels"};

    void generate() {
        declare_dense(x, y);
        generate_over(Extent::blocks);
    }

    Expr filter_channel(const Quad &bits, TexelType stored) {
        const Tuple terms = bilinear_terms(fraction(x(i)), fraction(y(i)), stored);
        if (srgb || channels == 1) {
            return bilinear_channel(bits, terms, stored, get_target());
        }
        // Channels share a vector here, so the terms are worked out before they are repeated.
        Func shared("shared");
        shared(i) = terms;
        stages.push_back({shared, Work::planar, Int(32)});
        return bilinear_channel(bits, Tuple(shared(i)), stored, get_target());
    }
};

// Bilinear samples of four float channels, read where they lie: a texel fills a vector, so
// gathering it first would only add a copy. `top` and `bottom` are a row apart.
class BilinearInPlace : public KernelGenerator<BilinearInPlace>, public FormatParams {
  public:
    Input<Buffer<void, 1>> top{"top"};
    Input<Buffer<void, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> ahead{"ahead"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<void, 2>> texels{"texels"};

    void configure() {
        top.set_type(storage_type(type));
        bottom.set_type(storage_type(type));
        texels.set_type(storage_type(type));
    }

    void generate() {
        const Var c("c");
        const Var i("i");
        Func shared("shared");
        shared(i) = bilinear_terms(fraction(x(i)), fraction(y(i)), type);
        // A stage of its own, which keeps the hint out of the channels' vector.
        Func place("place");
        place(i) =
            using_autoscheduler()
                ? Expr(offset(i))
                : with_prefetch(bottom, ahead(i) + 4 * storage_type(type).bytes(), offset(i));
        const int bytes = storage_type(type).bytes();
        const Expr first = unsafe_promise_clamped(place(i) / bytes, 0, 1 << 30) + c;
        const Quad taps{top(first), top(first + 4), bottom(first), bottom(first + 4)};
        texels(c, i) = bilinear_channel(taps, Tuple(shared(i)), type, get_target());
        declare_dense(top, bottom, offset, ahead, codes, x, y);
        declare_interleaved(channels, texels);
        arrange({{{shared, Work::planar, Float(64)},
                  {place, Work::fetch, Int(32)},
                  {texels, Work::gather, filter_lane(type), channels}}});
    }
};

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

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Bilinear, bilinear)
HALIDE_REGISTER_GENERATOR(texq::BilinearInPlace, bilinear_in_place)
HALIDE_REGISTER_GENERATOR(texq::BilinearWords, bilinear_in_place_words)
HALIDE_REGISTER_GENERATOR(texq::TrilinearWords, trilinear_words)
