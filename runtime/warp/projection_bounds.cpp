#include "runtime/warp/projection_bounds.h"

#include "common/resampling.h"
#include "runtime/image/address_mode.h"

#include <cmath>

namespace texq {

namespace {

constexpr int w_row = 6;
constexpr int first_derivative = 9;

} // namespace

ProjectionBounds::ProjectionBounds(const Locator &locator, const Projection &terms, Corner corner,
                                   Size size)
    : locator_(locator), terms_(terms), x_{corner.left + 0.5, corner.left + size.width - 0.5},
      y_{corner.top + 0.5, corner.top + size.height - 0.5} {
    sign_ = row_at(w_row, 0) < 0 ? terms[behind_horizon_term] : 1;
    const std::array w{row_at(w_row, 0), row_at(w_row, 1), row_at(w_row, 2), row_at(w_row, 3)};
    const double rounding = rounding_in(w_row);
    w_ = {std::min({w[0], w[1], w[2], w[3]}) - rounding,
          std::max({w[0], w[1], w[2], w[3]}) + rounding};
    is_visible_ = w_.least > std::max(rounding, 0x1p-90);
    if (!is_visible_) {
        return;
    }
    // In front of the horizon, a rectangle stays inside its corners.
    const std::array over_w{1 / w[0], 1 / w[1], 1 / w[2], 1 / w[3]};
    for (int axis = 0; axis < 2; ++axis) {
        const auto at = [&](int index) { return row_at(3 * axis, index) * over_w[index]; };
        const auto [least, most] = std::minmax({at(0), at(1), at(2), at(3)});
        const double error =
            (rounding_in(3 * axis) + std::max(-least, most) * rounding) / w_.least + 1;
        points_[axis] = {least - error, most + error};
    }
}

double ProjectionBounds::row_at(int first, int corner) const {
    return sign_ * (terms_[first] * (corner % 2 == 0 ? x_.least : x_.most) +
                    (terms_[first + 1] * (corner < 2 ? y_.least : y_.most) + terms_[first + 2]));
}

// Far more than binary64 can lose.
double ProjectionBounds::rounding_in(int first) const {
    return 0x1p-40 * (std::abs(terms_[first]) * std::max(-x_.least, x_.most) +
                      std::abs(terms_[first + 1]) * std::max(-y_.least, y_.most) +
                      std::abs(terms_[first + 2]));
}

bool ProjectionBounds::is_tame() const {
    const auto is_within_limit = [&](int axis, AddressMode mode) {
        const double limit = period_of(1, mode) == 0 ? 3.0 * point_unit : 0x1p50;
        return std::max(-points_[axis].least, points_[axis].most) < limit;
    };
    return is_visible_ && is_within_limit(0, locator_.settings().mode_x) &&
           is_within_limit(1, locator_.settings().mode_y);
}

// No singular value of a matrix moves by more than the size of a change to it.
ProjectionBounds::Ellipse ProjectionBounds::largest_ellipse() const {
    const Interval scale{1 / (w_.most * w_.most), 1 / (w_.least * w_.least)};
    std::array<double, 4> middle{};
    double spread = 0;
    for (int index = 0; index < 4; ++index) {
        const Interval &along = index < 2 ? y_ : x_;
        const double *const term = &terms_[first_derivative + 2 * index];
        const double first = term[0] * along.least + term[1];
        const double last = term[0] * along.most + term[1];
        const auto [least, most] = std::minmax(
            {first * scale.least, first * scale.most, last * scale.least, last * scale.most});
        middle[index] = (least + most) / 2;
        spread += (most - least) * (most - least) / 4;
    }
    const auto [ux, vx, uy, vy] = middle;
    const double turning = std::sqrt((ux + vy) * (ux + vy) + (vx - uy) * (vx - uy)) / 2;
    const double mirroring = std::sqrt((ux - vy) * (ux - vy) + (vx + uy) * (vx + uy)) / 2;
    const double major = turning + mirroring + std::sqrt(spread);
    // The kernel cuts its derivatives to 12 bits.
    const double cut = major * 0x1p-9;
    return {major + cut, std::abs(turning - mirroring) + std::sqrt(spread) + cut};
}

bool ProjectionBounds::is_past_edge(int axis, double major, int level) const {
    const LevelParams params = locator_.params();
    const int side = axis == 0 ? params.width : params.height;
    // Half a line of probes, and then a probe on the coarsest level.
    const double reach = (major * 0.51 / side + 1.0 / side_at_level(side, level)) * point_unit;
    return (axis == 0 ? params.mode_x : params.mode_y) == AddressMode::border &&
           (points_[axis].most < -reach || points_[axis].least > point_unit + reach);
}

TileClass ProjectionBounds::sharp_class(const Ellipse &largest, int last) const {
    const LodRules &rules = locator_.settings().rules;
    if (rules.bias > 0 || rules.least > -farthest_lod * 256) {
        return {TileKind::lines, last + 1};
    }
    if (largest.major <= widest_square) {
        return {TileKind::simple};
    }
    const double spanned = std::max(
        largest.minor, largest.major / std::min<double>(rules.anisotropy, length_over_width));
    return {TileKind::lines, std::clamp(std::ilogb(spanned / least_on_mip), 0, last) + 1};
}

TileClass ProjectionBounds::tile_class() const {
    const LodRules &rules = locator_.settings().rules;
    const int last = rules.mip == MipFilter::none ? 0 : rules.last_level;
    if (w_.most < 0) {
        return {TileKind::outside};
    }
    const auto [major, minor] = is_visible_ ? largest_ellipse() : Ellipse{INFINITY, INFINITY};
    if (!(major < 0x1p23)) {
        return {TileKind::lines, last + 1};
    }
    if (locator_.settings().is_sharp()) {
        return sharp_class({major, minor}, last);
    }
    const bool oblong = rules.anisotropy > 1;
    const bool one_probe = !oblong || major <= 1 + 0x1p-8;
    const double width = oblong ? std::max({minor, major / rules.anisotropy, 1.0}) : major;
    // The kernel's logarithm is within 2/256 of a level, and is exact at 1.
    const int unbiased = (oblong && one_probe) || (!oblong && width <= 1)
                             ? 0
                             : static_cast<int>(256 * std::log2(width)) + 4;
    const int lod = std::clamp(unbiased + rules.bias, rules.least, rules.most);
    const int level = std::clamp((lod + 255) >> 8, 0, last);
    // Negative weights would change a border of -0 or of infinity.
    const bool wide = is_wide(rules.magnify) || is_wide(rules.minify);
    if (!wide && (is_past_edge(0, major, level) || is_past_edge(1, major, level))) {
        return {TileKind::outside};
    }
    if (one_probe && lod <= 0) {
        return {TileKind::simple};
    }
    return {one_probe ? TileKind::points : TileKind::lines, level + 1};
}

} // namespace texq
