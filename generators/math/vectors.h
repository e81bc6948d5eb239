// Three-component vectors, for normal maps and light.
#pragma once

#include <Halide.h>

namespace texq {

using Vector = std::array<Halide::Expr, 3>;

template <typename Component> Vector each_axis(const Component &component) {
    return {component(0), component(1), component(2)};
}

Halide::Expr dot(const Vector &a, const Vector &b);

// binary64 below 2^31 to int32, with halves to even.
Halide::Expr nearest_int(const Halide::Expr &value);

// To int32 in vector_unit. A zero vector stays zero.
Vector unit_vector(const Vector &vector);

// binary64 to the numbers that a normal map stores, in which 0 is `zero` and 1 is `zero` + `one`.
Halide::Tuple stored_normal(const Vector &vector, const Halide::Expr &zero,
                            const Halide::Expr &one);

} // namespace texq
