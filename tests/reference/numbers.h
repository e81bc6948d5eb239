// The reference's view of texel values: "Values" and "Sums" in docs/arithmetic.md.
#pragma once

#include "tests/reference/reference.h"

#include <functional>

namespace texq::reference {

enum class Ties : std::uint8_t { up, to_even };

// Takes the number that each tap's texel stands for, and gives their sum with weights out of 2^24.
using Sum = std::function<double(const std::function<double(const Texel &)> &)>;

// Reads one format's channels and writes another's.
struct Numbers {
    [[nodiscard]] bool has_linear16() const;
    [[nodiscard]] double unit(int channel) const;
    [[nodiscard]] double read(const Texel &texel, int channel) const;
    [[nodiscard]] std::uint32_t write(double number, double gain, int channel, Ties ties) const;

    TexelFormat from;
    TexelFormat to;
};

// The result texel: colour space, alpha and rounding round a filter's sum.
Texel resolve(const Sum &sum, const TexelFormat &from, const TexelFormat &to, Ties ties);

// Full intensity, and the bits for a value in those units.
double full_of(const TexelFormat &format);
std::uint32_t stored(double value, const TexelFormat &format);

// A stored colour times `after` over `before`, as for a change of premultiplied alpha.
std::uint32_t rescale(const Texel &texel, int channel, const TexelFormat &format, double before,
                      double after);

// Towards zero, to that many significant bits.
double cut_to_bits(double value, int bits);

// Whether the sums for this result are made in binary32.
bool sums_in_binary32(const TexelFormat &result);

} // namespace texq::reference
