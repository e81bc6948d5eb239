#include "generators/math/addressing.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

namespace {

constexpr int one = 1 << 24;
// Without repetition, every coordinate past ±1.75 has the same bilinear taps, even on a 1-texel
// side.
constexpr float bilinear_saturation = 1.75F;
// The same for bicubic taps and lines of probes.
constexpr float point_saturation = 3;
// Farther out than any tap, yet near enough that sums of two positions fit 32 bits.
constexpr int far_outside = 1 << 29;
// Steps between probes have four more fraction bits than positions.
constexpr int step_bits = 4;
constexpr int rest_bits = affine_fraction_bits - subtexel_bits;

Expr is(const Axis &axis, AddressMode mode) {
    return axis.mode == static_cast<int>(mode);
}

Expr is_on_sphere(const Axis &axis) {
    return axis.mode >= static_cast<int>(AddressMode::cube);
}

// Sides that points count to a period: 0 for the modes that do not repeat.
Expr repeat(const Axis &axis) {
    return select(is(axis, AddressMode::wrap) || is(axis, AddressMode::mirror_101), 1,
                  is(axis, AddressMode::mirror), 2, 0);
}

Expr cycle(const Axis &axis) {
    return repeat(axis) * counted_side(axis);
}

Expr period(const Axis &axis) {
    return cycle(axis) * subtexels;
}

// The quotient may be a few texels off, which leaves the rest well within a period.
Expr less_whole_cycles(const Expr &texel, const Axis &axis) {
    return texel - i32(round(f32(texel) * (1 / f32(max(cycle(axis), 1))))) * cycle(axis);
}

Expr scaled_to_normalised(const Expr &u) {
    return i32(round(u * static_cast<float>(one)));
}

Expr centre_on_period(const Expr &value, int texture, const Axis &axis) {
    const Expr half_period = repeat(axis) * (texture / 2);
    return (((value & (2 * half_period - 1)) + half_period) & (2 * half_period - 1)) - half_period;
}

Expr reduce_float(const Expr &bits, const Axis &axis, float saturation) {
    const Expr repeats = repeat(axis) > 0;
    const Expr limit = select(repeats, static_cast<float>(one), saturation);
    const Expr u = clamp(float_or(bits, axis.nan_bits), -limit, limit);
    // Taking away an even integer is exact, and keeps mirror's parity and the rounding of ties.
    const Expr small = u - f32(i32(u) & select(repeats, -2, 0));
    return centre_on_period(scaled_to_normalised(small), one, axis);
}

Expr reduce_q16(const Expr &q16, const Axis &axis, float saturation) {
    const int limit = static_cast<int>(saturation * 65536);
    const Expr small = select(repeat(axis) > 0, q16 & 0x1FFFF, clamp(q16, -limit, limit));
    return centre_on_period(small * 256, one, axis);
}

Expr drop_fraction_unless(const Expr &bilinear, const Expr &position) {
    return position & kept_bits_for(bilinear);
}

// In 2^-32 texels.
Expr rounding_less_half_texel(const Expr &bilinear) {
    return i64(select(bilinear, -255, 0)) << (rest_bits - 1);
}

} // namespace

bool is_fixed(const Axis &axis, AddressMode mode) {
    return Internal::is_const(axis.mode, static_cast<int>(mode));
}

Expr counted_side(const Axis &axis) {
    return Internal::simplify(
        select(is(axis, AddressMode::mirror_101), max(2 * axis.size - 2, 1), axis.size));
}

Axis on_level(const Axis &base, const Expr &level) {
    return {max(base.size >> u32(level), 1),
            Internal::simplify(select(is(base, AddressMode::mirror_101) && level > 0,
                                      static_cast<int>(AddressMode::mirror), base.mode)),
            0, base.on_sphere};
}

Expr point_on_level(const Expr &point, const Axis &base, const Expr &level) {
    constexpr int half = point_unit / 2;
    const Expr from_centre =
        (((point & (point_unit - 1)) + half - half / counted_side(base)) & (point_unit - 1)) - half;
    const Expr distance = i32(abs(from_centre));
    const Expr folded = 2 * distance -
                        mul_shift_right(distance, 2 * point_unit / base.size, point_bits) +
                        half / base.size;
    return select(is(base, AddressMode::mirror_101) && level > 0,
                  select(from_centre < 0, -folded, folded), point);
}

// One branch-free sequence serves every mode: a step that a mode lacks gets limits that make
// it do nothing.
// NOLINTNEXTLINE(misc-no-recursion): once, for the modes that are not spherical
Expr address(Expr position, const Axis &axis) {
    const Expr end = axis.size * subtexels;
    if (axis.on_sphere) {
        // A pole is half a texel from its row, so the way there counts twice.
        const Expr to_poles = position + min(position, 0) + max(position - (end - subtexels), 0);
        return select(is(axis, AddressMode::poles), clamp(to_poles, -subtexels, end),
                      is_on_sphere(axis), position, address(position, {axis.size, axis.mode}));
    }
    const Expr border = is(axis, AddressMode::border);
    const Expr has_apron = border || (is(axis, AddressMode::wrap) && axis.size > 1);
    const Expr low_mirror =
        select(is(axis, AddressMode::mirror_once), -subtexels, -2 * far_outside);
    const Expr high_mirror =
        select(is(axis, AddressMode::mirror), 2 * end - subtexels,
               is(axis, AddressMode::mirror_101), period(axis), 2 * far_outside);

    if (is_fixed(axis, AddressMode::wrap)) {
        const Expr bits = reinterpret<uint32_t>(position);
        return reinterpret<int32_t>(min(bits, bits + reinterpret<uint32_t>(end)));
    }
    position += (position >> 31) & period(axis);
    if (!is_fixed(axis, AddressMode::clamp) && !is_fixed(axis, AddressMode::border)) {
        position = max(position, low_mirror - position);
        position = min(position, high_mirror - position);
    }
    return clamp(position, select(border, -subtexels, 0), select(has_apron, end, end - subtexels));
}

Expr normalised_from_float(const Expr &bits, const Axis &axis) {
    const auto positive_or_zero = [](const Expr &value) { return select(value > 0, value, 0.0F); };
    const Expr given = reinterpret<float>(bits);
    if (is_fixed(axis, AddressMode::wrap)) {
        // The difference is inexact only above 0.5, where it rounds just as U does.
        return scaled_to_normalised(positive_or_zero(given - floor(given)));
    }
    if (is_fixed(axis, AddressMode::clamp)) {
        return scaled_to_normalised(min(positive_or_zero(given), 1.0F));
    }
    return reduce_float(bits, axis, bilinear_saturation);
}

Expr normalised_from_q16(const Expr &q16, const Axis &axis) {
    return reduce_q16(q16, axis, bilinear_saturation);
}

Expr locate_normalised(const Expr &normalised, const Axis &axis, const Expr &bilinear) {
    // U * n needs 43 bits, so U is multiplied in two parts.
    const Expr high = (normalised >> 12) * axis.size;
    const Expr low = (normalised & 0xFFF) * axis.size;
    const Expr rounding_less_half = select(bilinear, (1 << 15) - (128 << 16), 0);
    const Expr position = (high + ((low + rounding_less_half) >> 12)) >> 4;
    return address(drop_fraction_unless(bilinear, position), axis);
}

Expr locate_steps(const Expr &texel, const Expr &steps, const Axis &axis, const Expr &bilinear) {
    constexpr int far_texels = far_outside / texel_steps;
    const Expr near = clamp(less_whole_cycles(texel, axis), -far_texels, far_texels);
    return locate_near_steps(near * texel_steps + steps, axis, bilinear);
}

Expr locate_near_steps(const Expr &steps, const Axis &axis, const Expr &bilinear) {
    const Expr position = (steps + select(bilinear, -255, 0)) >> 1;
    return address(drop_fraction_unless(bilinear, position), axis);
}

Expr address_any(const Expr &position, const Axis &axis) {
    return address(less_whole_cycles(first_tap(position), axis) * subtexels + fraction(position),
                   axis);
}

SplitPosition split_step(const Expr &distance) {
    return {i32(distance >> rest_bits), i32(distance & ((1 << rest_bits) - 1))};
}

SplitPosition tile_start(const Expr &origin, const Axis &axis, const Expr &bilinear) {
    return {place_distance(origin, axis, bilinear),
            split_step(origin + rounding_less_half_texel(bilinear)).rest};
}

Expr after_step(const SplitPosition &start, const SplitPosition &step, const Expr &bilinear) {
    return drop_fraction_unless(bilinear, step.position + ((step.rest + start.rest) >> rest_bits) +
                                              start.position);
}

Expr point_from_coordinate(const Expr &bits, bool q16, const Axis &axis) {
    return (q16 ? reduce_q16 : reduce_float)(bits, axis, point_saturation) * (point_unit / one);
}

Expr wrapped_point(const Expr &exact) {
    // This sum's last bits are the rounded value's, and a period divides 2^32.
    return reinterpret<int32_t>(u32(reinterpret<uint64_t>(exact + Expr(0x1.8p52))));
}

Expr round_point(const Expr &exact, const Axis &axis) {
    const Expr limit = select(repeat(axis) > 0, Expr(0x1p50),
                              f64(point_saturation * static_cast<float>(point_unit)));
    return centre_on_period(wrapped_point(clamp(exact, -limit, limit)), point_unit, axis);
}

Expr point_near(const Expr &point, const Expr &other, const Axis &axis) {
    const Expr spare_bits = u32(select(repeat(axis) > 0, 33 - point_bits - repeat(axis), 0));
    const Expr base = reinterpret<uint32_t>(other);
    const Expr apart = reinterpret<int32_t>((reinterpret<uint32_t>(point) - base) << spare_bits);
    return reinterpret<int32_t>(base + reinterpret<uint32_t>(apart >> spare_bits));
}

Expr place_point(const Expr &point, const Axis &axis, const Expr &bilinear) {
    const Expr half_subtexels = mul_shift_right(point, counted_side(axis) << (41 - point_bits), 32);
    return (half_subtexels + select(bilinear, -255, 0)) >> 1;
}

Expr position_of(const Expr &point, const Axis &axis, const Expr &bilinear) {
    return drop_fraction_unless(bilinear, place_point(point, axis, bilinear));
}

Expr near_zero(const Expr &position, const Expr &u, const Axis &axis) {
    return select(u == hidden_point, 0,
                  position + select(position < -(period(axis) / 2), period(axis), 0));
}

// Whole texels fit 32 bits, which spares a GPU its slow 64-bit division.
Expr place_distance(const Expr &distance, const Axis &axis, const Expr &bilinear) {
    const Expr position = (distance + rounding_less_half_texel(bilinear)) >> rest_bits;
    const Expr texel = i32(position >> subtexel_bits);
    constexpr int far_texels = far_outside / subtexels;
    const Expr near =
        select(repeat(axis) > 0, texel % cycle(axis), clamp(texel, -far_texels, far_texels));
    return near * subtexels + i32(position & (subtexels - 1));
}

Expr probe_step(const Expr &textures, const Axis &axis) {
    return i32(round(textures * f32(axis.size * (subtexels << step_bits))));
}

Expr move_to_probe(const Expr &centre, const Expr &step, const Expr &probe, const Expr &probes) {
    const Expr half_steps = min(2 * probe + 1 - probes, probes - 1);
    return centre + ((half_steps * step + (1 << (step_bits - 1))) >> step_bits);
}

Expr locate_position(const Expr &position, const Expr &u, const Axis &axis) {
    return select(u == hidden_point, hidden_on(axis), address(position, axis));
}

Expr hidden_on(const Axis &axis) {
    return axis.on_sphere ? select(is_on_sphere(axis), hidden_on_sphere, -subtexels) : -subtexels;
}

Expr neighbour(const Expr &position, const Expr &texels, const Axis &axis) {
    const Expr moved = (position & -subtexels) + texels * subtexels;
    return moved - select(moved < period(axis), 0, period(axis));
}

Expr kept_bits_for(const Expr &bilinear) {
    return select(bilinear, -1, -subtexels);
}

Expr addressed_index(const Expr &position, const Axis &axis) {
    return select(first_tap(position) < axis.size, max(first_tap(position), -1), -1);
}

Expr addressed_row(const Expr &position, const Axis &axis, const Expr &slice, const Expr &flipped) {
    const Expr row = addressed_index(position, axis);
    return select(row < 0, row, slice * axis.size + select(flipped, axis.size - 1 - row, row));
}

Expr through_apron(const Expr &index, const Axis &axis) {
    return select(index < axis.size, index, is(axis, AddressMode::wrap), 0, -1);
}

// By its bits, because targets disagree about NaN in min and max.
Expr float_or(const Expr &bits, const Expr &nan_bits) {
    return reinterpret<float>(select((bits & 0x7FFFFFFF) > 0x7F800000, nan_bits, bits));
}

Expr first_tap(const Expr &position) {
    return position >> subtexel_bits;
}

Expr fraction(const Expr &position) {
    return position & (subtexels - 1);
}

} // namespace texq
