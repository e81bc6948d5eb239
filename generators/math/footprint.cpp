#include "generators/math/footprint.h"

#include "common/resampling.h"
#include "generators/math/numbers.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

namespace {

// Products of two of these are exact, so fusing cannot change the sums below.
Expr cut_to_12_bits(const Expr &value) {
    return reinterpret<float>(reinterpret<int32_t>(value) & ~0xFFF);
}

// Keeps every square far from overflow. By the bits, so that NaN is the largest value everywhere.
Expr tame(const Expr &derivative) {
    constexpr int largest = (127 + 24) << 23;
    const Expr bits = reinterpret<int32_t>(derivative);
    return reinterpret<float>(min(bits & 0x7FFFF000, largest) | (bits & INT32_MIN));
}

Derivatives tame(const Derivatives &derivatives) {
    return {tame(derivatives.ux), tame(derivatives.vx), tame(derivatives.uy), tame(derivatives.vy)};
}

// A parabola through each octave: monotonic, and exact at its ends.
Expr lod_of_square(const Expr &square) {
    const Expr bits = reinterpret<int32_t>(max(square, 0x1p-48F));
    const Expr t = (bits >> 8) & 0x7FFF;
    const Expr bulge = (((t * (32768 - t)) >> 15) * 11338) >> 15;
    return ((bits >> 8) - (127 << 15) + bulge + 128) >> 8;
}

Expr power_of_two(const Expr &exponent) {
    return reinterpret<float>((exponent + 127) << 23);
}

// A parabola through each octave, the other way.
Expr length_of_lod(const Expr &lod) {
    const Expr f = lod & 255;
    return f32(65536 + 168 * f + ((88 * f * f) >> 8)) * power_of_two((lod >> 8) - 16);
}

Expr biased(const Expr &lod, const Func &rules) {
    return clamp(lod + field_at(rules, offsetof(LodRules, bias)),
                 field_at(rules, offsetof(LodRules, least)),
                 field_at(rules, offsetof(LodRules, most)));
}

Expr reads_mips(const Func &rules) {
    return field_at(rules, offsetof(LodRules, mip)) != static_cast<int>(MipFilter::none);
}

} // namespace

Footprint footprint_of_lod(const Expr &bits) {
    const auto limit = static_cast<float>(farthest_lod);
    return {i32(round(clamp(float_or(bits, 0), -limit, limit) * 256)), 1, 0.0F, 0.0F};
}

Footprint round_footprint(const Derivatives &derivatives) {
    const auto [ux, vx, uy, vy] = tame(derivatives);
    return {lod_of_square(max(ux * ux + vx * vx, uy * uy + vy * vy)), 1, 0.0F, 0.0F};
}

Ellipse ellipse_of(const Derivatives &derivatives) {
    const auto [ux, vx, uy, vy] = tame(derivatives);
    const Expr along_u = ux * ux + uy * uy;
    const Expr along_v = vx * vx + vy * vy;
    const Expr difference = cut_to_12_bits(along_u - along_v);
    const Expr shear = cut_to_12_bits(2 * (ux * vx + uy * vy));
    const Expr spread = sqrt(max(difference * difference + shear * shear, 0x1p-100F));
    const Expr major_square = (along_u + along_v + spread) * 0.5F;
    const Expr major = sqrt(major_square);
    const Expr longer = spread + abs(difference);
    // The quotient overflows for a vast circle, whose axis may lie any way but must be finite.
    const Expr length = sqrt(min(major_square / (2 * spread * longer), largest_number));
    return {major_square, major, abs(ux * vy - uy * vx) / major,
            select(difference < 0, shear, longer) * length,
            select(difference < 0, longer, shear) * length};
}

Footprint oblong_footprint(const Ellipse &ellipse, const Expr &cap) {
    const auto &[major_square, major, minor, axis_u, axis_v] = ellipse;
    const Expr width = max(min(max(minor, major / f32(cap)), major), 1.0F);
    const Expr magnified = major <= 1 + 0x1p-8F;
    const Expr probes = clamp(i32(ceil(major / width - 0x1p-4F)), 1, cap);
    // The logarithm is monotonic, and 0 at 1.
    const Expr lod = lod_of_square(select(magnified, min(major_square, 1.0F), width * width));
    return {lod, probes, select(probes > 1, axis_u, 0.0F), select(probes > 1, axis_v, 0.0F)};
}

Planned plan(const Footprint &footprint, const Func &rules, const LevelFields &params) {
    const Expr lod = biased(footprint.lod, rules);
    const Expr mip = field_at(rules, offsetof(LodRules, mip));
    const Expr last = select(reads_mips(rules), field_at(rules, offsetof(LodRules, last_level)), 0);
    const Expr whole_levels = mip == static_cast<int>(MipFilter::nearest);
    const Expr inside = clamp(lod, 0, last * 256);
    // A line of probes is costly, so it reads two levels only in the middle half between them.
    const Expr steepened = (inside & -256) + clamp(2 * (inside & 255) - 128, 0, 256);
    const Expr in_chain =
        (select(footprint.probes > 1, steepened, inside) + select(whole_levels, 128, 0)) &
        select(whole_levels, -256, -1);
    const auto half_step = [&](const Expr &texels, const Axis &axis) {
        if (Internal::is_const_zero(texels)) {
            return texels;
        }
        return clamp(texels * (1 / f32(axis.size)), -1.0F, 1.0F) * (0.5F / f32(footprint.probes));
    };
    return {in_chain,
            footprint.probes,
            lod <= 0 && footprint.probes == 1,
            half_step(footprint.axis_u, params.x()),
            half_step(footprint.axis_v, params.y()),
            f32(lod) * 0x1p-8F};
}

Ellipse unit_circle() {
    return {1.0F, 1.0F, 1.0F, 1.0F, 0.0F};
}

Planned plan_sharp(const Ellipse &ellipse, const Expr &lod, const Func &rules,
                   const LevelFields &params) {
    const Expr cap = f32(field_at(rules, offsetof(LodRules, anisotropy)));
    const Expr own_major = max(ellipse.major, 0x1p-24F);
    const Expr own_minor = clamp(max(ellipse.minor, own_major / cap), 0x1p-24F, own_major);
    const Expr own_lod = lod_of_square(own_minor * own_minor);
    const Expr wanted = biased(own_lod + lod, rules);
    const Expr gain = length_of_lod(wanted - own_lod);

    const Expr spanned = max(own_minor, own_major * (1 / length_over_width)) * gain / least_on_mip;
    const auto exponent = [](const Expr &value) {
        return (reinterpret<int32_t>(value) >> 23) - 127;
    };
    // In the whole chain, so that a plan serves a texture with any part of it.
    const Expr last =
        select(reads_mips(rules), exponent(f32(max(params.x().size, params.y().size))), 0);
    const Expr level = clamp(exponent(spanned), 0, last);
    const auto in_texels = [&](const Expr &length) {
        return clamp(length * gain * power_of_two(0 - level), 1.0F, longest_ellipse);
    };
    const Expr major = in_texels(own_major);
    const Expr minor = in_texels(own_minor);
    const Expr along_v = ellipse.axis_v / ellipse.major;
    const Expr leaning = (major * major - minor * minor) * along_v;
    const Expr height_square = minor * minor + leaning * along_v;
    const Expr height = sqrt(height_square);

    // It is no larger than the level, so that it never reaches that from a point's limit.
    const Expr columns = f32(on_level(params.x(), level).size);
    const Expr kept_height = min(height, f32(on_level(params.y(), level).size));
    const Expr steepest = columns / kept_height;
    const Expr shear = leaning * (ellipse.axis_u / ellipse.major) / height_square;
    const auto in_subtexels = [](const Expr &texels) { return i32(round(texels * subtexels)); };
    return {level << 8,
            in_subtexels(kept_height),
            own_major * gain <= widest_square,
            f32(in_subtexels(clamp(major * minor / height, 1.0F, columns))),
            f32(in_subtexels(clamp(shear, -steepest, steepest))),
            f32(wanted) * 0x1p-8F};
}

Expr filter_for(const Expr &magnified, const Func &rules) {
    return select(magnified, field_at(rules, offsetof(LodRules, magnify)),
                  field_at(rules, offsetof(LodRules, minify)));
}

Expr detail_of(const Planned &planned) {
    return planned.lod | select(planned.magnified, 0, planned.probes << detail_lod_bits);
}

Expr lod_in(const Expr &detail) {
    return detail & ((1 << detail_lod_bits) - 1);
}

Expr probes_in(const Expr &detail) {
    return max(detail >> detail_lod_bits, 1);
}

Expr is_magnified(const Expr &detail) {
    return detail < (1 << detail_lod_bits);
}

} // namespace texq
