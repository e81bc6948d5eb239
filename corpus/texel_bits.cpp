#include "corpus/texel_bits.h"

#include <bit>
#include <cmath>
#include <limits>

namespace texq::corpus {

double value_of(std::uint32_t bits, int type) {
    if (type == TEXQ_TYPE_FLOAT) {
        return std::bit_cast<float>(bits);
    }
    if (type != TEXQ_TYPE_HALF) {
        return bits;
    }
    const int exponent = static_cast<int>(bits >> 10) & 31;
    const int mantissa = static_cast<int>(bits) & 1023;
    double magnitude = std::ldexp(exponent == 0 ? 2 * mantissa : 1024 + mantissa, exponent - 25);
    if (exponent == 31) {
        magnitude = mantissa == 0 ? INFINITY : NAN;
    }
    return bits >= 0x8000 ? -magnitude : magnitude;
}

std::uint32_t floating_bits(double value, int type) {
    const auto single = static_cast<float>(value);
    if (type == TEXQ_TYPE_FLOAT) {
        return std::isnan(single) ? 0x7FC00000 : std::bit_cast<std::uint32_t>(single);
    }
    if (std::isnan(single)) {
        return 0x7E00;
    }
    const double magnitude = std::min<double>(std::abs(single), 65536);
    const int exponent = std::max(std::ilogb(std::max(magnitude, 0x1p-30)), -14);
    const auto steps = static_cast<int>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
    return (std::signbit(single) ? 0x8000 : 0) + (exponent + 14) * 1024 + steps;
}

TexelFormat linear_float(const TexelFormat &format) {
    return {TEXQ_TYPE_FLOAT, format.channels, TEXQ_COLOR_LINEAR, format.alpha};
}

Texel load(const Pixels &image, int x, int y) {
    const std::size_t bytes = image.format.channel_bytes();
    const std::byte *at = image.data() + y * image.row_bytes() + x * image.format.texel_bytes();
    Texel texel{};
    for (int channel = 0; channel < image.format.channels; ++channel) {
        std::memcpy(&texel[channel], at + channel * bytes, bytes);
    }
    return texel;
}

void store(const Pixels &image, int x, int y, const Texel &texel) {
    const std::size_t bytes = image.format.channel_bytes();
    std::byte *at = image.data() + y * image.row_bytes() + x * image.format.texel_bytes();
    for (int channel = 0; channel < image.format.channels; ++channel) {
        std::memcpy(at + channel * bytes, &texel[channel], bytes);
    }
}

TexelFormat result_format(const TexelFormat &texture, int result_type) {
    return std::array{texture, linear_float(texture), TexelFormat{TEXQ_TYPE_FLOAT, 1},
                      TexelFormat{TEXQ_TYPE_FLOAT, 2}}[result_type];
}

} // namespace texq::corpus
