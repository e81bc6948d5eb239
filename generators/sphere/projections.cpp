#include "generators/sphere/projections.h"

#include "common/sphere_edges.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

namespace {

Expr float_at(const Func &terms, std::size_t offset, int index = 0) {
    return reinterpret<float>(field_at(terms, offset + index * sizeof(float)));
}

Direction on_face(const Expr &face, const Dual &s, const Dual &t) {
    Direction direction;
    for (int each = 0; each < cube_faces; ++each) {
        const auto put = [&](int axis, const Dual &part) {
            Dual &to = direction[axis / 2];
            const Dual signed_part = axis % 2 == 0 ? part : -part;
            to = each == 0 ? signed_part : either(face == each, signed_part, to);
        };
        put(each, {1.0F});
        put(face_axes[each].across, s);
        put(face_axes[each].down, t);
    }
    return direction;
}

// Swaps an octahedron's front and its back, where `behind`.
std::array<Dual, 2> folded_if(const Expr &behind, const Dual &s, const Dual &t) {
    const auto fold = [&](const Dual &own, const Dual &other) {
        return either(behind, scaled(Dual{1.0F} - magnitude(other), sign_for(own.value < 0.0F)),
                      own);
    };
    return {fold(s, t), fold(t, s)};
}

Sight through_fisheye(const Dual &s, const Dual &t, const Expr &rim, const Expr &facing) {
    const Polar polar(s, t);
    const auto [cosine, sine] = cosine_and_sine(polar.length);
    const Dual gain = sine / polar.length;
    return {{scaled(polar.a * gain, facing), -(t * gain), scaled(cosine, facing)},
            polar.length.value > rim};
}

Sight from_camera(ProjectionKind kind, const Func &frame, const Expr &x, const Expr &y) {
    const Expr width = field_at(frame, offsetof(FrameTerms, width));
    const Expr height = field_at(frame, offsetof(FrameTerms, height));
    Expr face = 0;
    for (int later = 1; has_faces(kind) && later < cube_faces; ++later) {
        face += select(y >= later * height, 1, 0);
    }
    const Expr lens = kind == ProjectionKind::dual_fisheye ? select(x >= width, 1, 0) : 0;
    const auto place = [&](const Expr &index, const Expr &side, int axis) {
        const Expr half = float_at(frame, offsetof(FrameTerms, half_pixel), axis);
        const Expr whole = half + half;
        return Dual{f32(2 * min(index, side - 1) + 1 - side) * half, axis == 0 ? whole : 0.0F,
                    axis == 0 ? 0.0F : whole};
    };
    const Dual s = place(x - lens * width, width, 0);
    const Dual t = place(y - face * height, height, 1);
    const auto [cos_s, sin_s] = cosine_and_sine(s);
    const auto [cos_t, sin_t] = cosine_and_sine(t);
    const Expr rim = float_at(frame, offsetof(FrameTerms, rim));
    switch (kind) {
    case ProjectionKind::equirect:
        return {{cos_t * sin_s, -sin_t, cos_t * cos_s}};
    case ProjectionKind::cube:
        return {on_face(face, s, t)};
    case ProjectionKind::eac:
        return {on_face(face, sin_s / cos_s, sin_t / cos_t)};
    case ProjectionKind::octahedral: {
        const Dual z = Dual{1.0F} - magnitude(s) - magnitude(t);
        const auto [right, down] = folded_if(z.value < 0.0F, s, t);
        return {{right, -down, z}};
    }
    case ProjectionKind::fisheye:
        return through_fisheye(s, t, rim, 1.0F);
    case ProjectionKind::dual_fisheye:
        return through_fisheye(s, t, rim, sign_for(lens == 0));
    default:
        return {{s, -t, {1.0F}}};
    }
}

struct OnFace {
    Expr face;
    Dual major;
    Dual s;
    Dual t;
};

OnFace face_of(const Direction &direction) {
    const auto &[x, y, z] = direction;
    const Expr is_z = abs(z.value) >= max(abs(x.value), abs(y.value));
    const Expr is_y = !is_z && abs(y.value) >= abs(x.value);
    const Dual major = either(is_z, z, either(is_y, y, x));
    const Expr sign = sign_for(major.value < 0.0F);
    return {select(is_z, 4, is_y, 2, 0) + select(major.value < 0.0F, 1, 0), scaled(major, sign),
            either(is_y, x, scaled(either(is_z, x, -z), sign)), either(is_y, scaled(z, sign), -y)};
}

Spot spot_on_equirect(const Direction &direction, const Expr &anisotropy) {
    const auto &[x, y, z] = direction;
    const Polar level(z, x);
    const Dual longitude = angle_of(level.a, level.b);
    // Towards a pole, a footprint that widened without limit would blur it.
    const Expr radius = level.length.value;
    const Expr kept = min(anisotropy * radius / sqrt(radius * radius + y.value * y.value), 1.0F);
    return {with_slope(longitude.value, longitude, kept), angle_of(level.length, -y)};
}

Spot spot_in_fisheye(const Direction &direction, const Func &lookup, const Expr &facing) {
    const auto &[x, y, z] = direction;
    const Polar polar(scaled(x, facing), -y);
    Dual angle = angle_of(scaled(z, facing), polar.length);
    const Expr rim = float_at(lookup, offsetof(LookupTerms, rim));
    const Expr hidden = angle.value > rim;
    // Towards the back, a footprint that lengthened without limit would leave the circle.
    const Expr kept = min(polar.length.value / max(-z.value * facing, 0x1p-30F), 1.0F);
    const auto bearing = [&](const Dual &part) {
        const Dual share = part / polar.length;
        return with_slope(share.value, share, kept);
    };
    const Dual right = bearing(polar.a);
    const Dual down = bearing(polar.b);
    // What lies round the circle is not picture, so no tap with much weight may reach it.
    const auto reach = [](const Dual &of) { return abs(of.across) + abs(of.down); };
    const Expr texel = 1.0F / float_at(lookup, offsetof(LookupTerms, to_texels));
    const Expr widened = (reach(right) + reach(down)) * angle.value *
                         (1.0F / float_at(lookup, offsetof(LookupTerms, anisotropy)));
    const Expr margin = max(max(reach(angle), widened), texel) * 1.5F;
    angle.value = min(angle.value, max(rim - margin, rim * 0.5F));
    return {right * angle, down * angle, 0, hidden};
}

Spot spot_of(ProjectionKind kind, const Func &lookup, const Direction &direction) {
    const auto &[x, y, z] = direction;
    switch (kind) {
    case ProjectionKind::equirect:
        return spot_on_equirect(direction, float_at(lookup, offsetof(LookupTerms, anisotropy)));
    case ProjectionKind::cube:
        return spot_on_cube(direction);
    case ProjectionKind::eac: {
        const auto [face, major, s, t] = face_of(direction);
        return {angle_of(major, s), angle_of(major, t), face};
    }
    case ProjectionKind::octahedral: {
        const Dual total = magnitude(x) + magnitude(y) + magnitude(z);
        const auto [s, t] = folded_if(z.value < 0.0F, x / total, -y / total);
        return {s, t};
    }
    case ProjectionKind::fisheye:
        return spot_in_fisheye(direction, lookup, 1.0F);
    case ProjectionKind::dual_fisheye: {
        const Spot spot = spot_in_fisheye(direction, lookup, sign_for(z.value < 0.0F));
        return {spot.s, spot.t};
    }
    default:
        const Dual ahead{max(z.value, 0x1p-20F), z.across, z.down};
        return {x / ahead, -y / ahead, 0, z.value < 0x1p-20F};
    }
}

// By its bits, so that NaN is the largest value everywhere.
Expr at_most(const Expr &bits, int largest) {
    return reinterpret<float>(min(bits & INT32_MAX, largest) | (bits & INT32_MIN));
}

} // namespace

std::vector<Expr> values_of(const Direction &direction) {
    const auto &[x, y, z] = direction;
    return {x.value, y.value, z.value, x.across, y.across, z.across, x.down, y.down, z.down};
}

Direction direction_from(const std::function<Expr(int)> &value, bool has_derivatives) {
    const auto along = [&](int axis) {
        return has_derivatives ? Dual{value(axis), value(3 + axis), value(6 + axis)}
                               : Dual{value(axis)};
    };
    return {along(0), along(1), along(2)};
}

Direction tamed_direction(const std::function<Expr(int)> &bits, bool has_derivatives) {
    constexpr int infinity = 0x7F800000;
    constexpr int steepest = (127 + 20) << 23;
    const Expr largest = max(bits(0) & INT32_MAX, bits(1) & INT32_MAX, bits(2) & INT32_MAX);
    const Expr is_lost = largest < (1 << 23) || largest > infinity;
    const Expr scale = reinterpret<float>((255 - clamp(largest >> 23, 1, 254)) << 23);
    return direction_from(
        [&](int index) {
            const Expr given = at_most(bits(index), infinity - 1) * scale;
            return select(
                is_lost, index == 2 ? 2.0F : 0.0F,
                index < direction_values ? given : at_most(reinterpret<int32_t>(given), steepest));
        },
        has_derivatives);
}

Sight sight_of(ProjectionKind kind, const Func &frame, const Expr &x, const Expr &y) {
    const Sight own = from_camera(kind, frame, x, y);
    const auto row = [&](int first) {
        const auto term = [&](int axis) {
            return scaled(own.direction[axis],
                          float_at(frame, offsetof(FrameTerms, rotation), first + axis));
        };
        return term(0) + term(1) + term(2);
    };
    return {{row(0), row(3), row(6)}, own.hidden};
}

Spot spot_on_cube(const Direction &direction) {
    const auto [face, major, s, t] = face_of(direction);
    return {s / major, t / major, face};
}

LookedUp look_up(ProjectionKind kind, const Func &lookup, const Sight &sight) {
    Direction direction = sight.direction;
    direction[0] = scaled(direction[0], float_at(lookup, offsetof(LookupTerms, x_sign)));
    const Spot spot = spot_of(kind, lookup, direction);
    const bool has_border = kind == ProjectionKind::fisheye || kind == ProjectionKind::view;
    const auto point = [&](const Dual &place, int axis) {
        constexpr auto far = static_cast<float>(2 * point_unit);
        const Expr exact = place.value * float_at(lookup, offsetof(LookupTerms, to_points), axis);
        const Expr centre =
            kind == ProjectionKind::dual_fisheye && axis == 0
                ? select(direction[2].value < 0.0F, point_unit / 4, point_unit / 4 * 3)
                : point_unit / 2;
        const bool may_be_far = kind >= ProjectionKind::fisheye;
        const Expr rounded = i32(round(may_be_far ? clamp(exact, -far, far) : exact)) + centre;
        return has_border ? rounded : clamp(rounded, 0, point_unit - 1);
    };
    const Expr hidden = sight.hidden || spot.hidden;
    const auto in_texels = [&](const Expr &derivative, int axis) {
        return select(hidden, 0.0F,
                      derivative * float_at(lookup, offsetof(LookupTerms, to_texels), axis));
    };
    // Points that wrap lie within half a period of zero.
    const Expr u = kind == ProjectionKind::equirect
                       ? point_near(point(spot.s, 0), 0, {1, static_cast<int>(AddressMode::wrap)})
                       : point(spot.s, 0);
    // As bits, since Halide would move a constant out of the choice, and overflow.
    const Expr marked =
        select(hidden, Expr(static_cast<uint32_t>(hidden_point)), reinterpret<uint32_t>(u));
    return {{{reinterpret<int32_t>(marked), point(spot.t, 1)},
             {in_texels(spot.s.across, 0), in_texels(spot.t.across, 1), in_texels(spot.s.down, 0),
              in_texels(spot.t.down, 1)}},
            spot.face};
}

} // namespace texq
