// The general route, which serves every format: decode one channel into a binary64 plane, weigh
// and sum it, and encode the result.
#include "addressing.h"
#include "kernel_generator.h"
#include "texel.h"
#include "weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// One channel, every `slots` elements. sRGB goes through the table `light`, unless `narrow`.
class Decode : public KernelGenerator<Decode> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    GeneratorParam<bool> srgb{"srgb", false};
    Input<Buffer<void, 1>> channel{"channel"};
    Input<int32_t> slots{"slots"};
    Input<bool> narrow{"narrow"};
    Input<Buffer<int32_t, 1>> light{"light"};
    Output<Buffer<double, 1>> plane{"plane"};

    void configure() { channel.set_type(storage_type(type)); }

    void generate() {
        const Var i("i");
        const Expr bits = channel(i * slots);
        declare_dense(channel, light, plane);
        if (!srgb) {
            plane(i) = f64(channel_value(bits, type, get_target()));
            arrange_tuple(plane, Float(64));
            specialise_on_slots(plane);
        } else if (type == TexelType::u8) {
            plane(i) = f64(select(narrow, i32(narrow_light(bits)), light(i32(bits))));
            arrange({{{plane, Work::planar, UInt(32)}}});
            specialise_on_slots(plane.specialize(narrow));
        } else {
            plane(i) = f64(light(i32(bits)));
            arrange({{{plane, Work::scalar, Int(32)}}});
        }
    }

  private:
    template <typename Loop> void specialise_on_slots(Loop &&loop) {
        for (const int common : {1, 2, 4}) {
            loop.specialize(slots == common);
        }
    }
};

// plane * scale into one channel, every `slots` elements. sRGB goes through the table `codes`.
class Encode : public KernelGenerator<Encode> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    GeneratorParam<bool> srgb{"srgb", false};
    Input<Buffer<double, 1>> plane{"plane"};
    Input<double> scale{"scale"};
    Input<bool> ties_up{"ties_up"};
    Input<Buffer<void, 1>> codes{"codes"};
    Output<Buffer<void, 1>> channel{"channel"};

    void configure() {
        codes.set_type(type == TexelType::u8 ? UInt(8) : Int(32));
        channel.set_type(storage_type(type));
    }

    void generate() {
        const Var i("i");
        Func rounded("rounded");
        rounded(i) = round_for_type(plane(i) * scale);
        channel(i) = cast(storage_type(type), srgb ? srgb_code(rounded(i)) : rounded(i));
        declare_dense(plane, codes, channel);
        channel.dim(0).set_stride(Expr());
        arrange({{{rounded, Work::planar, Float(64)}, {channel, Work::scalar, Int(32)}}});
    }

  private:
    [[nodiscard]] int largest_rounded() const {
        if (srgb) {
            return type == TexelType::u8 ? narrow_light_unit : knot_light_unit;
        }
        return type == TexelType::u8 ? 255 : 65535;
    }

    [[nodiscard]] Expr round_for_type(const Expr &value) const {
        if (is_floating(type)) {
            return floating_bits(saturate_finite(value, type), type, get_target());
        }
        return round_to_code(value, largest_rounded(), ties_up);
    }

    [[nodiscard]] Expr srgb_code(const Expr &rounded) const {
        const Expr light = unsafe_promise_clamped(rounded, 0, largest_rounded());
        if (type == TexelType::u8) {
            return codes(light);
        }
        const Expr knot = light >> knot_fraction_bits;
        const Expr past_knot = light & ((1 << knot_fraction_bits) - 1);
        const Expr rise = ((codes(knot + 1) - codes(knot)) * past_knot) >> knot_fraction_bits;
        return round_shift(codes(knot) + rise, 8, Ties::up);
    }
};

class Premultiply : public KernelGenerator<Premultiply> {
  public:
    Input<Buffer<double, 1>> colour{"colour"};
    Input<Buffer<double, 1>> alpha{"alpha"};
    Output<Buffer<double, 1>> weighted{"weighted"};

    void generate() {
        const Var i("i");
        weighted(i) = weight_by_alpha(colour(i), alpha(i));
        declare_dense(colour, alpha, weighted);
        arrange_tuple(weighted, Float(64));
    }
};

class Unpremultiply : public KernelGenerator<Unpremultiply> {
  public:
    Input<Buffer<double, 1>> weighted{"weighted"};
    Input<Buffer<double, 1>> alpha{"alpha"};
    Input<Buffer<double, 1>> plain{"plain"};
    Input<double> scale{"scale"};
    Output<Buffer<double, 1>> colour{"colour"};

    void generate() {
        const Var i("i");
        colour(i) = unweight(weighted(i), alpha(i), plain(i), scale);
        declare_dense(weighted, alpha, plain, colour);
        arrange_tuple(colour, Float(64));
    }
};

// One bilinear blend, weighted out of 256 and added to the blends before it. `top` and `bottom`
// hold each sample's left and right taps side by side.
class AddBlend : public KernelGenerator<AddBlend> {
  public:
    Input<Buffer<double, 1>> top{"top"};
    Input<Buffer<double, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> share{"share"};
    Input<bool> narrow{"narrow"};
    Input<Buffer<double, 1>> before{"before"};
    Output<Buffer<double, 1>> after{"after"};

    void generate() {
        const Var i("i");
        const Expr fx = fraction(x(i));
        const Expr fy = fraction(y(i));
        const Quad taps{top(2 * i), top(2 * i + 1), bottom(2 * i), bottom(2 * i + 1)};
        const Quad weights = bilinear_weights(fx, fy);
        const auto row = [&](int left) {
            return weighted_sum({wide_tap(weights[left] * share(i), taps[left]),
                                 wide_tap(weights[left + 1] * share(i), taps[left + 1])});
        };
        const Expr blended = blend_narrow({f32(taps[0]), f32(taps[1]), f32(taps[2]), f32(taps[3])},
                                          narrow_weights(fx), narrow_weights(fy));
        const Weight narrow_share = make_weight(share(i), Float(32), subtexels * subtexels);
        after(i) = select(narrow, f64(f32(before(i)) + weighted_sum({{narrow_share, blended}})),
                          before(i) + (row(0) + row(2)));
        declare_dense(top, bottom, x, y, share, before, after);
        arrange_tuple(after, Float(64));
        after.specialize(narrow);
    }
};

// One row of a bicubic sample, added to the rows above it; `taps` holds each of its four columns
// in turn. `floor` is the lowest tap so far, or 0, and the last row keeps the sum from passing it.
class AddCubicRow : public KernelGenerator<AddCubicRow> {
  public:
    Input<Buffer<double, 1>> taps{"taps"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<int32_t> row{"row"};
    Input<Buffer<double, 1>> before{"before"};
    Input<Buffer<double, 1>> floor_before{"floor_before"};
    Output<Func> after{"after", {Float(64), Float(64)}, 1};

    void generate() {
        const Var i("i");
        const Expr count = Func(after).output_buffers().front().width();
        const Quad across = cubic_weights(fraction(x(i)));
        const Quad down = cubic_weights(fraction(y(i)));
        const Expr share = mux(row, {down[0], down[1], down[2], down[3]});
        std::vector<Tap> weighted;
        Expr floor = select(row == 0, f64(0), floor_before(i));
        for (int column = 0; column < 4; ++column) {
            const Expr value = taps(column * count + i);
            weighted.push_back(wide_tap(across[column] * share, value));
            floor = select(weighted.back().weight.factor != 0 && value < floor, value, floor);
        }
        const Expr sum = before(i) + weighted_sum(weighted);
        const Expr lowest = floor * Expr(total_weight);
        after(i) = {select(row == 3 && sum < lowest, lowest, sum), floor};
        declare_dense(taps, x, y, before, floor_before);
        arrange_tuple(after, Float(64));
    }
};

class AverageProbes : public KernelGenerator<AverageProbes> {
  public:
    Input<Buffer<double, 1>> sums{"sums"};
    Input<Buffer<int32_t, 1>> probes{"probes"};
    Output<Buffer<double, 1>> means{"means"};

    void generate() {
        const Var i("i");
        means(i) = per_probe(sums(i), probes(i));
        declare_dense(sums, probes, means);
        arrange_tuple(means, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Decode, decode)
HALIDE_REGISTER_GENERATOR(texq::Encode, encode)
HALIDE_REGISTER_GENERATOR(texq::Premultiply, premultiply)
HALIDE_REGISTER_GENERATOR(texq::Unpremultiply, unpremultiply)
HALIDE_REGISTER_GENERATOR(texq::AddBlend, add_blend)
HALIDE_REGISTER_GENERATOR(texq::AddCubicRow, add_cubic_row)
HALIDE_REGISTER_GENERATOR(texq::AverageProbes, average_probes)
