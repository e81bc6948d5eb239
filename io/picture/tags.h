// What a file says besides its texels, and which outputs pass on where they can.
#pragma once

#include <ImfForward.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace texq {

using Strings = std::vector<std::string>;
using Bytes = std::vector<unsigned char>;

// x and y of red, green, blue and white.
using Chromaticities = std::array<double, 8>;

// How codes stand for light. Integers under any curve but the linear one are filtered as sRGB.
struct Curve {
    enum class Kind : std::uint8_t { srgb, linear, other };

    Kind kind = Kind::srgb;
    std::string name = "sRGB";
    // The ways to write another curve down, with 0 where there is none.
    double gamma = 0; // light is the code to this power
    std::uint8_t cicp = 0;
    std::uint8_t khronos = 0;
    bool narrow_range = false; // black and white lie inside the codes' range, as in video

    [[nodiscard]] bool is_linear() const { return kind == Kind::linear; }
};

// What has no bearing on how texels are read.
struct Metadata {
    Bytes exif{}; // from its TIFF header on
    std::string xmp{};
    std::optional<std::array<double, 2>> per_inch{}; // texels, across and down
    Strings others{};                                // the names of things that no output gets

    // A unit of 0 inches gives only a texel's shape.
    void set_resolution(double across, double down, double unit_in_inches) {
        if (unit_in_inches > 0 && across > 0 && down > 0) {
            per_inch = {across / unit_in_inches, down / unit_in_inches};
        } else if (across > 0 && down > 0 && across != down) {
            others.emplace_back("pixel aspect ratio");
        }
    }
};

constexpr double inches_in_centimetre = 1 / 2.54;

// Of a resolution's unit, as TIFF and EXIF number them.
inline double inches_in_unit(int unit) {
    if (unit == 3) {
        return inches_in_centimetre;
    }
    return unit == 2 ? 1 : 0;
}

struct Tags {
    std::optional<Chromaticities> chromaticities{};
    Bytes icc_profile{};
    std::shared_ptr<const Imf::Header> exr_header{};
    std::optional<Curve> curve{}; // none if the file does not say
    Metadata metadata{};

    // Null unless it is neither sRGB nor linear.
    [[nodiscard]] const Curve *other_curve() const {
        return curve && curve->kind == Curve::Kind::other ? &*curve : nullptr;
    }
};

// Whether a file's software tag is one of ours.
inline bool is_texq(const char *software) {
    return software != nullptr && std::string_view(software).starts_with("texq");
}

} // namespace texq
