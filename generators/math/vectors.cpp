#include "generators/math/vectors.h"

#include "common/kernel_contract.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

Expr dot(const Vector &a, const Vector &b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Expr nearest_int(const Expr &value) {
    // This sum's last bits are the rounded value's.
    return reinterpret<int32_t>(u32(reinterpret<uint64_t>(value + Expr(0x1.8p52))));
}

Vector unit_vector(const Vector &vector) {
    const Vector exact = each_axis([&](int axis) { return f64(vector[axis]); });
    const Expr scale = f64(vector_unit) / sqrt(max(dot(exact, exact), Expr(0x1p-1000)));
    return each_axis([&](int axis) { return nearest_int(exact[axis] * scale); });
}

Tuple stored_normal(const Vector &vector, const Expr &zero, const Expr &one) {
    // To 26 bits, so that squares are exact.
    const Vector cut = each_axis([&](int axis) {
        return reinterpret<double>(reinterpret<int64_t>(vector[axis]) & ~0x7FFFFFF);
    });
    const Expr square = dot(cut, cut);
    const auto stored = [&](int axis) {
        return (select(square == 0, f64(axis / 2), cut[axis] / sqrt(square)) + zero / one) * one;
    };
    return {stored(0), stored(1), stored(2)};
}

} // namespace texq
