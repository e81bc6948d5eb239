// The base of the GPU kernels that filter: it fetches texels, and has their binary32 numbers.
#pragma once

#include "generators/gpu/device_generator.h"
#include "generators/math/numbers.h"

namespace texq {

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): other bases stand between
template <typename Kernel> class NumberGenerator : public DeviceGenerator<Kernel> {
  public:
    static constexpr bool in_words = false;

  protected:
    [[nodiscard]] Halide::Expr answers(Answer answer) const {
        return this->TEXQ_ARGUMENT(answer) == static_cast<int>(answer);
    }
    [[nodiscard]] Halide::Expr own_format() const { return answers(Answer::texel); }

    // In slot `c`, of the texel that starts there.
    Halide::Expr bits_from(const Halide::Expr &start) {
        const Halide::Expr inside = this->texels(
            this->anywhere(select(start == in_border, 0, start) + this->channel_in(this->c)));
        return select(start == in_border,
                      cast(inside.type(), this->TEXQ_ARGUMENTS(border)(this->c)), inside);
    }

    // Halide clamps an index to its bounds if it can find them, and those of a start may overflow.
    static Halide::Expr without_bounds(const Halide::Expr &start) {
        return Halide::reinterpret<int32_t>(Halide::reinterpret<float>(start));
    }

    // Two stages over `c` and more, of which the second is weighted by any straight alpha.
    std::vector<Halide::Func> numbers_of(const std::vector<Halide::Var> &over,
                                         const Halide::Expr &bits) {
        Halide::Func plain("plain");
        plain(over) = Halide::cast<float>(
            this->number_in(this->c, finite_bits(bits, this->type), own_format()));
        std::vector<Halide::Expr> alpha(over.begin(), over.end());
        alpha[0] = 3;
        Halide::Func weighted("weighted");
        weighted(over) = select(is_straight(),
                                weighted_number(plain(over), plain(alpha), is_last()), plain(over));
        return {plain, weighted};
    }

    // As uint32, in the texture's format or as a float.
    Halide::Expr result_of(const Halide::Func &sums) {
        const Halide::Expr sum = sums(this->c, this->x, this->y);
        const Halide::Expr unit = Halide::reinterpret<float>(this->TEXQ_ARGUMENT(colour_unit));
        const Halide::Expr number = select(
            is_straight(), unweighted_number(sum, sums(3, this->x, this->y), is_last(), unit), sum);
        // The scales are for weights that total more.
        const Halide::Expr value =
            this->scaled(this->c, Halide::cast<double>(number) * Halide::Expr(total_weight));
        return select(own_format(), this->stored(this->c, value, false),
                      round_for_type(value, TexelType::f32, false, Halide::cast<bool>(0),
                                     this->get_target()));
    }

    ThreadWork work;

  private:
    [[nodiscard]] Halide::Expr is_straight() const { return this->TEXQ_ARGUMENT(straight) != 0; }
    [[nodiscard]] Halide::Expr is_last() const {
        return this->c >= this->TEXQ_ARGUMENT(channels) - 1;
    }
};

} // namespace texq
