// The sets of primaries that KTX2 can name.
#pragma once

#include "io/picture/image_file.h"

#include <cmath>

namespace texq {

struct NamedPrimaries {
    std::uint8_t number; // in the Khronos Data Format Specification
    Chromaticities xy;
};

constexpr std::uint8_t unspecified_primaries = 0;
constexpr std::uint8_t srgb_primaries = 1;

constexpr std::array<NamedPrimaries, 6> named_primaries{{
    {srgb_primaries, {0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290}},
    {4, {0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.3290}},   // BT.2020
    {6, {0.7347, 0.2653, 0, 1, 0.0001, -0.077, 0.32168, 0.33767}},     // ACES AP0
    {7, {0.713, 0.293, 0.165, 0.830, 0.128, 0.044, 0.32168, 0.33767}}, // ACES AP1
    {10, {0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.3290}},       // Display P3
    {11, {0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.3290}},        // Adobe RGB
}};

inline std::uint8_t primaries_number(const Tags &tags) {
    if (!tags.chromaticities) {
        return srgb_primaries;
    }
    const auto *const found = std::ranges::find_if(
        named_primaries, [&xy = *tags.chromaticities](const NamedPrimaries &named) {
            return std::ranges::equal(named.xy, xy,
                                      [](double a, double b) { return std::abs(a - b) < 0.001; });
        });
    return found == named_primaries.end() ? unspecified_primaries : found->number;
}

} // namespace texq
