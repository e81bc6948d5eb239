// ETC2 and EAC, whose words are big-endian and whose texels go column by column.
#include "generators/block/decoder_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

Expr big_endian(const Expr &word) {
    Expr turned = u64(0);
    for (int byte = 0; byte < 8; ++byte) {
        turned = turned << 8 | (word >> 8 * byte & 255);
    }
    return turned;
}

Expr by_column(const Expr &texel) {
    return texel % 4 * 4 + texel / 4;
}

// The bits from `highest` down to `lowest` of each range, one after another.
Expr joined(const Expr &word, std::initializer_list<std::array<int, 2>> ranges) {
    Expr number = 0;
    for (const auto &[highest, lowest] : ranges) {
        number = number << (highest - lowest + 1) | bits_of(word, lowest, highest - lowest + 1);
    }
    return number;
}

// One of eight bytes, the first of which is the highest.
Expr byte_at(std::uint64_t table, const Expr &index) {
    return bits_of(Expr(table), 56 - 8 * index, 8);
}

Expr distance(const Expr &index) {
    return byte_at(0x03'06'0B'10'17'20'29'40, index);
}

Expr eac_modifier(const Expr &word, const Expr &texel) {
    // Each table's four upward steps, a digit each. The downward ones are their complements.
    const Expr steps = entry_of({0x258E, 0x269C, 0x147C, 0x135C, 0x257B, 0x268A, 0x367A, 0x247A,
                                 0x1579, 0x1479, 0x1379, 0x1469, 0x2369, 0x0129, 0x3578, 0x2468},
                                bits_of(word, 48, 4));
    const Expr index = bits_of(word, 45 - 3 * by_column(texel), 3);
    const Expr step = bits_of(steps, 12 - 4 * (index & 3), 4);
    return select(index < 4, ~step, step);
}

class DecodeEtc2 : public DecoderGenerator<DecodeEtc2> {
  public:
    GeneratorParam<int> alpha_bits{"alpha_bits", 0};

    void generate() {
        const int words = alpha_bits == 8 ? 2 : 1;
        const Exprs both = for_block(
            {big_endian(blocks(words * block)), big_endian(blocks(words * block + words - 1))});
        word_ = both[1];
        const Expr flag = bits_of(word_, 33, 1) == 1;
        const Expr is_differential = alpha_bits == 1 ? Internal::const_true() : flag;
        const Expr has_holes = alpha_bits == 1 ? !flag : Internal::const_false();
        const Expr index = 2 * bits_of(u32(word_), 16 + by_column(texel), 1) +
                           bits_of(u32(word_), by_column(texel), 1);
        // A difference that leaves the range picks one of ETC2's own modes.
        const auto overflows = [&](int channel) { return (second_code(channel) & ~31) != 0; };
        const Expr mode = for_block(
            {select(!is_differential, 0, overflows(0), 1, overflows(1), 2, overflows(2), 3, 0)})[0];
        const std::array by_mode{halved(is_differential, has_holes, index), t_shaped(index),
                                 h_shaped(index), planar()};
        const Expr is_hole = has_holes && index == 2 && mode != 3;
        Exprs rgba;
        for (int channel = 0; channel < 3; ++channel) {
            const Expr value = mux(mode, {by_mode[0][channel], by_mode[1][channel],
                                          by_mode[2][channel], by_mode[3][channel]});
            rgba.push_back(select(is_hole, 0, clamp(value, 0, 255)));
        }
        rgba.push_back(alpha_bits == 8
                           ? clamp(bits_of(both[0], 56, 8) +
                                       bits_of(both[0], 52, 4) * eac_modifier(both[0], texel),
                                   0, 255)
                           : select(is_hole, 0, 255));
        give(UInt(8), rgba);
    }

  private:
    [[nodiscard]] Expr second_code(int channel) const {
        return bits_of(word_, 59 - 8 * channel, 5) +
               sign_extended(bits_of(word_, 56 - 8 * channel, 3), 3);
    }

    Exprs halved(const Expr &is_differential, const Expr &has_holes, const Expr &index) {
        const Expr is_second = select(bits_of(word_, 32, 1) == 1, texel / 4, texel % 4) >= 2;
        const auto magnitude = [&](int lowest) {
            const Expr table = bits_of(word_, lowest, 3);
            return select(index % 2 == 1, byte_at(0x08'11'1D'2A'3C'50'6A'B7, table),
                          select(has_holes, 0, byte_at(0x02'05'09'0D'12'18'21'2F, table)));
        };
        const Expr step = select(is_second, magnitude(34), magnitude(37));
        Exprs rgb;
        for (int channel = 0; channel < 3; ++channel) {
            const auto base = [&](const Expr &five_bits, int lowest) {
                return select(is_differential, repeated_to_byte(five_bits, 5),
                              17 * bits_of(word_, lowest - 8 * channel, 4));
            };
            rgb.push_back(select(is_second, base(second_code(channel), 56),
                                 base(bits_of(word_, 59 - 8 * channel, 5), 60)) +
                          select(index < 2, step, -step));
        }
        return rgb;
    }

    Exprs t_shaped(const Expr &index) {
        const Exprs lone{joined(word_, {{60, 59}, {57, 56}}), bits_of(word_, 52, 4),
                         bits_of(word_, 48, 4)};
        const Expr step = distance(joined(word_, {{35, 34}, {32, 32}}));
        Exprs rgb;
        for (int channel = 0; channel < 3; ++channel) {
            rgb.push_back(select(index == 0, 17 * lone[channel],
                                 17 * bits_of(word_, 44 - 4 * channel, 4) + (2 - index) * step));
        }
        return rgb;
    }

    Exprs h_shaped(const Expr &index) {
        const Expr first = joined(word_, {{62, 56}, {52, 51}, {49, 47}});
        const Expr second = bits_of(word_, 35, 12);
        const Expr step = distance(2 * joined(word_, {{34, 34}, {32, 32}}) + i32(first >= second));
        Exprs rgb;
        for (int channel = 0; channel < 3; ++channel) {
            rgb.push_back(17 * bits_of(select(index < 2, first, second), 8 - 4 * channel, 4) +
                          select(index % 2 == 0, step, -step));
        }
        return rgb;
    }

    Exprs planar() {
        // At the origin, across and down.
        const std::array<Exprs, 3> corners{
            {{bits_of(word_, 57, 6), joined(word_, {{38, 34}, {32, 32}}), bits_of(word_, 13, 6)},
             {joined(word_, {{56, 56}, {54, 49}}), bits_of(word_, 25, 7), bits_of(word_, 6, 7)},
             {joined(word_, {{48, 48}, {44, 43}, {41, 39}}), bits_of(word_, 19, 6),
              bits_of(word_, 0, 6)}}};
        Exprs rgb;
        for (int channel = 0; channel < 3; ++channel) {
            const auto at = [&](int corner) {
                return repeated_to_byte(corners[channel][corner], channel == 1 ? 7 : 6);
            };
            rgb.push_back(
                (texel % 4 * (at(1) - at(0)) + texel / 4 * (at(2) - at(0)) + 4 * at(0) + 2) >> 2);
        }
        return rgb;
    }

    Expr word_;
};

// Eleven bits are repeated to fill 16, and signed ones then become floats.
class DecodeEac : public DecoderGenerator<DecodeEac> {
  public:
    GeneratorParam<int> channels{"channels", 1};
    GeneratorParam<bool> is_signed{"is_signed", false};

    void generate() {
        Exprs rgba{0, 0, 0, is_signed ? 1 : 0xFFFF};
        for (int channel = 0; channel < channels; ++channel) {
            const Expr word = for_block({big_endian(blocks(channels * block + channel))})[0];
            const Expr base = bits_of(word, 56, 8);
            const Expr step = max(8 * bits_of(word, 52, 4), 1) * eac_modifier(word, texel);
            if (is_signed) {
                const Expr value = clamp(8 * max(sign_extended(base, 8), -127) + step, -1023, 1023);
                const Expr magnitude = max(value, -value);
                const Expr wide = magnitude << 5 | magnitude >> 5;
                rgba[channel] = f32(select(value < 0, -wide, wide)) / 32767;
            } else {
                const Expr value = clamp(8 * base + 4 + step, 0, 2047);
                rgba[channel] = value << 5 | value >> 6;
            }
        }
        give(is_signed ? Float(32) : UInt(16), rgba);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::DecodeEtc2, decode_etc2)
HALIDE_REGISTER_GENERATOR(texq::DecodeEac, decode_eac)
