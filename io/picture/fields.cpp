#include "io/picture/fields.h"

#include <bit>
#include <cmath>
#include <utility>

namespace texq {

namespace {

constexpr int most_table_bits = 16;
constexpr int shared_exponent_bits = 5;

std::uint64_t all_ones(int bits) {
    return UINT64_MAX >> (64 - bits);
}

std::int64_t as_signed(std::uint64_t stored, int bits) {
    return static_cast<std::int64_t>(stored << (64 - bits)) >> (64 - bits);
}

double float_value(std::uint64_t stored, int bits) {
    if (bits == 64) {
        return std::bit_cast<double>(stored);
    }
    const bool has_sign = bits >= 16;
    const int exponent_bits = bits <= 16 ? 5 : 4 + bits / 8;
    const int fraction_bits = bits - exponent_bits - (has_sign ? 1 : 0);
    const auto fraction = static_cast<double>(stored & all_ones(fraction_bits));
    const auto exponent = static_cast<int>(stored >> fraction_bits & all_ones(exponent_bits));
    const int bias = (1 << (exponent_bits - 1)) - 1;
    double size = std::ldexp(std::ldexp(fraction, -fraction_bits) + (exponent == 0 ? 0 : 1),
                             std::max(exponent, 1) - bias);
    if (exponent == 2 * bias + 1) {
        size = fraction == 0 ? INFINITY : NAN;
    }
    return has_sign && stored >> (bits - 1) != 0 ? -size : size;
}

// A long double holds every 64-bit integer.
long double value_of(std::uint64_t stored, const Field &field) {
    const auto largest = static_cast<double>(all_ones(field.bits));
    switch (field.kind) {
    case Number::unorm:
        return static_cast<double>(stored) / largest;
    case Number::inverse_unorm:
        return (largest - static_cast<double>(stored)) / largest;
    case Number::snorm:
        return std::max(static_cast<double>(as_signed(stored, field.bits)) /
                            std::max(std::floor(largest / 2), 1.0),
                        -1.0);
    case Number::uint:
        return stored;
    case Number::sint:
        return as_signed(stored, field.bits);
    case Number::floating:
        return float_value(stored, field.bits);
    default:
        constexpr int bias = 15;
        return std::ldexp(static_cast<double>(stored & all_ones(field.bits)),
                          static_cast<int>(stored >> field.bits) - bias - field.bits);
    }
}

std::uint32_t channel_of(long double value, int type) {
    return type == TEXQ_TYPE_FLOAT
               ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
               : std::lround(static_cast<double>(value) * (type == TEXQ_TYPE_U8 ? 0xFF : 0xFFFF));
}

int type_for_field(const Field &field) {
    if (field.is_fraction() && field.bits <= 16) {
        return field.bits <= 8 ? TEXQ_TYPE_U8 : TEXQ_TYPE_U16;
    }
    return field.kind == Number::floating && field.bits == 16 ? TEXQ_TYPE_HALF : TEXQ_TYPE_FLOAT;
}

} // namespace

int type_for_fields(std::span<const Field> fields) {
    return type_for_field(std::ranges::max(fields, {}, type_for_field));
}

FieldReader::FieldReader(const Field &field, int type, BitOrder order,
                         std::vector<std::uint32_t> palette)
    : field_(field), channel_bytes_(TexelFormat{type}.channel_bytes()),
      high_first_(order == BitOrder::high_first && field.bits % 8 != 0),
      copies_(palette.empty() && std::cmp_equal(field.bits, 8 * channel_bytes_) &&
              field.first_bit % 8 == 0 &&
              field.kind == (TexelFormat{type}.floating() ? Number::floating : Number::unorm)),
      table_(std::move(palette)) {
    const int bits =
        field.bits + (field.kind == Number::shared_exponent ? shared_exponent_bits : 0);
    while (!copies_ && bits <= most_table_bits && table_.size() <= all_ones(bits)) {
        table_.push_back(channel_of(value_of(table_.size(), field), type));
    }
}

std::uint64_t FieldReader::bits_at(const std::byte *row, std::size_t first, int count) const {
    const int skipped = static_cast<int>(first % 8);
    const int bytes = (skipped + count + 7) / 8;
    std::uint64_t gathered = 0;
    for (int index = 0; index < bytes; ++index) {
        gathered = gathered << 8 | std::to_integer<unsigned>(
                                       row[first / 8 + (high_first_ ? index : bytes - 1 - index)]);
    }
    return gathered >> (high_first_ ? 8 * bytes - skipped - count : skipped) & all_ones(count);
}

bool FieldReader::read(const std::byte *from, std::size_t texel_bits, int count, std::byte *to,
                       std::size_t step) const {
    const auto read_as =
        std::array{&FieldReader::read_as<std::uint8_t>, &FieldReader::read_as<std::uint16_t>,
                   &FieldReader::read_as<std::uint32_t>}[channel_bytes_ / 2];
    return (this->*read_as)(from, texel_bits, count, to, step);
}

template <typename Channel>
bool FieldReader::read_as(const std::byte *from, std::size_t texel_bits, int count, std::byte *to,
                          std::size_t step) const {
    // Most fields are whole bytes, which are copied or looked up as they stand.
    if (texel_bits % 8 == 0 && field_.first_bit % 8 == 0 && (copies_ || field_.bits == 8)) {
        const std::uint32_t *const table = copies_ ? nullptr : table_.data();
        from += field_.first_bit / 8;
        for (int x = 0; x < count; ++x, from += texel_bits / 8) {
            std::memcpy(to + x * step,
                        table == nullptr ? static_cast<const void *>(from)
                                         : &table[std::to_integer<int>(*from)],
                        sizeof(Channel));
        }
        return false;
    }
    bool rounded = false;
    for (int x = 0; x < count; ++x) {
        std::uint64_t stored = bits_at(from, x * texel_bits + field_.first_bit, field_.bits);
        if (field_.kind == Number::shared_exponent) {
            stored |=
                bits_at(from, (x + 1) * texel_bits - shared_exponent_bits, shared_exponent_bits)
                << field_.bits;
        }
        if (!table_.empty()) {
            stored = table_[stored];
        } else if (!copies_) {
            const long double value = value_of(stored, field_);
            const auto nearest = static_cast<float>(value);
            rounded = rounded || (nearest != value && !std::isnan(nearest) &&
                                  (field_.is_unscaled() || field_.kind == Number::floating));
            stored = std::bit_cast<std::uint32_t>(nearest);
        }
        std::memcpy(to + x * step, &stored, sizeof(Channel));
    }
    return rounded;
}

} // namespace texq
