// Only IEEE operations in a fixed order, since sin() and cos() differ between machines.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace texq {

// Taylor series, for angles within 45 degrees of zero.
inline std::array<double, 2> taylor_series(double radians) {
    const double square = radians * radians;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }
    return {cosine, sine * radians};
}

inline std::array<double, 2> cosine_and_sine(double degrees) {
    // Whole quarter turns come off exactly, and go back on exactly.
    const double turned = std::fmod(degrees, 360);
    const int quarters = static_cast<int>(std::lrint(turned / 90));
    auto [cosine, sine] = taylor_series((turned - 90 * quarters) * (std::numbers::pi / 180));
    for (int quarter = 0; quarter < (quarters & 3); ++quarter) {
        std::swap(cosine, sine);
        cosine = -cosine;
    }
    return {cosine, sine};
}

} // namespace texq
