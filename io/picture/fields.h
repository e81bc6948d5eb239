// Numbers as files pack them, to the channels of the library's four types.
#pragma once

#include "io/picture/image_file.h"

#include <span>

namespace texq {

enum class Number : std::uint8_t {
    unorm, // 0 to 1
    snorm, // -1 to 1
    uint,
    sint,
    floating,        // of 10 or 11 bits with no sign, or of 16, 24, 32 or 64
    shared_exponent, // a mantissa, whose exponent is in the top 5 bits of 32
    inverse_unorm    // 1 to 0
};

struct Field {
    int first_bit = 0;
    int bits = 0; // up to 56, or 64 from the start of a byte
    Number kind = Number::unorm;

    [[nodiscard]] bool is_fraction() const {
        return kind == Number::unorm || kind == Number::inverse_unorm;
    }
    [[nodiscard]] bool is_unscaled() const { return kind == Number::uint || kind == Number::sint; }
};

// The least type that holds them all.
int type_for_fields(std::span<const Field> fields);

// Where a field that is not whole bytes starts in a byte.
enum class BitOrder : std::uint8_t { low_first, high_first };

class FieldReader {
  public:
    // A `palette` has the channel's value for each of the field's.
    FieldReader(const Field &field, int type, BitOrder order,
                std::vector<std::uint32_t> palette = {});

    // Whether the field is the channel as it stands.
    [[nodiscard]] bool copies() const { return copies_; }

    // From texels that are `texel_bits` apart to a channel of a row. Returns whether a value
    // rounded.
    bool read(const std::byte *from, std::size_t texel_bits, int count, std::byte *to,
              std::size_t step) const;

  private:
    template <typename Channel>
    bool read_as(const std::byte *from, std::size_t texel_bits, int count, std::byte *to,
                 std::size_t step) const;
    [[nodiscard]] std::uint64_t bits_at(const std::byte *row, std::size_t first, int count) const;

    Field field_;
    std::size_t channel_bytes_;
    bool high_first_;
    bool copies_;
    std::vector<std::uint32_t> table_;
};

constexpr const char *rounding_warning = "some of its values were rounded to fit a 32-bit float";

} // namespace texq
