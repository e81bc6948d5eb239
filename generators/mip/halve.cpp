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

    void configure() { texels_ = add_output<Func>("texels", UInt(srgb ? 8 : 32), srgb ? 2 : 1); }

    void generate() {
        const Exprs taps{top(2 * i_), top(2 * i_ + 1), bottom(2 * i_), bottom(2 * i_ + 1)};
        const std::vector<Stage> stages = srgb ? srgb_stages(taps) : linear_stages(taps);
        declare_dense(top, bottom, steps);
        arrange({stages, Extent::row, row_streams(4)});
    }

  private:
    std::vector<Stage> linear_stages(const Exprs &taps) {
        (*texels_)(i_) = in_halves(taps, [](const Exprs &halves) {
            const auto mean = [&](const auto &byte) {
                return round_shift(byte(halves[0]) + byte(halves[1]) + byte(halves[2]) + byte(halves[3]), 2, Ties::to_even);
            };
            return mean([](const Expr &half) { return half & 0xFF; }) |
                   (mean([](const Expr &half) { return half >> 8; }) << 8);
        });
        declare_dense(Func(*texels_).output_buffer());
        return {{*texels_, Work::planar, UInt(64)}};
    }

    std::vector<Stage> srgb_stages(const Exprs &taps) {
        std::vector<Quad> numbers(4);
        const auto decode = [](const Expr &codes, Expr &low, Expr &high) {
            const Expr linear = in_halves({codes}, [](const Exprs &v) { return linear16(v[0]); });
            low = i32(linear & 0xFFFF);
            high = i32(linear >> 16);
        };
        for (std::size_t tap = 0; tap < taps.size(); ++tap) {
            decode(taps[tap] & 0x00FF00FF, numbers[0][tap], numbers[2][tap]);
            numbers[3][tap] = i32(taps[tap] >> 24);
        }
        for (const int left : {0, 2}) {
            const Expr greens = pick_halves(taps[left], 0, taps[left + 1], 0);
            decode(in_halves({greens}, [](const Exprs &v) { return v[0] >> 8; }), numbers[1][left], numbers[1][left + 1]);
        }
        const Exprs means = (straight ? filter_straight : filter_plain)(numbers, QuadWeights::box());
        const Var c("c");
        Func pairs("pairs");
        pairs(c, i_) = mux(c, {pick_halves(u32(means[0]), 0, u32(means[1]), 0),
                               pick_halves(u32(means[2]), 0, u32(means[3]), 0)});
        Func linear("linear");
        linear(c, i_) = extract_bits<uint16_t>(pairs(c / 2, i_), 16 * (c % 2));
        std::vector<Stage> stages = encode_srgb(linear, 4, steps, *texels_);
        stages.insert(stages.begin(), {pairs, Work::planar, UInt(64), 2});
        declare_interleaved(4, Func(*texels_).output_buffers().front());
        return stages;
    }

    Var i_{"i"};
    Output<Func> *texels_ = nullptr;
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Halve, halve)
HALIDE_REGISTER_GENERATOR(texq::HalveWords, halve_words)
