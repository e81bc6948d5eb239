// The sets of primaries that KTX2 and PNG's cICP can name.
#pragma once

#include "io/picture/tags.h"

#include <algorithm>
#include <cmath>

namespace texq {

struct NamedPrimaries {
    std::uint8_t khronos; // 0 is unspecified
    std::uint8_t cicp;    // and so is 2
    Chromaticities xy;

    bool operator==(const NamedPrimaries &) const = default;
};

constexpr NamedPrimaries unspecified_primaries{0, 2, {}};
constexpr NamedPrimaries srgb_primaries{1, 1, {0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290}};
constexpr NamedPrimaries adobe_primaries{
    11, 2, {0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.3290}};

constexpr std::array<NamedPrimaries, 12> named_primaries{{
    srgb_primaries,
    {2, 5, {0.64, 0.33, 0.29, 0.60, 0.15, 0.06, 0.3127, 0.3290}},         // BT.601, 625 lines
    {3, 6, {0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.3290}},       // BT.601, 525 lines
    {3, 7, {0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.3290}},       // SMPTE 240M
    {4, 9, {0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.3290}},   // BT.2020
    {5, 10, {1, 0, 0, 1, 0, 0, 1.0 / 3, 1.0 / 3}},                        // CIE XYZ
    {6, 2, {0.7347, 0.2653, 0, 1, 0.0001, -0.077, 0.32168, 0.33767}},     // ACES AP0
    {7, 2, {0.713, 0.293, 0.165, 0.830, 0.128, 0.044, 0.32168, 0.33767}}, // ACES AP1
    {8, 4, {0.67, 0.33, 0.21, 0.71, 0.14, 0.08, 0.310, 0.316}},           // NTSC of 1953
    {10, 12, {0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.3290}},      // Display P3
    {0, 11, {0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351}},         // DCI-P3
    adobe_primaries,
}};

inline NamedPrimaries primaries_of(const Tags &tags) {
    const auto *const found = std::ranges::find_if(
        named_primaries,
        [xy = tags.chromaticities.value_or(srgb_primaries.xy)](const NamedPrimaries &named) {
            return std::ranges::equal(named.xy, xy,
                                      [](double a, double b) { return std::abs(a - b) < 0.001; });
        });
    return found == named_primaries.end() ? unspecified_primaries : *found;
}

// `numbering` is &NamedPrimaries::khronos or &NamedPrimaries::cicp.
inline void set_primaries(Tags &tags, std::uint8_t NamedPrimaries::*numbering,
                          std::uint8_t number) {
    if (number == unspecified_primaries.*numbering || number == srgb_primaries.*numbering) {
        return;
    }
    if (const auto *const found = std::ranges::find(named_primaries, number, numbering);
        found != named_primaries.end()) {
        tags.chromaticities = found->xy;
    } else {
        tags.metadata.others.emplace_back("primaries");
    }
}

} // namespace texq
