// The scenes of docs/performance.md, and its measure of quality.
#pragma once

#include "corpus/texel_bits.h"

#include <array>
#include <cmath>
#include <random>

namespace texq::scenes {

// From output position to texel position.
using corpus::Matrix;

constexpr int side = 2048;
constexpr int width = 1920;
constexpr int height = 1080;
constexpr Matrix keystone{1.1, 0.1, 8, 0.05, 1.6, 8, 0.00008, 0.0002, 1};
constexpr Matrix floor{1120, 0, -1075200, 0, 0, 1254400, 0, 1, 40};
constexpr Matrix diagonal{1500, -1500, 14e6, -1500, 1500, 15e6, 1, 1, 200};

// The middle of an output of this size shows the texel position (centre, centre).
inline Matrix rot(int columns = width, int rows = height, double centre = side / 2.0) {
    Matrix matrix{};
    check(texq_rotation(-30, columns / 2.0, rows / 2.0, centre, centre, matrix.data()));
    return matrix;
}

inline std::array<double, 2> project(const Matrix &m, double x, double y) {
    const double w = m[6] * x + m[7] * y + m[8];
    return {(m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w};
}

inline int checker_at(double x, double y) {
    return (std::lrint(std::floor(x / 32) + std::floor(y / 32)) & 1) == 0 ? 0 : 255;
}

inline Pixels checker() {
    Pixels image(side, side, {TEXQ_TYPE_U8, 1});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.data()[y * side + x] = static_cast<std::byte>(checker_at(x, y));
        }
    }
    return image;
}

// The RMSE of a picture of checker(), against a jittered box supersample of every 97th pixel.
inline double checker_error(const Pixels &picture, const Matrix &matrix) {
    constexpr int strata = 32;
    std::mt19937 random(side); // NOLINT(bugprone-random-generator-seed): the figure must repeat
    const auto jittered = [&](int pixel, int stratum) {
        return pixel + (stratum + static_cast<double>(random()) * 0x1p-32) / strata;
    };
    double squares = 0;
    int count = 0;
    for (int index = 0; index < width * height; index += 97, ++count) {
        double sum = 0;
        for (int sample = 0; sample < strata * strata; ++sample) {
            const double x = jittered(index % width, sample % strata);
            const auto [u, v] = project(matrix, x, jittered(index / width, sample / strata));
            sum += checker_at(u, v);
        }
        squares += std::pow(sum / (strata * strata) - static_cast<int>(picture.data()[index]), 2);
    }
    return std::sqrt(squares / count);
}

} // namespace texq::scenes
