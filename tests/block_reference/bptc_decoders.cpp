// The reference's decoders for BC6H and BC7.
#include "tests/block_reference/bits.h"

namespace texq::reference::block {
namespace {

PerTexel<Number> take_shares(Bits &bits, const Partition &partition, int index_bits) {
    PerTexel<Number> shares{};
    for (int texel = 0; texel < 16; ++texel) {
        shares[texel] = share(bits.take(partition.stored_bits(texel, index_bits)), 1 << index_bits);
    }
    return shares;
}

// Two for each subset, as bytes.
std::vector<Colour> take_bc7_ends(Bits &bits, const bptc::Bc7Mode &mode) {
    const std::array widths{mode.colour_bits, mode.colour_bits, mode.colour_bits, mode.alpha_bits};
    std::vector<Colour> ends(2 * mode.subsets);
    for (int channel = 0; channel < 4; ++channel) {
        for (Colour &end : ends) {
            end[channel] = bits.take(widths[channel]);
        }
    }
    const int extra = std::min(mode.parities, 1);
    Number parity = 0;
    for (int end = 0; end < std::ssize(ends); ++end) {
        parity = end % 2 < mode.parities ? bits.take(1) : parity;
        for (int channel = 0; channel < 4; ++channel) {
            Number &code = ends[end][channel];
            code = widths[channel] == 0
                       ? 255
                       : widened((code << extra) + parity, widths[channel] + extra);
        }
    }
    return ends;
}

// The same, as numbers of 16 bits.
std::array<Colour, 4> take_bc6h_ends(Bits &bits, const bptc::Bc6hMode &mode, bool is_signed) {
    std::array<Colour, 4> fields{};
    mode.for_each_run([&](int end, int channel, int lowest, int count) {
        fields[end][channel] += bits.take(count) << lowest;
    });
    std::array<Colour, 4> ends{};
    for (int end = 0; end < 4; ++end) {
        for (int channel = 0; channel < 3; ++channel) {
            Number code = fields[end][channel];
            if (end > 0 && mode.has_differences()) {
                code = (fields[0][channel] + as_signed(code, mode.other_bits[channel])) &
                       ((1 << mode.end_bits) - 1);
            }
            ends[end][channel] = unquantised(is_signed ? as_signed(code, mode.end_bits) : code,
                                             mode.end_bits, is_signed);
        }
    }
    return ends;
}

} // namespace

Number unquantised(Number code, int bits, bool is_signed) {
    if (bits == 16 || code == 0) {
        return code;
    }
    const int sign_bits = is_signed ? 1 : 0;
    const Number size = std::abs(code) >= (1 << (bits - sign_bits)) - 1
                            ? 0xFFFF >> sign_bits
                            : (2 * std::abs(code) + 1) << (15 - bits);
    return code < 0 ? -size : size;
}

Number finished(Number number, bool is_signed) {
    return number * 31 / (is_signed ? 32 : 64);
}

void decode_bc6h(const std::byte *bytes, bool is_signed, Decoded &texels) {
    Bits bits(bytes, 16);
    Number number = bits.take(2);
    number += number < 2 ? 0 : 4 * bits.take(3);
    const auto *const mode = std::ranges::find(bptc::bc6h_modes, number, &bptc::Bc6hMode::number);
    if (mode == bptc::bc6h_modes.end()) {
        return;
    }
    const std::array ends = take_bc6h_ends(bits, *mode, is_signed);
    const Partition partition{mode->subsets(), bits.take(mode->subsets() == 2 ? 5 : 0)};
    const PerTexel<Number> shares = take_shares(bits, partition, 5 - mode->subsets());
    for (int texel = 0; texel < 16; ++texel) {
        const int first = 2 * partition.subset_of(texel);
        for (int channel = 0; channel < 3; ++channel) {
            const Number value =
                between(ends[first][channel], ends[first + 1][channel], shares[texel]);
            texels[texel][channel] =
                (value < 0 ? 0x8000 : 0) + finished(std::abs(value), is_signed);
        }
    }
}

void decode_bc7(const std::byte *bytes, Decoded &texels) {
    Bits bits(bytes, 16);
    int number = 0;
    while (number < 8 && bits.take(1) == 0) {
        ++number;
    }
    if (number == 8) {
        texels = {};
        return;
    }
    const bptc::Bc7Mode &mode = bptc::bc7_modes[number];
    const Partition partition{mode.subsets, bits.take(mode.partition_bits)};
    const Number rotation = bits.take(mode.rotation_bits);
    const Number selection = bits.take(mode.selection_bits);
    const std::vector<Colour> ends = take_bc7_ends(bits, mode);
    std::array<PerTexel<Number>, 2> shares{take_shares(bits, partition, mode.index_bits)};
    shares[1] = mode.second_index_bits == 0 ? shares[0]
                                            : take_shares(bits, partition, mode.second_index_bits);
    for (int texel = 0; texel < 16; ++texel) {
        const int first = 2 * partition.subset_of(texel);
        for (int channel = 0; channel < 4; ++channel) {
            const Number which = channel == alpha_channel ? 1 - selection : selection;
            texels[texel][channel] =
                between(ends[first][channel], ends[first + 1][channel], shares[which][texel]);
        }
        std::swap(texels[texel][alpha_channel], texels[texel][(rotation + 3) % 4]);
    }
}

} // namespace texq::reference::block
