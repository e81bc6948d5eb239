// The reference's "Decoding": whole images, and the blocks of BC1 to BC5.
#include "tests/block_reference/bits.h"
#include "tests/reference/numbers.h"

namespace texq::reference {
namespace block {
namespace {

// Codes 0 and 1 are the ends, and the rest are the steps between them.
Number mixed(Number first, Number second, Number code, int gaps) {
    const Number step = code < 2 ? code * gaps : code - 1;
    return (gaps - step) * first + step * second;
}

void decode_colours(const std::byte *bytes, bool has_holes, Decoded &texels) {
    Bits bits(bytes, 8);
    const std::array words{bits.take(16), bits.take(16)};
    const int gaps = has_holes && words[0] <= words[1] ? 2 : 3;
    const auto colour_of = [](Number word) {
        return Colour{widened(word >> 11, 5), widened((word >> 5) & 63, 6), widened(word & 31, 5)};
    };
    const Ends ends{colour_of(words[0]), colour_of(words[1])};
    for (Texel &texel : texels) {
        const Number code = bits.take(2);
        for (int channel = 0; channel < 3; ++channel) {
            texel[channel] = mixed(ends[0][channel], ends[1][channel], code, gaps) / gaps;
        }
        if (code > gaps) {
            texel = {};
        }
    }
}

void decode_lone(const std::byte *bytes, int type, int channel, Decoded &texels) {
    const bool is_signed = type == TEXQ_TYPE_FLOAT;
    const Number least = is_signed ? -127 : 0;
    const Number most = is_signed ? 127 : 255;
    Bits bits(bytes, 8);
    const auto take_end = [&] { return is_signed ? as_signed(bits.take(8), 8) : bits.take(8); };
    const std::array ends{take_end(), take_end()};
    const int gaps = ends[0] > ends[1] ? 7 : 5;
    for (Texel &texel : texels) {
        const Number code = bits.take(3);
        Number sum = mixed(std::max(ends[0], least), std::max(ends[1], least), code, gaps);
        if (code > gaps) {
            sum = gaps * (code == 6 ? least : most);
        }
        texel[channel] =
            is_signed ? floating_bits(static_cast<double>(sum) / (127 * gaps), type) : sum / gaps;
    }
}

Decoded decoded(int format, const std::byte *bytes) {
    const int type = block_texel_type(format);
    Decoded texels;
    texels.fill({0, 0, 0, stored(full_of({type}), {type})});
    switch (format) {
    case TEXQ_BLOCK_BC1:
        decode_colours(bytes, true, texels);
        break;
    case TEXQ_BLOCK_BC2:
        for (Bits bits(bytes, 8); Texel &texel : texels) {
            texel[alpha_channel] = widened(bits.take(4), 4);
        }
        decode_colours(bytes + 8, false, texels);
        break;
    case TEXQ_BLOCK_BC3:
        decode_lone(bytes, type, alpha_channel, texels);
        decode_colours(bytes + 8, false, texels);
        break;
    case TEXQ_BLOCK_BC6H:
    case TEXQ_BLOCK_BC6H_SIGNED:
        decode_bc6h(bytes, format == TEXQ_BLOCK_BC6H_SIGNED, texels);
        break;
    case TEXQ_BLOCK_BC7:
        decode_bc7(bytes, texels);
        break;
    case TEXQ_BLOCK_ETC2_RGB:
    case TEXQ_BLOCK_ETC2_RGB_A1:
        decode_etc2(bytes, format == TEXQ_BLOCK_ETC2_RGB_A1, texels);
        break;
    case TEXQ_BLOCK_ETC2_RGBA:
        decode_eac(bytes, type, alpha_channel, texels);
        decode_etc2(bytes + 8, false, texels);
        break;
    default:
        for (int channel = 0; 8 * channel < bytes_in_block(format); ++channel) {
            const auto decode = format < TEXQ_BLOCK_EAC_R11 ? decode_lone : decode_eac;
            decode(bytes + 8 * channel, type, channel, texels);
        }
    }
    return texels;
}

} // namespace
} // namespace block

void decompress(int format, const Pixels &blocks, const Pixels &destination) {
    const bool has_colour =
        format < TEXQ_BLOCK_BC4 || (format >= TEXQ_BLOCK_BC6H && format < TEXQ_BLOCK_EAC_R11);
    const bool is_grey_and_alpha = has_colour && destination.format.channels == 2;
    for (int top = 0; top < destination.height; top += 4) {
        for (int left = 0; left < destination.width; left += 4) {
            const block::Decoded texels =
                block::decoded(format, blocks.row(top / 4) + left / 4 * bytes_in_block(format));
            for (int texel = 0; texel < 16; ++texel) {
                const int x = left + texel % 4;
                const int y = top + texel / 4;
                if (x < destination.width && y < destination.height) {
                    const Texel &rgba = texels[texel];
                    store(destination, x, y, is_grey_and_alpha ? Texel{rgba[0], rgba[3]} : rgba);
                }
            }
        }
    }
}

} // namespace texq::reference
