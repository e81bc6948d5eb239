#include "generators/math/texel.h"

#include "generators/math/weighting.h"

#include <limits>

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

namespace {

constexpr int float_infinity = 0x7F800000;
constexpr int float_nan = 0x7FC00000;
constexpr int half_infinity = 0x7C00;
constexpr int half_nan = 0x7E00;
constexpr int exponent_rebias = (127 - 15) << 23;
constexpr int extra_mantissa_bits = 13;

// Elsewhere Halide emulates half in ways that depend on denormals or on device extensions.
bool converts_half_natively(const Target &target) {
    return target.has_feature(Target::F16C) && !target.has_gpu_feature();
}

Expr half_to_float(const Expr &bits, const Target &target) {
    if (converts_half_natively(target)) {
        return f32(reinterpret(Float(16), bits));
    }
    const Expr magnitude = i32(bits) & 0x7FFF;
    const Expr shifted = magnitude << extra_mantissa_bits;
    const Expr widened =
        select(magnitude < 0x400, reinterpret<int32_t>(f32(magnitude) * 0x1p-24F),
               magnitude < half_infinity, shifted + exponent_rebias, shifted | float_infinity);
    return reinterpret<float>(u32(widened) | ((u32(bits) & 0x8000) << 16));
}

Expr float_to_half(const Expr &bits, const Target &target) {
    if (converts_half_natively(target)) {
        return reinterpret<uint16_t>(cast(Float(16), reinterpret<float>(bits)));
    }
    const Expr magnitude = bits & 0x7FFFFFFF;
    const Expr odd = (magnitude >> extra_mantissa_bits) & 1;
    const Expr normal = (magnitude - exponent_rebias + 0xFFF + odd) >> extra_mantissa_bits;
    // The ulp of 0.5 is half's smallest step, so this addition rounds a denormal.
    const Expr denormal = reinterpret<int32_t>(reinterpret<float>(magnitude) + 0.5F) - 0x3F000000;
    const Expr narrowed = select(magnitude < 0x38800000, denormal, magnitude <= float_infinity,
                                 min(normal, half_infinity), half_nan);
    return u16(narrowed | ((bits >> 16) & 0x8000));
}

Expr saturate_finite(const Expr &value, TexelType type) {
    const double largest = type == TexelType::f16 ? 65504.0 : std::numeric_limits<float>::max();
    return select(is_finite(value), clamp(value, Expr(-largest), Expr(largest)), value);
}

Expr round_to_code(const Expr &value, int largest, const Expr &ties_up) {
    const Expr inside = min(select(value > 0, value, f64(0)), f64(largest));
    return i32(select(ties_up, inside + Expr(0.5), round(inside)));
}

int largest_rounded(TexelType type, bool srgb) {
    if (srgb) {
        return type == TexelType::u8 ? linear16_unit : linear28_unit;
    }
    return type == TexelType::u8 ? 255 : 65535;
}

} // namespace

const std::map<std::string, TexelType> &texel_type_names() {
    static const std::map<std::string, TexelType> names{{"u8", TexelType::u8},
                                                        {"u16", TexelType::u16},
                                                        {"f16", TexelType::f16},
                                                        {"f32", TexelType::f32}};
    return names;
}

Type storage_type(TexelType type) {
    if (type == TexelType::u8) {
        return UInt(8);
    }
    return UInt(type == TexelType::f32 ? 32 : 16);
}

bool is_floating(TexelType type) {
    return type == TexelType::f16 || type == TexelType::f32;
}

Expr linear16(const Expr &code) {
    const Expr x = u16(code) * 257;
    const auto times_x = [&](const Expr &factor) { return mul_shift_right(x, factor, 16); };
    Expr curve = u16(20646) - times_x(u16(5881));
    curve = u16(44216) - times_x(curve);
    for (const int coefficient : {33859, 2168, 60}) {
        curve = u16(coefficient) + times_x(curve);
    }
    return select(i16(code) > 10, curve, mul_shift_right(x + 7, u16(5069), 16));
}

Expr channel_value(const Expr &bits, TexelType type, const Target &target) {
    if (!is_floating(type)) {
        return f32(i32(bits));
    }
    return type == TexelType::f16 ? half_to_float(bits, target) : reinterpret<float>(bits);
}

Expr floating_bits(const Expr &value, TexelType type, const Target &target) {
    // Going through the bits also keeps Halide from merging the two roundings into one.
    const Expr bits = reinterpret<int32_t>(f32(value));
    // GPU compilers assume that there are no NaNs, so there the test is on the bits.
    const Expr not_a_number =
        target.has_gpu_feature() ? (bits & 0x7FFFFFFF) > float_infinity : is_nan(f32(value));
    return stored_bits(select(not_a_number, float_nan, bits), type, target);
}

Expr stored_bits(const Expr &bits, TexelType type, const Target &target) {
    return type == TexelType::f32 ? u32(bits) : float_to_half(bits, target);
}

Expr linear_number(const Expr &bits, TexelType type, const Target &target) {
    return f64(channel_value(bits, type, target));
}

Expr srgb_number(const Expr &code, TexelType type, const Expr &as_linear16, const Func &linear24) {
    const Expr from_table = linear24(i32(code));
    return f64(type == TexelType::u8 ? select(as_linear16, i32(linear16(code)), from_table)
                                     : from_table);
}

Expr round_for_type(const Expr &value, TexelType type, bool srgb, const Expr &ties_up,
                    const Target &target) {
    if (is_floating(type)) {
        return floating_bits(saturate_finite(value, type), type, target);
    }
    return round_to_code(value, largest_rounded(type, srgb), ties_up);
}

Type code_table_type(TexelType type) {
    return type == TexelType::u8 ? UInt(8) : Int(32);
}

Expr srgb_code(const Expr &rounded, TexelType type, const Func &codes) {
    const Expr linear = unsafe_promise_clamped(rounded, 0, largest_rounded(type, true));
    if (type == TexelType::u8) {
        return codes(linear);
    }
    const Expr knot = linear >> knot_fraction_bits;
    const Expr past_knot = linear & ((1 << knot_fraction_bits) - 1);
    const Expr rise = ((codes(knot + 1) - codes(knot)) * past_knot) >> knot_fraction_bits;
    return round_shift(codes(knot) + rise, 8, Ties::up);
}

} // namespace texq
