// BC6H and BC7.
#include "common/bptc.h"
#include "generators/block/decoder_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// The 64 bits from a place in a block, with zeros past its end.
Expr bits_from(const Exprs &words, const Expr &place) {
    const Expr within = u32(place) & 63;
    return select(place < 64, words[0] >> within | words[1] << 1 << (63 - within), place < 128,
                  words[1] >> within, 0);
}

// Two bits for each texel's subset, and a bit for each anchor.
Exprs partition_of(const Expr &subsets, const Expr &partition) {
    std::array<std::vector<int>, 2> tables;
    for (int count = 1; count <= 3; ++count) {
        const bptc::SubsetTable words = bptc::subset_table(count);
        for (std::size_t first = 0; first < words.size(); first += 3) {
            unsigned numbers = 0;
            for (int texel = 0; texel < 16; ++texel) {
                numbers |=
                    ((words[first + 1] >> texel & 1U) | (words[first + 2] >> texel & 1U) << 1)
                    << 2 * texel;
            }
            tables[0].push_back(static_cast<int>(numbers));
            tables[1].push_back(1 | 1 << (words[first + 1] >> 16) | 1 << (words[first + 2] >> 16));
        }
    }
    const Expr index = (subsets - 1) * bptc::partition_count + partition;
    return {reinterpret<uint32_t>(entry_of(tables[0], index)), entry_of(tables[1], index)};
}

// In 64ths, from indices of 2 to 4 bits.
Expr share_in(const Expr &stream, const Expr &bits, const Expr &anchors, const Expr &texel) {
    const Expr earlier = anchors & ((1 << u32(texel)) - 1);
    const Expr second = earlier & (earlier - 1);
    const Expr skipped = i32(earlier != 0) + i32(second != 0) + i32((second & (second - 1)) != 0);
    const Expr index = bits_of(stream, bits * texel - skipped, bits - bits_of(anchors, texel, 1));
    return (index * select(bits == 2, 5461, bits == 3, 2341, 1092) + 128) >> 8;
}

Expr between(const Expr &first, const Expr &second, const Expr &share) {
    return (first * (64 - share) + second * share + 32) >> 6;
}

class DecodeBc7 : public DecoderGenerator<DecodeBc7> {
  public:
    void generate() {
        using Mode = bptc::Bc7Mode;
        const Exprs words{blocks(2 * block), blocks(2 * block + 1)};
        const Expr number = for_block({i32(count_trailing_zeros(u32(words[0]) | 256))})[0];
        const auto of_mode = [&](int Mode::*field) {
            std::vector<int> entries(bptc::bc7_modes.size());
            std::ranges::transform(bptc::bc7_modes, entries.begin(), field);
            return for_block({entry_of(entries, number)})[0];
        };
        Expr place = number + 1;
        // Takes the bits of the next field.
        const auto next = [&](const Expr &count) {
            const Exprs found = for_block({bits_from(words, place), place + count});
            place = found[1];
            return found[0];
        };
        const auto next_number = [&](int Mode::*field) {
            return bits_of(next(of_mode(field)), 0, of_mode(field));
        };
        const Expr subsets = of_mode(&Mode::subsets);
        const Exprs partition =
            for_block(partition_of(subsets, next_number(&Mode::partition_bits)));
        const Expr rotation = next_number(&Mode::rotation_bits);
        const Expr is_swapped = next_number(&Mode::selection_bits) == 1;
        Exprs bits(3, of_mode(&Mode::colour_bits));
        bits.push_back(of_mode(&Mode::alpha_bits));
        Exprs codes;
        for (const Expr &count : bits) {
            codes.push_back(u32(next(2 * subsets * count)));
        }
        const Expr parities = of_mode(&Mode::parities);
        const Expr low_bits = u32(next(subsets * parities));
        const Expr index_bits = of_mode(&Mode::index_bits);
        const Expr second_bits = of_mode(&Mode::second_index_bits);
        const Expr first =
            share_in(next(16 * index_bits - subsets), index_bits, partition[1], texel);
        const Expr second =
            select(second_bits == 0, first, share_in(next(0), max(second_bits, 2), 1, texel));

        const Expr subset = bits_of(partition[0], 2 * texel, 2);
        const Expr has_parity = min(parities, 1);
        Exprs rgba;
        for (int channel = 0; channel < 4; ++channel) {
            const auto end = [&](int which) {
                const Expr code =
                    bits_of(codes[channel], (2 * subset + which) * bits[channel], bits[channel]);
                const Expr parity =
                    bits_of(low_bits, parities * subset + which * parities / 2, has_parity);
                return repeated_to_byte(code << u32(has_parity) | parity,
                                        max(bits[channel] + has_parity, 4));
            };
            const Expr share =
                select(is_swapped == Internal::make_bool(channel == 3), first, second);
            rgba.push_back(
                select(number == 8, 0, bits[channel] == 0, 255, between(end(0), end(1), share)));
        }
        Exprs turned(4, mux(rotation, {rgba[3], rgba[0], rgba[1], rgba[2]}));
        for (int channel = 0; channel < 3; ++channel) {
            turned[channel] = select(rotation == channel + 1, rgba[3], rgba[channel]);
        }
        give(UInt(8), turned);
    }
};

class DecodeBc6h : public DecoderGenerator<DecodeBc6h> {
  public:
    GeneratorParam<bool> is_signed{"is_signed", false};

    void generate() {
        const Exprs words{blocks(2 * block), blocks(2 * block + 1)};
        std::vector<int> by_number(32, reserved);
        std::vector<int> sizes;
        for (int index = 0; const bptc::Bc6hMode &each : bptc::bc6h_modes) {
            for (int number = each.number; number < 32; number += 1 << each.number_bits()) {
                by_number[number] = index;
            }
            sizes.insert(sizes.end(), each.other_bits.begin(), each.other_bits.end());
            sizes.push_back(each.end_bits);
            ++index;
        }
        const Expr mode = for_block({entry_of(by_number, bits_of(words[0], 0, 5))})[0];
        const Func ends = ends_of(words, mode, sizes);
        const Expr has_two = bits_of(words[0], 0, 2) != 3;
        const Exprs partition = for_block(partition_of(1 + i32(has_two), bits_of(words[1], 13, 5)));
        const Expr share = share_in(words[1] >> select(has_two, u32(18), u32(1)),
                                    select(has_two, 3, 4), partition[1], texel);
        Exprs rgba;
        for (int channel = 0; channel < 3; ++channel) {
            const auto end = [&](int which) {
                return select(bits_of(partition[0], 2 * texel, 2) == 0,
                              ends(4 * which + channel, block),
                              ends(8 + 4 * which + channel, block));
            };
            const Expr number = between(end(0), end(1), share);
            rgba.push_back(select(mode == reserved, 0,
                                  half_magnitude(number, sign()) | select(number < 0, 0x8000, 0)));
        }
        rgba.emplace_back(0x3C00);
        give(UInt(16), rgba);
    }

  private:
    static constexpr int reserved = bptc::bc6h_modes.size();

    Expr sign() { return Internal::make_bool(is_signed); }

    // A lane for each of four ends' four channels. `sizes` has each mode's other bits and end bits.
    Func ends_of(const Exprs &words, const Expr &mode, const std::vector<int> &sizes) {
        // Where each bit of each lane is, or past the three words that hold ends.
        std::vector<int> places(std::size_t{256} * (reserved + 1), 96);
        for (int first = 0; const bptc::Bc6hMode &each : bptc::bc6h_modes) {
            int place = each.number_bits();
            each.for_each_run([&](int end, int channel, int lowest, int count) {
                for (int bit = lowest; bit < lowest + count; ++bit) {
                    places[first + 16 * bit + 4 * end + channel] = place++;
                }
            });
            first += 256;
        }
        Buffer<int32_t> table(static_cast<int>(places.size()));
        std::ranges::copy(places, table.begin());
        Expr gathered = 0;
        for (int bit = 0; bit < 16; ++bit) {
            const Expr place = table(256 * clamp(mode, 0, reserved) + 16 * bit + texel);
            const Expr word = select(place < 32, u32(words[0]), place < 64, u32(words[0] >> 32),
                                     place < 96, u32(words[1]), 0);
            gathered = gathered | bits_of(word, place & 31, 1) << bit;
        }
        const Func stored = for_lanes({gathered});
        const Expr bits = entry_of(sizes, 4 * mode + 3);
        const Expr other = entry_of(sizes, 4 * min(mode, reserved - 1) + texel % 4);
        const Expr own = stored(texel, block);
        const Expr sum = select(texel < 4 || other == bits, own,
                                stored(texel % 4, block) + sign_extended(own, other));
        const Expr code = is_signed ? sign_extended(sum, bits) : sum & ((1 << u32(bits)) - 1);
        return for_lanes({unquantised(code, bits, sign())});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::DecodeBc7, decode_bc7)
HALIDE_REGISTER_GENERATOR(texq::DecodeBc6h, decode_bc6h)
