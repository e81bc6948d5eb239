// What the codes of a line's ends stand for, which the coder and the decoders share.
#pragma once

#include <Halide.h>

namespace texq {

// A code of 4 to 8 bits as a byte.
inline Halide::Expr repeated_to_byte(const Halide::Expr &code, const Halide::Expr &bits) {
    return (code << Halide::cast<std::uint32_t>(8 - bits)) |
           (code >> Halide::cast<std::uint32_t>(2 * bits - 8));
}

// BC6H's code as a number of 16 bits.
inline Halide::Expr unquantised(const Halide::Expr &code, const Halide::Expr &bits,
                                const Halide::Expr &is_signed) {
    using Halide::select;
    const Halide::Expr size = Halide::max(code, -code);
    const Halide::Expr top = select(is_signed, 0x7FFF, 0xFFFF);
    const Halide::Expr spare = Halide::cast<std::uint32_t>(16 - bits);
    const Halide::Expr wide = select(bits == 16 || size == 0, size, size >= top >> spare, top,
                                     (2 * size + 1) << spare >> 1);
    return select(code < 0, -wide, wide);
}

// The size of such a number as a half's bits.
inline Halide::Expr half_magnitude(const Halide::Expr &number, const Halide::Expr &is_signed) {
    return Halide::max(number, -number) * Halide::select(is_signed, 62, 31) >> 6;
}

} // namespace texq
