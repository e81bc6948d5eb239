// The reference's decoders for ETC2 and EAC.
#include "tests/block_reference/bits.h"

namespace texq::reference::block {
namespace {

// A block of 8 bytes, of which the first is the highest.
class Word {
  public:
    explicit Word(const std::byte *bytes) {
        for (int index = 0; index < 8; ++index) {
            bits_ = (bits_ << 8) + std::to_integer<std::uint64_t>(bytes[index]);
        }
    }
    Number operator()(int highest, int lowest) const {
        return static_cast<Number>((bits_ << (63 - highest)) >> (63 - highest + lowest));
    }
    Number operator()(int bit) const { return (*this)(bit, bit); }

  private:
    std::uint64_t bits_ = 0;
};

Colour brightened(const Colour &colour, Number by) {
    return {colour[0] + by, colour[1] + by, colour[2] + by};
}

Colour from_nibbles(Number red, Number green, Number blue) {
    return {17 * red, 17 * green, 17 * blue};
}

Number base_code(const Word &word, int channel, int half) {
    const int top = 63 - 8 * channel;
    return word(top, top - 4) + half * as_signed(word(top - 5, top - 7), 3);
}

// The individual and differential modes.
Colour of_halves(const Word &word, bool individual, bool opaque, int half, Number index) {
    constexpr Number modifiers[2][8]{{2, 5, 9, 13, 18, 24, 33, 47},
                                     {8, 17, 29, 42, 60, 80, 106, 183}};
    Colour base{};
    for (int channel = 0; channel < 3; ++channel) {
        const int top = 63 - 8 * channel - 4 * half;
        base[channel] = individual ? widened(word(top, top - 3), 4)
                                   : widened(base_code(word, channel, half), 5);
    }
    const Number size =
        opaque || index % 2 == 1 ? modifiers[index % 2][word(39 - 3 * half, 37 - 3 * half)] : 0;
    return brightened(base, index < 2 ? size : -size);
}

constexpr std::array<Number, 8> paint_distances{3, 6, 11, 16, 23, 32, 41, 64};

Colour of_t(const Word &word, Number index) {
    if (index == 0) {
        return from_nibbles(4 * word(60, 59) + word(57, 56), word(55, 52), word(51, 48));
    }
    return brightened(from_nibbles(word(47, 44), word(43, 40), word(39, 36)),
                      (2 - index) * paint_distances[2 * word(35, 34) + word(32)]);
}

Colour of_h(const Word &word, Number index) {
    const Ends bases{
        from_nibbles(word(62, 59), 2 * word(58, 56) + word(52), 8 * word(51) + word(49, 47)),
        from_nibbles(word(46, 43), word(42, 39), word(38, 35))};
    const Number size =
        paint_distances[4 * word(34) + 2 * word(32) + (bases[0] >= bases[1] ? 1 : 0)];
    return brightened(bases[index / 2], index % 2 == 0 ? size : -size);
}

Colour of_plane(const Word &word, int x, int y) {
    const Colour origin{word(62, 57), 64 * word(56) + word(54, 49),
                        32 * word(48) + 8 * word(44, 43) + word(41, 39)};
    const Colour across{2 * word(38, 34) + word(32), word(31, 25), word(24, 19)};
    const Colour down{word(18, 13), word(12, 6), word(5, 0)};
    Colour colour{};
    for (int channel = 0; channel < 3; ++channel) {
        const auto at = [&](const Colour &codes) {
            return widened(codes[channel], 6 + channel % 2);
        };
        colour[channel] = ((4 - x - y) * at(origin) + x * at(across) + y * at(down) + 2) >> 2;
    }
    return colour;
}

// Nothing, for a hole.
std::optional<Colour> etc2_colour(const Word &word, bool has_holes, int x, int y) {
    const bool individual = !has_holes && word(33) == 0;
    const bool opaque = !has_holes || word(33) == 1;
    const auto overflows = [&](int channel) {
        return !individual && (base_code(word, channel, 1) & ~31) != 0;
    };
    if (!overflows(0) && !overflows(1) && overflows(2)) {
        return of_plane(word, x, y);
    }
    const Number index = 2 * word(16 + 4 * x + y) + word(4 * x + y);
    if (!opaque && index == 2) {
        return std::nullopt;
    }
    if (overflows(0)) {
        return of_t(word, index);
    }
    return overflows(1) ? of_h(word, index)
                        : of_halves(word, individual, opaque, (word(32) == 0 ? x : y) / 2, index);
}

Number eac_modifier(Number table, Number index) {
    // The positive half of each table. The negative half is its one's complement.
    constexpr Number sizes[16][4]{{2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12},
                                  {2, 5, 7, 11}, {2, 6, 8, 10}, {3, 6, 7, 10}, {2, 4, 7, 10},
                                  {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
                                  {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8}};
    return index < 4 ? -1 - sizes[table][index] : sizes[table][index - 4];
}

std::uint32_t eac_value(Number base, Number multiplier, Number modifier, int type) {
    if (type == TEXQ_TYPE_U8) {
        return std::clamp<Number>(base + multiplier * modifier, 0, 255);
    }
    const Number change = std::max<Number>(8 * multiplier, 1) * modifier;
    if (type == TEXQ_TYPE_U16) {
        return widened(std::clamp<Number>(8 * base + 4 + change, 0, 2047), 11, 16);
    }
    const Number value = 8 * std::max<Number>(as_signed(base, 8), -127) + change;
    const Number size = widened(std::min<Number>(std::abs(value), 1023), 10, 15);
    return floating_bits(static_cast<double>(value < 0 ? -size : size) / 32767, type);
}

} // namespace

void decode_etc2(const std::byte *bytes, bool has_holes, Decoded &texels) {
    for (int texel = 0; texel < 16; ++texel) {
        const std::optional colour = etc2_colour(Word(bytes), has_holes, texel % 4, texel / 4);
        if (!colour) {
            texels[texel] = {};
            continue;
        }
        for (int channel = 0; channel < 3; ++channel) {
            texels[texel][channel] = std::clamp<Number>((*colour)[channel], 0, 255);
        }
    }
}

void decode_eac(const std::byte *bytes, int type, int channel, Decoded &texels) {
    const Word word(bytes);
    for (int texel = 0; texel < 16; ++texel) {
        const int top = 47 - 3 * (4 * (texel % 4) + texel / 4);
        texels[texel][channel] = eac_value(word(63, 56), word(55, 52),
                                           eac_modifier(word(51, 48), word(top, top - 2)), type);
    }
}

} // namespace texq::reference::block
