// Overrides for summing probes of 8-bit texels, all planes in one pass. Their sums are exact
// integers, so any order gives the general route's.
#include "addressing.h"
#include "kernel_generator.h"
#include "texel.h"
#include "weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// An override's format, and planes of sums as (plane, sample).
struct ByteFormat : FormatParams {
    [[nodiscard]] bool is_srgb(int channel) const { return srgb && channel < 3; }
    [[nodiscard]] int planes() const { return straight ? first_weighted_plane + 3 : int{channels}; }

    template <typename Sums> void declare_planes(Sums &sums) const {
        sums.dim(0)
            .set_bounds(0, planes())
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
            // Linear light is too wide for a second lerp in 32 bits.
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
        const Var plane("plane");
        after(plane, i_) = before(plane, i_) + mux(plane, sums) * f64(share(i_));
        declare_dense(top, bottom, x, y, share);
        declare_planes(before);
        declare_planes(after);
        stages_.push_back({after, Work::planar, Float(64), planes()});
        arrange({stages_});
    }

  private:
    // Each channel's four taps, as int32.
    std::vector<Quad> decode() {
        const auto code = [](const Expr &word, int channel) {
            return (word >> (8 * channel)) & 0xFF;
        };
        Func light("light");
        if (srgb) {
            std::vector<Expr> decoded;
            for (int channel = 0; channel < channels && is_srgb(channel); ++channel) {
                decoded.push_back(narrow_light(code(top(i_), channel)));
                decoded.push_back(narrow_light(code(bottom(i_), channel)));
            }
            light(i_) = Tuple(decoded);
            stages_.push_back({light, Work::planar, UInt(16)});
        }
        std::vector<Quad> taps(channels);
        for (int channel = 0; channel < channels; ++channel) {
            for (int tap = 0; tap < 4; ++tap) {
                const Expr at = 2 * i_ + tap % 2;
                taps[channel][tap] =
                    i32(is_srgb(channel) ? light(at)[2 * channel + tap / 2]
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
        const auto mean = [&](int plane) { return per_probe(sums(plane, i), probes(i)); };
        std::vector<Expr> results;
        for (int channel = 0; channel < channels; ++channel) {
            const Expr value = straight && channel < 3
                                   ? unweight(mean(first_weighted_plane + channel), mean(3),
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
            const Expr code = is_srgb(channel) ? codes(value & narrow_light_unit) : value;
            word = word | (u32(code) << (8 * channel));
        }
        texels(i) = word;
        declare_dense(probes, codes, texels);
        declare_planes(sums);
        arrange({{{rounded, Work::planar, Float(64)},
                  {texels, srgb ? Work::scalar : Work::planar, UInt(32)}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::AddProbe, add_probe)
HALIDE_REGISTER_GENERATOR(texq::FinishProbes, finish_probes)
