// 3x3 matrices, row by row. Only IEEE operations in a fixed order, so that they are the same
// everywhere.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace texq {

using Matrix = std::array<double, 9>;

inline bool is_affine(const Matrix &matrix) {
    return matrix[6] == 0 && matrix[7] == 0;
}

inline Matrix negated(Matrix m) {
    for (double &entry : m) {
        entry = -entry;
    }
    return m;
}

// Scaled by a power of two, which changes no picture, so that products cannot overflow.
inline Matrix near_one(Matrix m) {
    int exponent = 0;
    const auto [lowest, highest] = std::minmax_element(m.begin(), m.end());
    std::frexp(std::max(-*lowest, *highest), &exponent);
    for (double &entry : m) {
        entry = std::ldexp(entry, -exponent);
    }
    return m;
}

inline Matrix adjugate(const Matrix &m) {
    return {m[4] * m[8] - m[5] * m[7], m[2] * m[7] - m[1] * m[8], m[1] * m[5] - m[2] * m[4],
            m[5] * m[6] - m[3] * m[8], m[0] * m[8] - m[2] * m[6], m[2] * m[3] - m[0] * m[5],
            m[3] * m[7] - m[4] * m[6], m[1] * m[6] - m[0] * m[7], m[0] * m[4] - m[1] * m[3]};
}

inline double determinant(const Matrix &m) {
    const Matrix cofactors = adjugate(m);
    return m[0] * cofactors[0] + m[1] * cofactors[3] + m[2] * cofactors[6];
}

// The inverse times a positive number, so that each side of the horizon keeps its sign.
inline Matrix reversed(const Matrix &m) {
    return near_one(determinant(m) < 0 ? negated(adjugate(m)) : adjugate(m));
}

// Whether w is negative at the pixel that shows the source's centre. If that comes from infinity,
// the points just right of it decide, or else those just below.
inline bool has_centre_behind(const Matrix &to_source, int width, int height) {
    const Matrix back = adjugate(to_source);
    double side = back[6] * (width / 2.0) + back[7] * (height / 2.0) + back[8];
    for (const double next : {back[6], back[7]}) {
        side = side == 0 ? next : side;
    }
    return (side < 0) != (determinant(to_source) < 0);
}

} // namespace texq
