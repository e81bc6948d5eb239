#include "matrix.h"

#include "error.h"
#include "kernel_contract.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace texq {

namespace {

void require_finite(const Matrix &matrix, const char *name) {
    for (const double entry : matrix) {
        if (!std::isfinite(entry)) {
            refuse(TEXQ_ERROR_ARGUMENT, name, " holds ", entry, "; its entries must be finite");
        }
    }
}

Matrix invert_affine(const Matrix &m, double determinant) {
    const double a = m[4] / determinant;
    const double b = -m[1] / determinant;
    const double d = -m[3] / determinant;
    const double e = m[0] / determinant;
    return {a, b, -(a * m[2] + b * m[5]), d, e, -(d * m[2] + e * m[5]), 0, 0, 1};
}

// Taylor series, for angles within 45 degrees of zero.
std::array<double, 2> cosine_and_sine(double radians) {
    const double square = radians * radians;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }
    return {cosine, sine * radians};
}

} // namespace

AffineMap affine_map(const double *given, bool from_destination, int width, int height) {
    Matrix m{};
    std::copy_n(given, m.size(), m.begin());
    require_finite(m, "matrix");
    if (m[6] != 0 || m[7] != 0 || m[8] != 1) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "matrix ends in ", m[6], ", ", m[7], ", ", m[8],
               "; an affine one ends in 0, 0, 1");
    }
    const double determinant = m[0] * m[4] - m[1] * m[3];
    if (determinant == 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "matrix is singular: its determinant is 0");
    }
    if (!from_destination) {
        m = invert_affine(m, determinant);
    }
    constexpr int farthest = 1 << 29; // texels; keeps every sum of coefficients within int64
    constexpr double texel = 1LL << affine_fraction_bits;
    AffineMap map{};
    for (const int row : {0, 3}) {
        const double reach =
            std::abs(m[row]) * width + std::abs(m[row + 1]) * height + std::abs(m[row + 2]);
        if (!(reach <= farthest) || !std::isfinite(determinant)) {
            refuse(TEXQ_ERROR_LIMIT, "matrix reaches ", reach,
                   " texels from the source's origin; the limit is ", farthest);
        }
        map[row] = std::llrint(m[row] * (texel / 2));
        map[row + 1] = std::llrint(m[row + 1] * (texel / 2));
        map[row + 2] = std::llrint(m[row + 2] * texel);
    }
    return map;
}

Matrix rotation(double degrees, double from_x, double from_y, double to_x, double to_y) {
    if (!std::isfinite(degrees)) {
        refuse(TEXQ_ERROR_ARGUMENT, "degrees is ", degrees, "; it must be finite");
    }
    // Whole quarter turns come off exactly, and go back on exactly.
    const double turned = std::fmod(degrees, 360);
    const int quarters = static_cast<int>(std::lrint(turned / 90));
    auto [cosine, sine] = cosine_and_sine((turned - 90 * quarters) * (std::numbers::pi / 180));
    for (int quarter = 0; quarter < (quarters & 3); ++quarter) {
        std::swap(cosine, sine);
        cosine = -cosine;
    }
    const double x = to_x - (cosine * from_x + sine * from_y);
    const double y = to_y - (cosine * from_y - sine * from_x);
    const Matrix matrix{cosine, sine, x, -sine, cosine, y, 0, 0, 1};
    require_finite(matrix, "the rotation");
    return matrix;
}

} // namespace texq
