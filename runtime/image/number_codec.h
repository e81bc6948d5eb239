// Packed texels to the numbers that resizes and the wide filters add up, and numbers to results.
#pragma once

#include "runtime/image/general_route.h"

namespace texq {

// Texels are touched only as far as their count. Numbers need room for number_slack more.
constexpr int number_slack = shortest_fast_row;

class NumberCodec {
  public:
    enum class Kind : std::uint8_t {
        narrow,
        floats,
        unweighted, // floats, which straight alpha leaves as they are
    };

    NumberCodec(const Kernels &kernels, const Format &from, const Format &to, Kind kind);

    [[nodiscard]] bool is_narrow() const { return kind_ == Kind::narrow; }
    [[nodiscard]] std::ptrdiff_t number_bytes() const { return is_narrow() ? 2 : 4; }

    void decode(const std::byte *texels, int count, void *numbers) const;
    // Both have so many `slots` to a texel. It changes the numbers.
    void encode(void *numbers, int slots, int count, std::byte *texels) const;

  private:
    void decode_generally(const std::byte *texels, int count, float *numbers) const;
    void encode_generally(const float *numbers, int slots, int count, std::byte *texels) const;

    const Kernels &kernels_;
    Format from_;
    Format to_;
    Kind kind_;
    ChannelCodec general_;
    int alpha_bits_;
    bool weights_;
    // Null for formats that take the general route.
    Kernels::Numbers *decode_ = nullptr;
    Kernels::Numbers *encode_ = nullptr;
};

} // namespace texq
