// What keeps the sharp filter from drawing halos: "Limits" in docs/sharp-arithmetic.md.
#pragma once

#include "generators/math/numbers.h"

#include <vector>

namespace texq {

// Of binary32 numbers, or of narrow ones.
struct Bounds {
    Halide::Expr lower;
    Halide::Expr upper;

    [[nodiscard]] Bounds with(const Bounds &other) const {
        return {min(lower, other.lower), max(upper, other.upper)};
    }
    [[nodiscard]] Bounds with(const Halide::Expr &tap) const { return with({tap, tap}); }
};

inline Bounds bounds_of(const std::vector<Halide::Expr> &taps) {
    Bounds found{taps[0], taps[0]};
    for (std::size_t tap = 1; tap < taps.size(); ++tap) {
        found = found.with(taps[tap]);
    }
    return found;
}

// A result may pass its `inner` taps only where they stand above, or below, both `outer` ones. A
// fine pattern's peaks lie between taps and need that, and a step never has it. They never pass 0
// or 1, which are the ends of alpha.
inline Bounds with_room_for_peaks(const Bounds &inner, const Bounds &outer,
                                  const Halide::Expr &keeps_peaks) {
    const bool narrow = inner.lower.type().is_int();
    const auto room = [&](const Halide::Expr &rise) {
        const Halide::Expr kept =
            select(keeps_peaks, max(rise, 0), Halide::Internal::make_zero(rise.type()));
        return narrow ? kept >> 2 : kept * 0.25F;
    };
    const Halide::Expr lower = inner.lower - room(outer.lower - inner.lower);
    const Halide::Expr upper = inner.upper + room(inner.upper - outer.upper);
    return narrow ? Bounds{max(lower, narrow_black), min(upper, narrow_white)}
                  : Bounds{max(lower, min(inner.lower, 0)),
                           select(inner.upper <= 1, min(upper, 1), upper)};
}

// The same in two dimensions, from a position's four taps, the four beside them, and the four above
// and below them.
inline Bounds bounds_of_cross(const Bounds &inner, const Bounds &sides, const Bounds &ends) {
    return with_room_for_peaks(inner, {max(sides.lower, ends.lower), min(sides.upper, ends.upper)},
                               Halide::cast<bool>(1));
}

// Bounds never see NaN, on which targets disagree.
inline Halide::Expr for_bounds(const Halide::Expr &number) {
    return select(is_nan_number(number), 0.0F, number);
}

// A binary32 sum within its bounds. Targets disagree on which zero is the lesser, too.
inline Halide::Expr limited(const Halide::Expr &sum, const Bounds &bounds) {
    const Halide::Expr inside = min(max(sum, bounds.lower), bounds.upper);
    return select(is_nan_number(sum), sum, magnitude_bits(inside) == 0, 0.0F, inside);
}

// A resize's binary32 pass, from its sum, its inner taps and the two outside them.
inline Halide::Expr limited_by(const Halide::Expr &limit, const Halide::Expr &sum,
                               const Bounds &inner, const Bounds &outer,
                               const Halide::Expr &keeps_peaks) {
    return saturated(select(limit == static_cast<int>(Limit::sharp),
                            limited(sum, with_room_for_peaks(inner, outer, keeps_peaks)),
                            limit == static_cast<int>(Limit::floor),
                            limited(sum, {min(inner.lower, 0), largest_number}), sum));
}

} // namespace texq
