// The two ends of the general route, which serves every format: one channel of stored texels to
// binary64, and back.
#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"
#include "generators/math/texel.h"
#include "generators/math/weighting.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// One channel, every `slots` elements. sRGB goes through the table `linear24`, unless
// `as_linear16`.
class Decode : public KernelGenerator<Decode> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    GeneratorParam<bool> srgb{"srgb", false};
    Input<Buffer<void, 1>> channel{"channel"};
    Input<int32_t> slots{"slots"};
    Input<bool> as_linear16{"as_linear16"};
    Input<Buffer<int32_t, 1>> linear24{"linear24"};
    Output<Buffer<double, 1>> numbers{"numbers"};

    void configure() { channel.set_type(storage_type(type)); }

    void generate() {
        const Var i("i");
        const Expr bits = channel(i * slots);
        declare_dense(channel, linear24, numbers);
        if (!srgb) {
            numbers(i) = linear_number(bits, type, get_target());
            arrange_tuple(numbers, Float(64));
            specialise_on_slots(numbers);
        } else if (type == TexelType::u8) {
            numbers(i) = srgb_number(bits, type, as_linear16, linear24);
            arrange({{{numbers, Work::planar, UInt(32)}}});
            specialise_on_slots(numbers.specialize(as_linear16));
        } else {
            numbers(i) = srgb_number(bits, type, as_linear16, linear24);
            arrange({{{numbers, Work::scalar, Int(32)}}});
        }
    }

  private:
    template <typename Loop> void specialise_on_slots(Loop &&loop) {
        for (const int common : {1, 2, 3, 4}) {
            loop.specialize(slots == common);
        }
    }
};

// numbers * scale into one channel, every `slots` elements. sRGB goes through the table `codes`.
class Encode : public KernelGenerator<Encode> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    GeneratorParam<bool> srgb{"srgb", false};
    Input<Buffer<double, 1>> numbers{"numbers"};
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
        rounded(i) = round_for_type(numbers(i) * scale, type, srgb, ties_up, get_target());
        channel(i) =
            cast(storage_type(type), srgb ? srgb_code(rounded(i), type, codes) : rounded(i));
        declare_dense(numbers, codes, channel);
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

// One channel of premultiplied floats, `top` over `plate`. Each input has its own count of slots.
class LayOver : public KernelGenerator<LayOver> {
  public:
    Input<Buffer<float, 1>[4]> given{"given"}; // top, its alpha, a mask for both, and the plate
    Input<int32_t[4]> slots{"slots"};
    Output<Buffer<float, 1>> laid{"laid"};

    void generate() {
        const Var i("i");
        const auto at = [&](int which) { return given[which](i * slots[which]); };
        const Expr top = select(at(2) == 0, 0.0F, at(0) * at(2));
        const Expr rest = 1 - select(at(2) == 0, 0.0F, at(1) * at(2));
        laid(i) = top + select(rest == 0, 0.0F, at(3) * rest);
        for (int which = 0; which < 4; ++which) {
            declare_dense(ImageParam(given[which]));
        }
        laid.dim(0).set_min(0).set_stride(Expr());
        arrange({{{laid, Work::scalar, Float(32)}}});
    }
};

// Rows of slots, `pitch` bytes apart, to rows of the bytes of packed three-channel texels.
class DropFourthChannel : public KernelGenerator<DropFourthChannel> {
  public:
    GeneratorParam<int> channel_bytes{"channel_bytes", 1};
    Input<Buffer<uint8_t, 1>> slots{"slots"};
    Input<int32_t> pitch{"pitch"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        const Var row("row");
        const Var byte("byte");
        texels(row, byte) =
            load_three_of_four(address_of(slots) + u64(row * pitch), byte, channel_bytes);
        declare_rows(texels);
        add_last_passes();
        schedule_copy(texels, 3 * block_samples * std::min<int>(channel_bytes, 2));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Decode, decode)
HALIDE_REGISTER_GENERATOR(texq::Encode, encode)
HALIDE_REGISTER_GENERATOR(texq::Premultiply, premultiply)
HALIDE_REGISTER_GENERATOR(texq::Unpremultiply, unpremultiply)
HALIDE_REGISTER_GENERATOR(texq::LayOver, lay_over)
HALIDE_REGISTER_GENERATOR(texq::DropFourthChannel, drop_fourth_channel)
