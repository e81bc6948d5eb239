#include "tests/reference/numbers.h"

#include "tests/reference/filters.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace texq::reference {

namespace {

bool is_srgb(const TexelFormat &format, int channel) {
    return format.color == TEXQ_COLOR_SRGB &&
           !(format.has_alpha() && channel == format.channels - 1);
}

bool has_mode(const TexelFormat &format, int alpha) {
    return format.has_alpha() && format.alpha == alpha;
}

double largest_code(int type) {
    return std::array{255.0, 65535.0, 1.0, 1.0}[type];
}

double linear16(std::int64_t code) {
    const std::int64_t x = 257 * code;
    const auto m = [x](std::int64_t factor) { return x * factor / 65536; };
    return static_cast<double>(code <= 10
                                   ? (x + 7) * 5069 / 65536
                                   : 60 + m(2168 + m(33859 + m(44216 - m(20646 - m(5881))))));
}

double times_alpha(double colour, double alpha) {
    return alpha == 0 ? 0 : cut_to_bits(colour * alpha, 29);
}

bool can_divide_by(double alpha) {
    return alpha > 0 && std::isfinite(alpha);
}

double round_within(double value, double largest, Ties ties) {
    const double inside = value > 0 ? std::min(value, largest) : 0;
    return ties == Ties::up ? std::floor(inside + 0.5) : std::nearbyint(inside);
}

std::uint32_t srgb16_code(std::int64_t linear) {
    const auto knot = [](std::int64_t index) {
        const double at = static_cast<double>(std::min<std::int64_t>(index, 65536)) / 65536;
        return std::llround(linear_to_srgb(at) * 65535 * 256);
    };
    const std::int64_t low = knot(linear / 4096);
    return (low + (knot(linear / 4096 + 1) - low) * (linear % 4096) / 4096 + 128) / 256;
}

} // namespace

bool Numbers::has_linear16() const {
    return from.type == TEXQ_TYPE_U8 && to.type == TEXQ_TYPE_U8 && to.color == TEXQ_COLOR_SRGB;
}

double Numbers::unit(int channel) const {
    if (!is_srgb(from, channel)) {
        return largest_code(from.type);
    }
    return has_linear16() ? 65535 : 0x1p24;
}

double Numbers::read(const Texel &texel, int channel) const {
    if (!is_srgb(from, channel)) {
        return value_of(texel[channel], from.type);
    }
    if (has_linear16()) {
        return linear16(texel[channel]);
    }
    return std::round(srgb_to_linear(texel[channel] / largest_code(from.type)) * 0x1p24);
}

std::uint32_t Numbers::write(double number, double gain, int channel, Ties ties) const {
    const auto in_units_of = [&](double full) { return number * (full / (unit(channel) * gain)); };
    const auto rounded = [&](double full) { return round_within(in_units_of(full), full, ties); };
    if (to.floating()) {
        const double value = in_units_of(1);
        const double largest =
            to.type == TEXQ_TYPE_HALF ? 65504 : std::numeric_limits<float>::max();
        return floating_bits(std::isfinite(value) ? std::clamp(value, -largest, largest) : value,
                             to.type);
    }
    if (!is_srgb(to, channel)) {
        return static_cast<std::uint32_t>(rounded(largest_code(to.type)));
    }
    if (to.type == TEXQ_TYPE_U8) {
        return std::lround(255 * linear_to_srgb(rounded(65535) / 65535));
    }
    return srgb16_code(static_cast<std::int64_t>(rounded(0x1p28)));
}

double cut_to_bits(double value, int bits) {
    if (!std::isfinite(value)) {
        return value;
    }
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    return std::ldexp(std::trunc(std::ldexp(mantissa, bits)), exponent - bits);
}

double srgb_to_linear(double code) {
    return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

bool sums_in_binary32(const TexelFormat &result) {
    return result.type == TEXQ_TYPE_HALF && !has_mode(result, TEXQ_ALPHA_STRAIGHT);
}

Texel resolve(const Sum &sum, const TexelFormat &from, const TexelFormat &to, Ties ties) {
    const Numbers numbers{from, to};
    const int last = from.channels - 1;
    const double coverage = sum([&](const Texel &tap) { return numbers.read(tap, last); });
    Texel result{};
    result[last] = numbers.write(coverage, 0x1p24, last, ties);
    for (int channel = 0; channel < last; ++channel) {
        const bool weighted = has_mode(from, TEXQ_ALPHA_STRAIGHT) && can_divide_by(coverage);
        const double total = sum([&](const Texel &tap) {
            const double colour = numbers.read(tap, channel);
            return weighted ? times_alpha(colour, numbers.read(tap, last)) : colour;
        });
        result[channel] =
            numbers.write(weighted ? total / coverage * 0x1p24 : total, 0x1p24, channel, ties);
    }
    return result;
}

double full_of(const TexelFormat &format) {
    return largest_code(format.type);
}

std::uint32_t stored(double value, const TexelFormat &format) {
    const TexelFormat raw{format.type, 1};
    return Numbers{raw, raw}.write(value, 1, 0, Ties::to_even);
}

std::uint32_t rescale(const Texel &texel, int channel, const TexelFormat &format, double before,
                      double after) {
    const Numbers numbers{format, format};
    const double colour = numbers.read(texel, channel);
    return numbers.write(can_divide_by(before) ? times_alpha(colour, after) / before : colour, 1,
                         channel, Ties::to_even);
}

Pixels convert(const Pixels &source, const TexelFormat &format) {
    const Numbers numbers{source.format, format};
    const bool multiply =
        has_mode(source.format, TEXQ_ALPHA_STRAIGHT) && format.alpha == TEXQ_ALPHA_PREMULTIPLIED;
    const bool divide =
        has_mode(source.format, TEXQ_ALPHA_PREMULTIPLIED) && format.alpha == TEXQ_ALPHA_STRAIGHT;
    const bool copy = !multiply && !divide && source.format.type == format.type &&
                      source.format.color == format.color;
    const int last = format.channels - 1;
    Pixels result(source.width, source.height, format);
    for (int index = 0; index < source.width * source.height; ++index) {
        const Texel given = load(source, index, 0);
        const double alpha = numbers.read(given, last);
        Texel texel{};
        for (int channel = 0; channel <= last; ++channel) {
            double number = numbers.read(given, channel);
            double gain = 1;
            if (channel != last && multiply) {
                number = times_alpha(number, alpha);
                gain = numbers.unit(last);
            } else if (channel != last && divide && can_divide_by(alpha)) {
                number = number / alpha * numbers.unit(last);
            }
            texel[channel] = numbers.write(number, gain, channel, Ties::to_even);
        }
        store(result, index, 0, copy ? given : texel);
    }
    return result;
}

Pixels composite(const Pixels &source, const std::optional<Pixels> &mask, const Pixels &plate) {
    const auto premultiplied = [](const TexelFormat &format) {
        return TexelFormat{TEXQ_TYPE_FLOAT, format.channels, TEXQ_COLOR_LINEAR,
                           TEXQ_ALPHA_PREMULTIPLIED};
    };
    const Pixels top = convert(source, premultiplied(source.format));
    const Pixels under = convert(plate, premultiplied(plate.format));
    const Pixels shares =
        mask ? convert(as_raw_data(*mask), {TEXQ_TYPE_FLOAT, 1})
             : make_image(plate.width, plate.height, {TEXQ_TYPE_FLOAT, 1}, {{0x3F800000}});
    std::vector<bool> changes;
    for (int index = 0; index < plate.width * plate.height; ++index) {
        const auto number = [&](const Pixels &pixels, int channel) {
            return static_cast<float>(value_of(load(pixels, index, 0)[channel], TEXQ_TYPE_FLOAT));
        };
        const float share = number(shares, 0);
        const float alpha = top.format.has_alpha() ? number(top, top.format.channels - 1) : 1;
        const float rest = share == 0 ? 1 : 1 - alpha * share;
        Texel texel{};
        for (int channel = 0; channel < plate.format.channels; ++channel) {
            const bool is_alpha = plate.format.has_alpha() && channel == plate.format.channels - 1;
            const float laid =
                is_alpha ? alpha : number(top, top.format.channels < 3 ? 0 : channel);
            texel[channel] = floating_bits(
                laid * share + (rest == 0 ? 0 : number(under, channel) * rest), TEXQ_TYPE_FLOAT);
        }
        store(under, index, 0, texel);
        changes.push_back(share != 0 &&
                          !(top.format.has_alpha() && load(top, index, 0) == Texel{}));
    }
    Pixels result = convert(under, plate.format);
    for (int index = 0; index < std::ssize(changes); ++index) {
        if (!changes[index]) {
            store(result, index, 0, load(plate, index, 0));
        }
    }
    return result;
}

} // namespace texq::reference
