#include "generators/math/weighting.h"

#include "common/kernel_contract.h"
#include "generators/math/numbers.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

Expr lerp_floor(const Expr &a, const Expr &b, const Expr &f) {
    // A difference that wraps adds 2^16, which the high multiply turns into exactly `scaled`.
    const Expr scaled = f << subtexel_bits;
    return a + mul_shift_right(b - a, scaled, 16) - select(b < a, scaled, u16(0));
}

Quad bilinear_weights(const Expr &fx, const Expr &fy) {
    const Expr left = subtexels - fx;
    const Expr top = subtexels - fy;
    return {left * top, fx * top, left * fy, fx * fy};
}

Quad cubic_weights(const Expr &fraction) {
    // Each side is worked out from its own distance, so that mirrored positions get mirrored
    // weights.
    const auto outer = [](const Expr &f) { return (f * f * (f - 256) + 4096) >> 13; };
    const auto farther_inner = [](const Expr &f) {
        return (((1024 - 3 * f) * f + 65536) * f + 4096) >> 13;
    };
    const Expr first = outer(256 - fraction);
    const Expr last = outer(fraction);
    const Expr inner = 4096 - first - last;
    const Expr farther = farther_inner(min(fraction, 256 - fraction));
    const Expr third = select(fraction < 128, farther, inner - farther);
    return {first, inner - third, third, last};
}

std::array<Expr, 3> box_weights(const Expr &i, const Expr &size) {
    const Expr half = size / 2;
    const Expr even = size % 2 == 0;
    const Expr first = select(size == 1, box_axis_weight, even, box_axis_weight / 2,
                              (box_axis_weight * (half - i) + half) / size);
    const Expr last = select(size == 1 || even, 0, (box_axis_weight * (i + 1) + half) / size);
    return {first, box_axis_weight - first - last, last};
}

Weight make_weight(const Expr &weight, Type type, double scale) {
    const Expr mask = (weight | (0 - weight)) >> 31;
    const Expr signed_zero = reinterpret<float>(reinterpret<int32_t>(f32(weight)) | (~mask << 31));
    return {cast(type, signed_zero * static_cast<float>(scale)), mask};
}

Tap binary64_tap(const Expr &weight, const Expr &value) {
    return {make_weight(weight, Float(64)), value};
}

Expr weighted_sum(const std::vector<Tap> &taps) {
    Expr sum;
    for (const auto &[weight, value] : taps) {
        const Type bits = Int(value.type().bits());
        const Expr masked =
            reinterpret(value.type(), reinterpret(bits, value) & cast(bits, weight.mask));
        const Expr product = weight.factor * cast(weight.factor.type(), masked);
        sum = sum.defined() ? sum + product : product;
    }
    return sum;
}

Expr cut_for_weighting(const Expr &sum) {
    return reinterpret<float>(reinterpret<int32_t>(f32(sum)) & ~0xFF);
}

Expr blend_in_binary32(const Quad &values, const std::array<Weight, 2> &across,
                       const std::array<Weight, 2> &down) {
    const auto lerp = [](const Expr &a, const Expr &b, const std::array<Weight, 2> &weights) {
        return cut_for_weighting(weighted_sum({{weights[0], a}, {weights[1], b}}));
    };
    return lerp(lerp(values[0], values[1], across), lerp(values[2], values[3], across), down);
}

std::array<Weight, 2> binary32_weights(const Expr &fraction) {
    // A fraction is below 256, so the first tap always has weight.
    const Weight second = make_weight(fraction, Float(32), 1.0 / subtexels);
    return {Weight{1.0F - second.factor, -1}, second};
}

Expr add_blend(const Expr &before, const Quad &taps, const Expr &fx, const Expr &fy,
               const Expr &share, const Expr &in_binary32) {
    const Quad weights = bilinear_weights(fx, fy);
    const auto row = [&](int left) {
        return weighted_sum({binary64_tap(weights[left] * share, taps[left]),
                             binary64_tap(weights[left + 1] * share, taps[left + 1])});
    };
    const Expr blended = blend_in_binary32({f32(taps[0]), f32(taps[1]), f32(taps[2]), f32(taps[3])},
                                           binary32_weights(fx), binary32_weights(fy));
    const Weight binary32_share = make_weight(share, Float(32), subtexels * subtexels);
    return select(in_binary32, f64(f32(before) + weighted_sum({{binary32_share, blended}})),
                  before + (row(0) + row(2)));
}

Expr add_box_row(const Expr &before, const std::array<Expr, 3> &taps,
                 const std::array<Expr, 3> &weights, const Expr &share, const Expr &in_binary32) {
    const auto tap = [&](int index) { return binary64_tap(weights[index] * share, taps[index]); };
    // The outer taps first, so that a mirrored row gives the same sum.
    const Expr sum = weighted_sum({tap(0), tap(2), tap(1)});
    return select(in_binary32, f64(f32(before) + f32(sum)), before + sum);
}

FlooredSum add_cubic_row(const FlooredSum &before, const Quad &taps, const Expr &fx, const Expr &fy,
                         const Expr &row) {
    const Quad across = cubic_weights(fx);
    const Quad down = cubic_weights(fy);
    const Expr share = mux(row, {down[0], down[1], down[2], down[3]});
    std::vector<Tap> weighted;
    Expr floor = before.floor;
    for (int column = 0; column < 4; ++column) {
        weighted.push_back(binary64_tap(across[column] * share, taps[column]));
        floor =
            select(weighted.back().weight.factor != 0 && taps[column] < floor, taps[column], floor);
    }
    const Expr sum = before.sum + weighted_sum(weighted);
    const Expr lowest = floor * Expr(total_weight);
    return {select(row == 3 && sum < lowest, lowest, sum), floor};
}

Expr mend(const std::function<Expr(int, int)> &value_at) {
    Expr sum = f64(0);
    Expr count = f64(0);
    for (int index = 0; index < 9; ++index) {
        const Expr value = value_at(index % 3 - 1, index / 3 - 1);
        sum += select(is_finite(value), value, f64(0));
        count += select(is_finite(value), f64(1), f64(0));
    }
    return select(is_finite(value_at(0, 0)), value_at(0, 0), sum / max(count, 1));
}

Expr weight_by_alpha(const Expr &colour, const Expr &alpha) {
    const Expr kept_bits(~std::uint64_t{0xFFFFFF});
    const Expr cut = reinterpret<double>(reinterpret<uint64_t>(colour * alpha) & kept_bits);
    return select(alpha == 0, f64(0), cut);
}

Expr unweight(const Expr &weighted, const Expr &alpha, const Expr &plain, const Expr &scale) {
    return select(alpha > 0 && is_finite(alpha), weighted / alpha * scale, plain);
}

// By their bits, because targets disagree about NaN.
Expr compared(const Expr &number, const Expr &unit, const Expr &reference, const Expr &compare) {
    const auto rank = [](const Expr &value) {
        return select(reinterpret<int32_t>(value) < 0, 0 - magnitude_bits(value),
                      magnitude_bits(value));
    };
    const Expr depth = f32(number / unit);
    const Expr own = select(unit > 1, clamp(rank(reference), 0, rank(1.0F)), rank(reference));
    const Expr order =
        select(own < rank(depth), static_cast<int>(Compare::less), own == rank(depth),
               static_cast<int>(Compare::equal), static_cast<int>(Compare::greater));
    const Expr passes =
        select(is_nan_number(depth) || is_nan_number(reference),
               compare == static_cast<int>(Compare::not_equal), (compare & order) != 0);
    return select(passes, unit, f64(0));
}

Expr per_probe(const Expr &sum, const Expr &probes) {
    return sum / f64(probes);
}

Expr lerp_times_256(const Expr &a, const Expr &b, const Expr &f) {
    return (a << subtexel_bits) + (b - a) * f;
}

Expr round_shift(const Expr &sum, int bits, Ties ties) {
    const int half = 1 << (bits - 1);
    return (ties == Ties::up ? sum + half : sum + (half - 1) + ((sum >> bits) & 1)) >> bits;
}

Expr blend_integers(const Quad &values, const Expr &fx, const Expr &fy) {
    const Expr top = lerp_times_256(values[0], values[1], fx);
    const Expr bottom = lerp_times_256(values[2], values[3], fx);
    if (top.type().bits() == 16) {
        return lerp_floor(top, bottom, fy) + (1 << 7);
    }
    return lerp_times_256(top, bottom, fy) + (1 << 15);
}

// The estimate is good to 1/16, however the target rounds it. The remainder is small, so the low 32
// bits of the sum give it exactly, and it alone decides the result.
Expr rounded_quotient(const Expr &wrapped_sum, const Expr &estimate, const Expr &total, Ties ties) {
    const Expr guess = i32(estimate) & 0x1FFFF;
    const Expr remainder = reinterpret<int32_t>(wrapped_sum - u32(guess) * u32(total));
    const Expr tie_goes_up = ties == Ties::up ? Expr(1) : guess & 1;
    return guess - ((total - tie_goes_up - 2 * remainder) >> 31);
}

Expr weighted_mean(const std::array<Expr, 2> &rows, const std::array<Expr, 2> &weights,
                   const Expr &total) {
    const Expr share = 1.0F / f32(total);
    const auto term = [&](int row) { return f32(rows[row]) * (f32(weights[row]) * share); };
    return rounded_quotient(u32(weights[0]) * rows[0] + u32(weights[1]) * rows[1],
                            term(0) + term(1), total, Ties::up);
}

} // namespace texq
