#include "generators/math/points.h"

#include "common/kernel_contract.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

namespace {

// U, as a float.
Expr fixed_from_float(const Expr &bits, const Axis &axis, float limit = 0x1p24F,
                      bool rounds_any_float = false) {
    const Expr scaled = clamp(float_or(bits, axis.nan_bits), -limit, limit) * 0x1p24F;
    // Larger floats are whole already, and SSE2 rounds by way of 32-bit integers.
    return rounds_any_float ? round(scaled) : select(abs(scaled) < 0x1p23F, round(scaled), scaled);
}

Expr point_from_texels(const Expr &bits, bool q16, const Axis &axis, const Expr &stretch,
                       const Expr &shift) {
    const Expr given =
        q16 ? f64(bits) * Expr(0x1p-16) : f64(fixed_from_float(bits, axis)) * Expr(0x1p-24);
    const Expr steps = floor((given * stretch + shift) * f64(texel_steps));
    // Rounding up keeps a coordinate on a texel's edge inside that texel, whatever the size.
    return round_point(ceil(steps * f64(point_unit / texel_steps) / f64(counted_side(axis))), axis);
}

Expr projected_row(const Func &terms, int first, const Expr &x, const Expr &y) {
    return terms(first) * x + (terms(first + 1) * y + terms(first + 2));
}

Expr projected_derivative(const Func &terms, int index, const Expr &x, const Expr &y,
                          const Expr &over_w) {
    // Those across vary only with y, and those down only with x.
    const Expr numerator = terms(9 + 2 * index) * (index < 2 ? y : x) + terms(10 + 2 * index);
    return f32(numerator * (over_w * over_w));
}

} // namespace

Point point_of_batch(const Point &bits, bool q16, const Expr &normalised, const Func &to_texels,
                     const std::array<Axis, 2> &axes) {
    const auto along = [&](int axis) {
        return select(normalised, point_from_coordinate(bits[axis], q16, axes[axis]),
                      point_from_texels(bits[axis], q16, axes[axis], to_texels(2 * axis),
                                        to_texels(2 * axis + 1)));
    };
    return {along(0), along(1)};
}

Expr locate_texels(const Expr &bits, const Expr &shift, const Axis &axis, const Expr &bilinear,
                   const Target &target) {
    if (is_fixed(axis, AddressMode::border) || is_fixed(axis, AddressMode::clamp)) {
        const Expr fixed = fixed_from_float(bits, axis, 0x1p19F, target.has_feature(Target::SSE41));
        return locate_near_steps(i32(floor(fixed * (texel_steps * 0x1p-24F))) + shift, axis,
                                 bilinear);
    }
    const Expr given = fixed_from_float(bits, axis) * 0x1p-24F;
    const Expr whole = floor(given);
    const Expr steps = i32((given - whole) * f32(texel_steps)) + shift;
    return locate_steps(i32(whole) + steps / texel_steps, steps % texel_steps, axis, bilinear);
}

Projected project_tamely(const Func &terms, const Expr &x, const Expr &y) {
    const Expr over_w = 1 / projected_row(terms, 6, x, y);
    const auto derivative = [&](int index) {
        return projected_derivative(terms, index, x, y, over_w);
    };
    return {{wrapped_point(projected_row(terms, 0, x, y) * over_w),
             wrapped_point(projected_row(terms, 3, x, y) * over_w)},
            {derivative(0), derivative(1), derivative(2), derivative(3)}};
}

Projected project(const Func &terms, const Expr &x, const Expr &y,
                  const std::array<Axis, 2> &axes) {
    constexpr float horizon = 0x1p-100F;
    const auto row = [&](int first) { return projected_row(terms, first, x, y); };
    const Expr w = max(row(6), row(6) * terms(behind_horizon_term));
    const Expr visible = f32(w) > horizon;
    const Expr over_w = 1 / select(visible, row(6), f64(horizon));
    const auto derivative = [&](int index) {
        return select(visible, projected_derivative(terms, index, x, y, over_w), 0.0F);
    };
    return {{select(visible, round_point(row(0) * over_w, axes[0]), hidden_point),
             round_point(row(3) * over_w, axes[1])},
            {derivative(0), derivative(1), derivative(2), derivative(3)}};
}

Expr affine_distance(const Func &map, int axis, const Expr &halves_across,
                     const Expr &halves_down) {
    return map(3 * axis) * i64(halves_across) + map(3 * axis + 1) * i64(halves_down);
}

Expr affine_place(const Func &map, int axis, const Expr &column, const Expr &row) {
    return affine_distance(map, axis, 2 * column + 1, 2 * row + 1) + map(3 * axis + 2);
}

// A seam or an island's edge is a step far longer than the one beyond it. Of the steps to a
// pixel's two neighbours that are not, the shorter is taken.
Point map_step(const std::function<Point(int)> &map_at, const Point &scales) {
    const auto step = [&](int first) {
        const Point from = map_at(first);
        const Point to = map_at(first + 1);
        return Point{(to[0] - from[0]) * scales[0], (to[1] - from[1]) * scales[1]};
    };
    Expr shortest = Float(32).max();
    Point best{0.0F, 0.0F};
    for (const int first : {0, -1}) {
        const auto [du, dv] = step(first);
        const auto [beyond_u, beyond_v] = step(first == 0 ? 1 : -map_reach);
        const Expr length = max(abs(du), abs(dv));
        const Expr jumps = length > 4 * abs(beyond_u) + 1 && length > 4 * abs(beyond_v) + 1;
        const Expr better = abs(du) < shortest && abs(dv) < shortest && !jumps;
        shortest = select(better, length, shortest);
        best = {select(better, du, best[0]), select(better, dv, best[1])};
    }
    return best;
}

} // namespace texq
