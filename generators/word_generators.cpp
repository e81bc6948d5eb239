// Overrides for linear RGBA8, the commonest format, with no shuffling of bytes: a texel is a word
// of two 16-bit lanes, whose low bytes are blended and then their high bytes.
#include "addressing.h"
#include "kernel_contract.h"
#include "schedule.h"
#include "weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

class Words {
  public:
    // As a stage of its own, this costs no instruction.
    Expr lanes_of(const Expr &word) {
        Func lanes;
        lanes(lane, i) = extract_bits<uint16_t>(word, 16 * lane);
        stages_.push_back({lanes, Work::relabel, UInt(32), 2});
        return lanes(lane, i);
    }

    Expr in_both_lanes(const Expr &value) { return lanes_of(u32(value) * 0x10001); }

    // The low bytes of each sample's gathered taps, and the high bytes.
    std::array<Quad, 2> taps(const Func &top, const Func &bottom) {
        const Quad all{lanes_of(top(2 * i)), lanes_of(top(2 * i + 1)), lanes_of(bottom(2 * i)),
                       lanes_of(bottom(2 * i + 1))};
        return {Quad{all[0] & 0xFF, all[1] & 0xFF, all[2] & 0xFF, all[3] & 0xFF},
                Quad{all[0] >> 8, all[1] >> 8, all[2] >> 8, all[3] >> 8}};
    }

    void finish(const Func &output, const Target &target) {
        std::vector<OutputImageParam> buffers = output.output_buffers();
        declare_interleaved(2, buffers.front());
        for (OutputImageParam &buffer : buffers) {
            buffer.dim(1).set_stride(2);
        }
        stages_.push_back({output, Work::interleaved, UInt(32), 2});
        schedule({stages_}, target);
    }

    Var lane{"lane"};
    Var i{"i"};

  private:
    std::vector<Stage> stages_;
};

class BilinearWords : public Generator<BilinearWords>, Words {
  public:
    Input<Buffer<uint32_t, 1>> top{"top"};
    Input<Buffer<uint32_t, 1>> bottom{"bottom"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<uint16_t, 2>> texels{"texels"};

    void generate() {
        const auto [low, high] = taps(top, bottom);
        const Expr fx = in_both_lanes(fraction(x(i)));
        const Expr fy = in_both_lanes(fraction(y(i)));
        texels(lane, i) =
            (blend_integers(low, fx, fy) >> 8) | (blend_integers(high, fx, fy) & u16(0xFF00));
        declare_dense(top, bottom, x, y);
        finish(texels, get_target());
    }
};

// One probe on each of two levels, for LODs from `finer_lod` to a level above it.
class TrilinearWords : public Generator<TrilinearWords>, Words {
  public:
    Input<Buffer<uint32_t, 1>[2]> top{"top"};
    Input<Buffer<uint32_t, 1>[2]> bottom{"bottom"};
    Input<Buffer<int32_t, 1>[2]> x{"x"};
    Input<Buffer<int32_t, 1>[2]> y{"y"};
    Input<Buffer<int32_t, 1>> lods{"lods"};
    Input<int32_t> finer_lod{"finer_lod"};
    Output<Buffer<uint16_t, 2>> texels{"texels"};

    void generate() {
        // Each 24-bit blend is its top 16 bits and its low 8, for each half of the lanes' bytes.
        std::array<std::array<Expr, 2>, 2> high;
        std::array<std::array<Expr, 2>, 2> low;
        for (int level = 0; level < 2; ++level) {
            const Expr fx = in_both_lanes(fraction(x[level](i)));
            const Expr fy = in_both_lanes(fraction(y[level](i)));
            for (int half = 0; const Quad &values : taps(top[level], bottom[level])) {
                const Expr upper = lerp_times_256(values[0], values[1], fx);
                const Expr lower = lerp_times_256(values[2], values[3], fx);
                high[half][level] = lerp_floor(upper, lower, fy);
                low[half++][level] = ((lower - upper) * fy) & 0xFF;
            }
            declare_dense(ImageParam(top[level]), ImageParam(bottom[level]), ImageParam(x[level]),
                          ImageParam(y[level]));
        }
        const Expr g = in_both_lanes(lods(i) - finer_lod);
        const auto blend = [&](int half) {
            const auto &[a, b] = high[half];
            const Expr carried =
                (((b - a) * g) & 0xFF) + (lerp_times_256(low[half][0], low[half][1], g) >> 8);
            return select(g == 256, b, lerp_floor(a, b, g)) + (carried >> 8) + 128;
        };
        texels(lane, i) = (blend(0) >> 8) | (blend(1) & u16(0xFF00));
        declare_dense(lods);
        finish(texels, get_target());
    }
};

// A level's sum of up to 16 blends has 28 bits, and is kept in two lanes: the sum of each blend's
// top 12 bits, which falls short by less than 2^16, and the whole sum's low 16 bits, which say how
// far. The planes are those two for the low bytes, and then for the high bytes.
constexpr int rough_bits = 12;
constexpr int word_planes = 4;

Expr planar_index(int plane, const Expr &i) {
    return plane * span_samples + i;
}

class AddWordProbe : public Generator<AddWordProbe>, Words {
  public:
    Input<Buffer<uint32_t, 1>> top{"top"};
    Input<Buffer<uint32_t, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<Buffer<uint16_t, 2>> before{"before"};
    Output<Func> after{"after", std::vector<Type>(word_planes, UInt(16)), 2};

    void generate() {
        const Expr fx = in_both_lanes(fraction(x(i)));
        const Expr fy = in_both_lanes(fraction(y(i)));
        const Expr counts = lanes_of(reinterpret<uint32_t>((0 - share(i)) >> 31));
        std::vector<Expr> sums;
        for (const Quad &values : taps(top, bottom)) {
            const Expr upper = lerp_times_256(values[0], values[1], fx);
            const Expr lower = lerp_times_256(values[2], values[3], fx);
            for (const Expr &part : {lerp_floor(upper, lower, fy) >> (rough_bits - subtexel_bits),
                                     lerp_times_256(upper, lower, fy)}) {
                sums.push_back(before(lane, planar_index(static_cast<int>(sums.size()), i)) +
                               (part & counts));
            }
        }
        after(lane, i) = Tuple(sums);
        declare_dense(top, bottom, x, y, share);
        declare_interleaved(2, before);
        finish(after, get_target());
    }
};

class FinishWordProbes : public Generator<FinishWordProbes> {
  public:
    Input<Buffer<uint32_t, 1>> finer{"finer"};
    Input<Buffer<uint32_t, 1>> coarser{"coarser"};
    Input<Buffer<int32_t, 1>> finer_share{"finer_share"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Output<Buffer<uint32_t, 1>> texels{"texels"};

    void generate() {
        const Var i("i");
        const Expr g = 256 - finer_share(i);
        const Expr per_probe = 1.0F / f32(probes(i));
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
            // An integer division: the quotient is at least 1/32 from a whole number, however it
            // rounds.
            const Expr code = i32((f32(rounded) + 0.5F) * per_probe) & 0xFF;
            word = word | (u32(code) << (8 * channel));
        }
        texels(i) = word;
        declare_dense(finer, coarser, finer_share, probes);
        schedule_tuple(texels, get_target(), Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BilinearWords, bilinear_words)
HALIDE_REGISTER_GENERATOR(texq::TrilinearWords, trilinear_words)
HALIDE_REGISTER_GENERATOR(texq::AddWordProbe, add_word_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishWordProbes, finish_word_probes)
