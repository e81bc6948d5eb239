#include "runtime/warp/matrix.h"

#include "common/kernel_contract.h"
#include "common/trigonometry.h"
#include "runtime/core/arguments.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace texq {

namespace {

void check_entries(const Matrix &matrix, const char *name) {
    for (const double entry : matrix) {
        if (!std::isfinite(entry)) {
            refuse(TEXQ_ERROR_ARGUMENT, name, " holds ", entry, "; its entries must be finite");
        }
    }
}

// A determinant that is only rounding error counts as 0.
void require_invertible(const Matrix &m, const char *problem) {
    const auto size = [&](int a, int b, int c) { return std::abs(m[a] * m[b] * m[c]); };
    const double terms = size(0, 4, 8) + size(0, 5, 7) + size(1, 5, 6) + size(1, 3, 8) +
                         size(2, 3, 7) + size(2, 4, 6);
    if (!(std::abs(determinant(m)) > terms * 0x1p-49)) {
        refuse(TEXQ_ERROR_ARGUMENT, problem);
    }
}

Matrix invert_affine(const Matrix &m) {
    const double scale = m[0] * m[4] - m[1] * m[3];
    const double a = m[4] / scale;
    const double b = -m[1] / scale;
    const double d = -m[3] / scale;
    const double e = m[0] / scale;
    return {a, b, -(a * m[2] + b * m[5]), d, e, -(d * m[2] + e * m[5]), 0, 0, 1};
}

double cut_to_33_bits(double value) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) >> 20 << 20);
}

} // namespace

Matrix to_source(const double *given, bool from_destination) {
    Matrix m{};
    std::copy_n(given, m.size(), m.begin());
    check_entries(m, "matrix");
    m = near_one(m);
    require_invertible(m, "matrix is singular: its determinant is 0");
    if (!is_affine(m)) {
        return from_destination ? m : reversed(m);
    }
    for (double &entry : m) {
        entry /= m[8];
    }
    m = from_destination ? m : invert_affine(m);
    check_entries(m, "the inverse of matrix");
    return m;
}

AffineMap affine_map(const Matrix &m, double farthest_x, double farthest_y) {
    constexpr int farthest = 1 << 29; // texels; keeps every sum of coefficients within int64
    constexpr double texel = 1LL << affine_fraction_bits;
    AffineMap map{};
    for (const int row : {0, 3}) {
        const double reach = std::abs(m[row]) * farthest_x + std::abs(m[row + 1]) * farthest_y +
                             std::abs(m[row + 2]);
        if (reach > farthest) {
            refuse(TEXQ_ERROR_LIMIT, "matrix reaches ", reach,
                   " texels from the source's origin; the limit is ", farthest);
        }
        map[row] = std::llrint(m[row] * (texel / 2));
        map[row + 1] = std::llrint(m[row + 1] * (texel / 2));
        map[row + 2] = std::llrint(m[row + 2] * texel);
    }
    return map;
}

Projection projection(const Matrix &to_source, int width, int height,
                      const std::array<int, 2> &counted, int horizon) {
    Matrix m = near_one(to_source);
    const Matrix back = adjugate(m);
    if (horizon == TEXQ_HORIZON_CENTRE && has_centre_behind(m, width, height)) {
        m = negated(m);
    }
    Projection terms{};
    for (std::size_t entry = 0; entry < m.size(); ++entry) {
        const double term = entry < 6 ? m[entry] * point_unit / counted[entry / 3] : m[entry];
        terms[entry] = entry % 3 == 2 ? term : cut_to_33_bits(term);
    }
    const std::array gradients{-back[7], back[6], back[7], -back[6]};
    const std::array constants{back[4], -back[3], -back[1], back[0]};
    for (std::size_t derivative = 0; derivative < gradients.size(); ++derivative) {
        terms[9 + 2 * derivative] = cut_to_33_bits(gradients[derivative]);
        terms[10 + 2 * derivative] = constants[derivative];
    }
    terms[behind_horizon_term] = horizon == TEXQ_HORIZON_BOTH ? -1 : 1;
    return terms;
}

Matrix corner_pin(double width, double height, const double *corners) {
    if (!(width > 0 && height > 0)) {
        refuse(TEXQ_ERROR_ARGUMENT, "the source is ", width, "x", height,
               "; each side must be above 0");
    }
    const auto x = [&](int corner) { return corners[2 * corner]; };
    const auto y = [&](int corner) { return corners[2 * corner + 1]; };
    // How far the quadrilateral is from a parallelogram, in terms of its sides at the third corner.
    const double excess_x = (x(0) - x(1)) + (x(2) - x(3));
    const double excess_y = (y(0) - y(1)) + (y(2) - y(3));
    const double area = (x(1) - x(2)) * (y(3) - y(2)) - (x(3) - x(2)) * (y(1) - y(2));
    constexpr const char *flat = "three of the corners lie on one line";
    if (area == 0) {
        refuse(TEXQ_ERROR_ARGUMENT, flat);
    }
    const double g = (excess_x * (y(3) - y(2)) - (x(3) - x(2)) * excess_y) / area;
    const double h = ((x(1) - x(2)) * excess_y - excess_x * (y(1) - y(2))) / area;
    const Matrix matrix{(x(1) - x(0) + g * x(1)) / width,
                        (x(3) - x(0) + h * x(3)) / height,
                        x(0),
                        (y(1) - y(0) + g * y(1)) / width,
                        (y(3) - y(0) + h * y(3)) / height,
                        y(0),
                        g / width,
                        h / height,
                        1};
    check_entries(matrix, "the corners' matrix");
    require_invertible(near_one(matrix), flat);
    return matrix;
}

Matrix rotation(double degrees, double from_x, double from_y, double to_x, double to_y) {
    require_finite(degrees, "degrees");
    const auto [cosine, sine] = cosine_and_sine(degrees);
    const double x = to_x - (cosine * from_x + sine * from_y);
    const double y = to_y - (cosine * from_y - sine * from_x);
    const Matrix matrix{cosine, sine, x, -sine, cosine, y, 0, 0, 1};
    check_entries(matrix, "the rotation");
    return matrix;
}

} // namespace texq
