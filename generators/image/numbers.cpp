// Packed channels to the numbers that resizes and the wide filters add up, and back.
#include "generators/math/numbers.h"
#include "generators/base/groups.h"
#include "generators/base/kernel_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

template <typename Kernel> class NumberGenerator : public KernelGenerator<Kernel> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    GeneratorParam<bool> srgb{"srgb", false};
    GeneratorParam<bool> narrow{"narrow", false};
    GeneratorInput<Buffer<void, 1>> given{"given"};
    // Alpha is the channel whose index has all of these bits.
    GeneratorInput<int32_t> alpha_bits{"alpha_bits"};
    GeneratorInput<Buffer<uint16_t, 1>> steps{"steps"};
    GeneratorOutput<Buffer<void, 1>> made{"made"};

  protected:
    [[nodiscard]] Type number_type() const { return narrow ? Int(16) : Float(32); }
    [[nodiscard]] Expr has_no_alpha() const { return alpha_bits < 0; }
    [[nodiscard]] Expr is_srgb() const {
        return srgb ? has_no_alpha() || (u16(i) & u16(alpha_bits)) != u16(alpha_bits)
                    : cast<bool>(0);
    }

    void arrange_row(const std::vector<Stage> &stages) {
        declare_dense(given, steps, made);
        this->arrange({stages, Extent::row, {}, srgb ? Exprs{has_no_alpha()} : Exprs{}});
    }

    Var i{"i"};

  private:
    friend Kernel;
    NumberGenerator() = default;
};

class ToNumbers : public NumberGenerator<ToNumbers> {
  public:
    void configure() {
        given.set_type(storage_type(type));
        made.set_type(number_type());
    }

    void generate() {
        if (narrow) {
            made(i) = narrow_number(given(i), is_srgb());
        } else if (srgb) {
            made(i) = f32(select(is_srgb(), linear16(given(i)), u16(given(i))));
        } else {
            made(i) = channel_value(finite_bits(given(i), type), type, get_target());
        }
        arrange_row({{made, Work::planar, narrow || srgb ? Int(16) : Float(32)}});
    }
};

class FromNumbers : public NumberGenerator<FromNumbers> {
  public:
    void configure() {
        given.set_type(number_type());
        made.set_type(storage_type(type));
    }

    void generate() {
        if (is_floating(type)) {
            const float largest = type == TexelType::f16 ? 65504.0F : largest_number;
            made(i) = floating_bits(
                select(is_nan_number(given(i)), given(i), clamp(given(i), -largest, largest)), type,
                get_target());
            arrange_row({{made, Work::planar, Float(32)}});
        } else if (!srgb) {
            made(i) = cast(storage_type(type), rounded());
            arrange_row({{made, Work::planar, Int(16)}});
        } else {
            // Stages of their own, since reading an index from memory is cheaper than from a
            // vector.
            Func linear("linear");
            linear(i) = rounded();
            Func index("index");
            index(i) = linear(i) >> srgb_step_bits;
            const Expr step = look_up(address_of(steps), index(i), false);
            made(i) = u8(select(is_srgb(), (step + linear(i)) >> srgb_step_bits, linear(i)));
            arrange_row({{linear, Work::planar, Int(16)},
                         {index, Work::planar, Int(16)},
                         {made, Work::planar, Int(16)}});
        }
    }

  private:
    // As uint16.
    Expr rounded() {
        if (narrow) {
            return from_narrow(given(i), is_srgb());
        }
        // This sum's last bits are the rounded value's.
        const Expr whole = reinterpret<int32_t>(max(given(i), 0.0F) + 0x1.8p23F) - 0x4B400000;
        const Expr code = u16_sat(whole);
        return type == TexelType::u16 ? code : select(is_srgb(), code, min(code, 255));
    }
};

// Weights the colours of packed texels by their straight alpha, or with `undo` divides by it.
class WeightNumbers : public KernelGenerator<WeightNumbers> {
  public:
    GeneratorParam<int> channels{"channels", 4};
    GeneratorParam<bool> undo{"undo", false};
    Input<Buffer<float, 2>> given{"given"};
    Input<float> unit{"unit"};
    Output<Buffer<float, 2>> made{"made"};

    void generate() {
        const Var c("c");
        const Var i("i");
        const int last = channels - 1;
        const Expr alpha = repeat_lane(given(c, i), channels, last);
        made(c, i) = undo ? unweighted_number(given(c, i), alpha, c == last, unit)
                          : weighted_number(given(c, i), alpha, c == last);
        declare_interleaved(channels, given, made);
        arrange({{{made, Work::interleaved, Float(32), channels}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::ToNumbers, to_numbers)
HALIDE_REGISTER_GENERATOR(texq::FromNumbers, from_numbers)
HALIDE_REGISTER_GENERATOR(texq::WeightNumbers, weight_numbers)
