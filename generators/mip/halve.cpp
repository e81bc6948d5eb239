// Fast paths from two rows of a level with even sides to one row of the next.
#include "generators/base/kernel_generator.h"
#include "generators/base/srgb_stages.h"
#include "generators/math/quad_filters.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

std::vector<Stream> row_streams(int texel_bytes) {
    return {{"top", 2 * texel_bytes}, {"bottom", 2 * texel_bytes}, {"texels", texel_bytes}};
}

class Halve : public KernelGenerator<Halve>, public FormatParams {
  public:
    Input<Buffer<void, 2>> top{"top"};
    Input<Buffer<void, 2>> bottom{"bottom"};
    Input<Buffer<uint16_t, 1>> steps{"steps"};
    Output<Buffer<void, 2>> texels{"texels"};

    void configure() {
        top.set_type(storage_type(type));
        bottom.set_type(storage_type(type));
        texels.set_type(storage_type(type));
    }

    void generate() {
        std::vector<Stage> stages;
        if (srgb) {
            stages = srgb_stages();
        } else {
            texels(c_, i_) = halve_channel(quad(top, bottom), type, get_target());
            stages = {{texels, Work::interleaved, filter_lane(type), channels}};
        }
        declare_interleaved(channels, top, bottom, texels);
        declare_dense(steps);
        arrange({stages, Extent::row, row_streams(channels * storage_type(type).bytes())});
    }

  private:
    [[nodiscard]] Quad quad(const Func &upper, const Func &lower) const {
        return {upper(c_, 2 * i_), upper(c_, 2 * i_ + 1), lower(c_, 2 * i_), lower(c_, 2 * i_ + 1)};
    }

    // Colour with no alpha: its linear light fits the 16-bit filter.
    std::vector<Stage> srgb_stages() {
        Func upper("upper");
        Func lower("lower");
        Func mean("mean");
        upper(c_, i_) = linear16(top(c_, i_));
        lower(c_, i_) = linear16(bottom(c_, i_));
        mean(c_, i_) = halve_channel(quad(upper, lower), TexelType::u16, get_target());
        std::vector<Stage> stages = encode_srgb(mean, channels, steps, texels);
        stages.insert(stages.begin(), {{upper, Work::interleaved, UInt(16), channels},
                                       {lower, Work::interleaved, UInt(16), channels},
                                       {mean, Work::interleaved, UInt(32), channels}});
        return stages;
    }

    Var c_{"c"};
    Var i_{"i"};
};

// Four 8-bit channels as one word, whose low bytes are worked on together, and then its high bytes.
class HalveWords : public KernelGenerator<HalveWords>, public FormatParams {
  public:
    Input<Buffer<uint32_t, 1>> top{"top"};
    Input<Buffer<uint32_t, 1>> bottom{"bottom"};
    Input<Buffer<uint16_t, 1>> steps{"steps"};

    Output<Buffer<uint32_t, 1>> texels{"texels"};

    void generate() {
        const Exprs taps{top(2 * i_), top(2 * i_ + 1), bottom(2 * i_), bottom(2 * i_ + 1)};
        const std::vector<Stage> stages = srgb ? srgb_stages(taps) : linear_stages(taps);
        declare_dense(top, bottom, steps, texels);
        arrange({stages, Extent::row, row_streams(4)});
    }

  private:
    std::vector<Stage> linear_stages(const Exprs &taps) {
        texels(i_) = in_halves(taps, [](const Exprs &halves) {
            const auto mean = [&](const auto &byte) {
                return round_shift(byte(halves[0]) + byte(halves[1]) + byte(halves[2]) +
                                       byte(halves[3]),
                                   2, Ties::to_even);
            };
            return mean([](const Expr &half) { return half & 0xFF; }) |
                   (mean([](const Expr &half) { return half >> 8; }) << 8);
        });
        return {{texels, Work::planar, UInt(64)}};
    }

    std::vector<Stage> srgb_stages(const Exprs &taps) {
        // Each row's four channels, with the left tap in the low half.
        Exprs pairs;
        for (const int left : {0, 2}) {
            for (int channel = 0; channel < 4; ++channel) {
                const Expr two = pick_halves(taps[left], channel / 2, taps[left + 1], channel / 2);
                pairs.push_back(in_halves({two}, [channel](const Exprs &v) {
                    const Expr code = channel % 2 == 0 ? v[0] & 0xFF : v[0] >> 8;
                    // Signed multiplies need half of the range taken off.
                    return channel == 3 ? code : linear16(code) ^ 0x8000;
                }));
            }
        }
        Func linear("linear");
        linear(i_) = Tuple(pairs);

        const FuncRef decoded = linear(i_);
        const Expr ones = u32(0x10001);
        const Expr coverage = dot_halves(decoded[3] + decoded[7], ones);
        // Where nothing is covered, every tap counts as if its alpha were 1.
        const auto weights = [&](int alpha) {
            return straight ? select(coverage == 0, ones, decoded[alpha]) : ones;
        };
        const Expr total = straight ? select(coverage == 0, 4, coverage) : Expr(4);
        const auto mean = [&](int colour) {
            const Expr sum = dot_halves(decoded[colour], weights(3)) +
                             dot_halves(decoded[4 + colour], weights(7)) + (total << 15);
            return u32(straight ? rounded_quotient(u32(sum), f32(sum) * (1.0F / f32(total)), total,
                                                   Ties::to_even)
                                : round_shift(sum, 2, Ties::to_even));
        };
        const Expr outer = mean(0) | (mean(2) << 16);
        const auto index = [](const Expr &word) {
            return in_halves({word}, [](const Exprs &v) { return v[0] >> srgb_step_bits; });
        };
        Func means("means");
        means(i_) = {outer, mean(1), index(outer), index(mean(1)),
                     u32(round_shift(coverage, 2, Ties::to_even)) << 24};

        const FuncRef found = means(i_);
        const auto codes = [&](int word, bool both) {
            return in_halves(
                {found[word], look_up_halves(address_of(steps), found[2 + word], both)},
                [](const Exprs &v) { return (v[0] + v[1]) >> srgb_step_bits; });
        };
        texels(i_) = codes(0, true) | (codes(1, false) << 8) | found[4];
        return {{linear, Work::planar, UInt(64)},
                {means, Work::planar, UInt(32)},
                {texels, Work::planar, UInt(64)}};
    }

    Var i_{"i"};
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Halve, halve)
HALIDE_REGISTER_GENERATOR(texq::HalveWords, halve_words)
