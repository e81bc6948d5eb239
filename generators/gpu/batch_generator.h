// The base of the GPU kernels that may read a batch's arrays.
#pragma once

#include "generators/gpu/number_generator.h"
#include "generators/math/points.h"

namespace texq {

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): other bases stand between
template <typename Kernel> class BatchGenerator : public NumberGenerator<Kernel> {
  protected:
    [[nodiscard]] Halide::Expr has(Detail detail) const {
        return this->TEXQ_ARGUMENT(detail) == static_cast<int>(detail);
    }
    // Where the sample's values are in one of the arrays.
    [[nodiscard]] Halide::Expr given(const Halide::Func &placement,
                                     const Halide::Expr &index = 0) const {
        return this->anywhere(this->element_at(placement, this->x, this->y) + index);
    }
    Halide::Expr detail(const Halide::Expr &index) {
        return this->details(given(this->TEXQ_ARGUMENTS(details), index));
    }

    [[nodiscard]] Point scales_to_texels() const {
        const Halide::Func bits = this->TEXQ_ARGUMENTS(texels_per_unit);
        return {Halide::reinterpret<float>(bits(0)), Halide::reinterpret<float>(bits(1))};
    }

    [[nodiscard]] Point point_of(const Point &bits, bool q16) const {
        return point_of_batch(bits, q16, this->TEXQ_ARGUMENT(normalised) != 0, this->terms(),
                              this->params().axes());
    }

    // From its u and v.
    Projected point_of_sample() {
        const Point bits{this->u(given(this->TEXQ_ARGUMENTS(u))),
                         this->v(given(this->TEXQ_ARGUMENTS(v)))};
        const auto along = [&](int axis) {
            return select(this->TEXQ_ARGUMENT(q16) != 0, point_of(bits, true)[axis],
                          point_of(bits, false)[axis]);
        };
        const auto derivative = [&](int index) {
            return Halide::reinterpret<float>(detail(select(has(Detail::derivatives), index, 0))) *
                   scales_to_texels()[index % 2];
        };
        return {{along(0), along(1)}, {derivative(0), derivative(1), derivative(2), derivative(3)}};
    }
};

} // namespace texq
