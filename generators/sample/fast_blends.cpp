// Fast paths for summing probes of 8-bit texels, all channels in one pass. Their sums are exact
// integers, so any order gives the general route's.
#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"
#include "generators/math/addressing.h"
#include "generators/math/texel.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// A fast path's format, and its sums as (which, sample).
struct ByteFormat : FormatParams {
    [[nodiscard]] bool is_srgb(int channel) const { return srgb && channel < 3; }
    [[nodiscard]] int sum_count() const {
        return straight ? first_weighted_sum + 3 : int{channels};
    }

    template <typename Sums> void declare_sums(Sums &sums) const {
        sums.dim(0)
            .set_bounds(0, sum_count())
            .set_stride(span_samples)
            .dim(1)
            .set_min(0)
            .set_stride(1);
    }
};

// Gathered taps, a texel to a word, times each sample's share.
class AddProbe : public KernelGenerator<AddProbe>, public ByteFormat {
  public:
    Input<Buffer<void, 1>> top{"top"};
    Input<Buffer<void, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<double, 2>> before{"before"};
    Output<Buffer<double, 2>> after{"after"};

    void configure() {
        top.set_type(UInt(8 * channels));
        bottom.set_type(UInt(8 * channels));
    }

    void generate() {
        const std::vector<Quad> taps = decode();
        const Expr fx = fraction(x(i_));
        const Expr fy = fraction(y(i_));
        std::vector<Expr> sums;
        for (int channel = 0; channel < channels; ++channel) {
            const Quad &values = taps[channel];
            const Expr upper = lerp_times_256(values[0], values[1], fx);
            const Expr lower = lerp_times_256(values[2], values[3], fx);
            // Linear light has too many bits for a second lerp in 32 bits.
            sums.push_back(is_srgb(channel)
                               ? f64(upper) * f64(subtexels - fy) + f64(lower) * f64(fy)
                               : f64(lerp_times_256(upper, lower, fy)));
        }
        const Quad weights = bilinear_weights(fx, fy);
        for (int colour = 0; straight && colour < 3; ++colour) {
            const auto term = [&](int tap) {
                return f64(weights[tap] * taps[3][tap]) * f64(taps[colour][tap]);
            };
            sums.push_back((term(0) + term(1)) + (term(2) + term(3)));
        }
        const Var which("which");
        after(which, i_) = before(which, i_) + mux(which, sums) * f64(share(i_));
        declare_dense(top, bottom, x, y, share);
        declare_sums(before);
        declare_sums(after);
        stages_.push_back({after, Work::planar, Float(64), sum_count()});
        arrange({stages_});
    }

  private:
    // Each channel's four taps, as int32.
    std::vector<Quad> decode() {
        const auto code = [](const Expr &word, int channel) {
            return (word >> (8 * channel)) & 0xFF;
        };
        Func linear("linear");
        if (srgb) {
            std::vector<Expr> decoded;
            for (int channel = 0; channel < channels && is_srgb(channel); ++channel) {
                decoded.push_back(linear16(code(top(i_), channel)));
                decoded.push_back(linear16(code(bottom(i_), channel)));
            }
            linear(i_) = Tuple(decoded);
            stages_.push_back({linear, Work::planar, UInt(16)});
        }
        std::vector<Quad> taps(channels);
        for (int channel = 0; channel < channels; ++channel) {
            for (int tap = 0; tap < 4; ++tap) {
                const Expr at = 2 * i_ + tap % 2;
                taps[channel][tap] =
                    i32(is_srgb(channel) ? linear(at)[2 * channel + tap / 2]
                                         : code(tap < 2 ? top(at) : bottom(at), channel));
            }
        }
        return taps;
    }

    Var i_{"i"};
    std::vector<Stage> stages_;
};

// Sums over each sample's probes to four-channel texels.
class FinishProbes : public KernelGenerator<FinishProbes>, public ByteFormat {
  public:
    Input<Buffer<double, 2>> sums{"sums"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Output<Buffer<uint32_t, 1>> texels{"texels"};

    void generate() {
        const Var i("i");
        const auto mean = [&](int which) { return per_probe(sums(which, i), probes(i)); };
        std::vector<Expr> results;
        for (int channel = 0; channel < channels; ++channel) {
            const Expr value = straight && channel < 3
                                   ? unweight(mean(first_weighted_sum + channel), mean(3),
                                              mean(channel), Expr(total_weight))
                                   : mean(channel);
            // Means of codes are in range already, and the product is exact.
            results.push_back(i32(value * Expr(1 / total_weight) + Expr(0.5)));
        }
        Func rounded("rounded");
        rounded(i) = Tuple(results);
        Expr word = u32(0);
        for (int channel = 0; channel < channels; ++channel) {
            const Expr value = rounded(i)[channel];
            const Expr code = is_srgb(channel) ? codes(value & linear16_unit) : value;
            word = word | (u32(code) << (8 * channel));
        }
        texels(i) = word;
        declare_dense(probes, codes, texels);
        declare_sums(sums);
        arrange({{{rounded, Work::planar, Float(64)},
                  {texels, srgb ? Work::scalar : Work::planar, UInt(32)}}});
    }
};

// A level's sum of up to 16 blends has 28 bits, and is kept in two lanes: the sum of each blend's
// top 12 bits, which falls short by less than 2^16, and the whole sum's low 16 bits, which say how
// far. The four sums are those two for the low bytes, and then for the high bytes.
constexpr int rough_bits = 12;
constexpr int word_sums = 4;

class AddWordProbe : public KernelGenerator<AddWordProbe>, public Words {
  public:
    Input<Buffer<uint8_t, 1>> top{"top"};
    Input<Buffer<uint8_t, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<uint32_t, 1>> before{"before"};
    Output<Func> after{"after", std::vector<Type>(word_sums, UInt(32)), 1};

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
                const Expr so_far = halves(before(in_span(static_cast<int>(sums.size()), i)));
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
                const auto part = [&](int which) {
                    return i32((sums(in_span(channel % 2 * 2 + which, i)) >> (channel / 2 * 16)) &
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

// Where all of an sRGB sample's taps have one alpha, weighting by it changes nothing, and the sums
// fit pairs of 32-bit lanes: those of the high and of the low halves of each colour's blends. The
// alpha comes after them.
constexpr int alpha_sum = srgb_sums - 1;

class AddSrgbProbe : public KernelGenerator<AddSrgbProbe>, public Words {
  public:
    Input<Buffer<uint8_t, 1>> top{"top"};
    Input<Buffer<uint8_t, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<int32_t, 1>> before{"before"};
    Output<Func> after{"after", std::vector<Type>(srgb_sums, Int(32)), 1};

    void generate() {
        const Quad taps = fetch({top, bottom, offset}, 4);
        const std::vector<Quad> channels = linear_of(taps);
        const auto so_far = [&](int which) { return before(in_span(which, i)); };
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
        const Expr seen = so_far(alpha_sum) | i32(set | (clear << 8));
        sums.push_back(seen | select((seen & (seen >> 8) & 0xFF) != 0, uneven_alpha, 0));
        after(i) = Tuple(sums);
        declare_dense(top, bottom, offset, x, y, share, before,
                      Func(after).output_buffers().front());
        arrange(then(after));
    }
};

class FinishSrgbProbes : public KernelGenerator<FinishSrgbProbes> {
  public:
    Input<Buffer<int32_t, 1>> sums{"sums"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        const Var c("c");
        const Var i("i");
        const auto sum = [&](int which) { return sums(in_span(which, i)); };
        const auto mean = [&](int colour) {
            const Expr rounded =
                (sum(2 * colour) + (sum(2 * colour + 1) >> 16) + (probes(i) << 7)) >> 8;
            return divide_by_probes(rounded, probes(i)) & linear16_unit;
        };
        Func linear("linear");
        linear(i) = {mean(0), mean(1), mean(2)};
        texels(c, i) = srgb_texel(c, linear(i), sum(alpha_sum), codes);
        declare_dense(sums, probes, codes);
        declare_interleaved(4, texels);
        arrange({{{linear, Work::planar, Int(32)}, {texels, Work::scalar, UInt(64), 4}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AddProbe, add_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishProbes, finish_probes)
HALIDE_REGISTER_GENERATOR(texq::AddWordProbe, add_word_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishWordProbes, finish_word_probes)
HALIDE_REGISTER_GENERATOR(texq::AddSrgbProbe, add_srgb_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishSrgbProbes, finish_srgb_probes)
