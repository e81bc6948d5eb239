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
            plane(i) = linear_number(bits, type, get_target());
            arrange_tuple(plane, Float(64));
            specialise_on_slots(plane);
        } else if (type == TexelType::u8) {
            plane(i) = srgb_number(bits, type, narrow, light);
            arrange({{{plane, Work::planar, UInt(32)}}});
            specialise_on_slots(plane.specialize(narrow));
        } else {
            plane(i) = srgb_number(bits, type, narrow, light);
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
        codes.set_type(code_table_type(type));
        channel.set_type(storage_type(type));
    }

    void generate() {
        const Var i("i");
        Func rounded("rounded");
        rounded(i) = round_for_type(plane(i) * scale, type, srgb, ties_up, get_target());
        channel(i) =
            cast(storage_type(type), srgb ? srgb_code(rounded(i), type, codes) : rounded(i));
        declare_dense(plane, codes, channel);
        channel.dim(0).set_stride(Expr());
        arrange({{{rounded, Work::planar, Float(64)}, {channel, Work::scalar, Int(32)}}});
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

// `top` and `bottom` hold each sample's left and right taps side by side.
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
        after(i) =
            add_blend(before(i), {top(2 * i), top(2 * i + 1), bottom(2 * i), bottom(2 * i + 1)},
                      fraction(x(i)), fraction(y(i)), share(i), narrow);
        declare_dense(top, bottom, x, y, share, before, after);
        arrange_tuple(after, Float(64));
        after.specialize(narrow);
    }
};

// `taps` holds each of the row's four columns in turn.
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
        const auto [sum, floor] =
            add_cubic_row({before(i), select(row == 0, f64(0), floor_before(i))},
                          {taps(i), taps(count + i), taps(2 * count + i), taps(3 * count + i)},
                          fraction(x(i)), fraction(y(i)), row);
        after(i) = {sum, floor};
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
