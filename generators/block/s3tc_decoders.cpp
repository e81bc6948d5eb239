// BC1 to BC5. The formats leave the rounding of their steps open, and these round down.
#include "generators/block/decoder_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// How far from the first end to the second a code lies, of `last` steps.
Expr step_of(const Expr &code, const Expr &last) {
    return select(code == 0, 0, code == 1, last, code - 1);
}

Exprs colour_of(const Expr &word, const Expr &texel, bool may_be_clear) {
    const Expr code = bits_of(u32(word >> 32), 2 * texel, 2);
    const Expr has_three = Internal::make_bool(may_be_clear) && u16(word) <= u16(word >> 16);
    const Expr is_clear = has_three && code == 3;
    const Expr step = step_of(code, select(has_three, 2, 3));
    Exprs channels;
    for (const auto &[lowest, bits] : {std::pair(11, 5), {5, 6}, {0, 5}}) {
        const Expr first = repeated_to_byte(bits_of(word, lowest, bits), bits);
        const Expr rise = repeated_to_byte(bits_of(word, 16 + lowest, bits), bits) - first;
        channels.push_back(
            select(is_clear, 0, first + select(has_three, step * rise / 2, step * rise / 3)));
    }
    channels.push_back(select(is_clear, 0, 255));
    return channels;
}

// A channel times its count of steps, and that count.
Exprs scaled_channel(const Expr &word, const Expr &texel, bool is_signed) {
    const auto stored = [&](int lowest) {
        const Expr byte = bits_of(word, lowest, 8);
        return is_signed ? sign_extended(byte, 8) : byte;
    };
    const int least = is_signed ? -127 : 0;
    const Expr last = select(stored(0) > stored(8), 7, 5);
    const Expr code = bits_of(word, 16 + 3 * texel, 3);
    const Expr step = step_of(code, last);
    const Expr between = max(stored(0), least) * (last - step) + max(stored(8), least) * step;
    return {select(code <= last, between, code == 6, 5 * least, is_signed ? 5 * 127 : 5 * 255),
            last};
}

Expr byte_channel(const Expr &word, const Expr &texel) {
    const Exprs scaled = scaled_channel(word, texel, false);
    return select(scaled[1] == 7, scaled[0] / 7, scaled[0] / 5);
}

class DecodeS3tc : public DecoderGenerator<DecodeS3tc> {
  public:
    GeneratorParam<int> number{"number", 1, 1, 5};
    GeneratorParam<bool> is_signed{"is_signed", false};

    void generate() {
        const int words = number == 1 || number == 4 ? 1 : 2;
        const Expr first = blocks(words * block);
        const Expr last = blocks(words * block + words - 1);
        if (number >= 4) {
            give(is_signed ? Float(32) : UInt(8),
                 {channel(first), number == 5 ? channel(last) : 0, 0, is_signed ? 1 : 255});
            return;
        }
        Exprs rgba = colour_of(last, texel, number == 1);
        if (number > 1) {
            rgba[3] = number == 2 ? 17 * bits_of(first, 4 * texel, 4) : byte_channel(first, texel);
        }
        give(UInt(8), rgba);
    }

  private:
    Expr channel(const Expr &word) {
        const Exprs scaled = scaled_channel(word, texel, true);
        return is_signed ? f32(scaled[0]) / f32(127 * scaled[1]) : byte_channel(word, texel);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::DecodeS3tc, decode_s3tc)
