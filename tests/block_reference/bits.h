// What the reference's coders and decoders have in common.
#pragma once

#include "common/bptc.h"
#include "tests/block_reference/blocks.h"

#include <bitset>

namespace texq::reference::block {

using Number = std::int64_t;
using Colour = std::array<Number, 4>;
using Ends = std::array<Colour, 2>;
template <typename T> using PerTexel = std::array<T, 16>;

constexpr int alpha_channel = 3;

// Fields, from the lowest bit of the first byte up.
class Bits {
  public:
    Bits() = default;
    Bits(const std::byte *bytes, int count) {
        for (int index = 0; index < count; ++index) {
            put(std::to_integer<Number>(bytes[index]), 8);
        }
    }

    void put(Number field, int count) {
        for (int bit = 0; bit < count; ++bit) {
            bits_.set(written_++, ((field >> bit) & 1) != 0);
        }
    }
    Number take(int count) {
        Number field = 0;
        for (int bit = 0; bit < count; ++bit) {
            field += bits_.test(read_++) ? Number{1} << bit : 0;
        }
        return field;
    }

  private:
    std::bitset<128> bits_;
    int written_ = 0;
    int read_ = 0;
};

// By repeating its top bits.
inline Number widened(Number code, int bits, int to = 8) {
    return (code << (to - bits)) + (code >> (2 * bits - to));
}

inline Number as_signed(Number field, int bits) {
    const Number half = Number{1} << (bits - 1);
    return ((field + half) & (2 * half - 1)) - half;
}

inline Number share(Number step, int steps) {
    return (128 * step + steps - 1) / (2 * steps - 2);
}

inline Number between(Number first, Number second, Number part) {
    return ((64 - part) * first + part * second + 32) >> 6;
}

struct Partition {
    int subsets;
    Number number;

    [[nodiscard]] int subset_of(int texel) const {
        return letter(texel) - (is_anchor(texel) ? 'A' : 'a');
    }
    [[nodiscard]] bool is_anchor(int texel) const { return letter(texel) < 'a'; }
    [[nodiscard]] int anchor_of(int subset) const {
        int texel = 0;
        while (letter(texel) != 'A' + subset) {
            ++texel;
        }
        return texel;
    }
    // An anchor's index is stored without its top bit.
    [[nodiscard]] int stored_bits(int texel, int index_bits) const {
        return is_anchor(texel) ? index_bits - 1 : index_bits;
    }
    [[nodiscard]] char letter(int texel) const {
        if (subsets == 1) {
            return texel == 0 ? 'A' : 'a';
        }
        return (subsets == 2 ? bptc::two_subsets : bptc::three_subsets)[number][texel];
    }
};

// A BC6H code as a number of 16 bits, and such a number as the page's `h`.
Number unquantised(Number code, int bits, bool is_signed);
Number finished(Number number, bool is_signed);

// Each channel's stored bits. A channel that the format lacks is left as it is.
using Decoded = PerTexel<Texel>;
void decode_bc6h(const std::byte *bytes, bool is_signed, Decoded &texels);
void decode_bc7(const std::byte *bytes, Decoded &texels);
void decode_etc2(const std::byte *bytes, bool has_holes, Decoded &texels);
void decode_eac(const std::byte *bytes, int type, int channel, Decoded &texels);

} // namespace texq::reference::block
