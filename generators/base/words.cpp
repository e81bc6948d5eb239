#include "generators/base/words.h"

#include "generators/math/texel.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

// The quotient is at least 1/32 from a whole number, however it rounds.
Expr divide_by_probes(const Expr &sum, const Expr &probes) {
    return i32((f32(sum) + 0.5F) * (1.0F / f32(probes)));
}

Expr srgb_texel(const Expr &channel, const FuncRef &linear, const Expr &alpha, const Func &codes) {
    const auto code = [&](int colour) {
        return codes(unsafe_promise_clamped(linear[colour], 0, linear16_unit));
    };
    return mux(channel, {code(0), code(1), code(2), u8(alpha)});
}

namespace {

Expr load_bytes(const Func &bytes, const Expr &offset, int count) {
    std::vector<Expr> parts;
    parts.reserve(count);
    for (int byte = 0; byte < count; ++byte) {
        parts.push_back(bytes(offset + byte));
    }
    return concat_bits(parts);
}

} // namespace

Func Words::in_registers(const Expr &value, Work work) {
    Func func;
    func(i) = value;
    stages_.push_back({func, work, value.type()});
    return func;
}

// Only in this form does Halide see that the bits stay where they are.
Expr Words::narrowed(const Expr &value) {
    const Type narrow = UInt(value.type().bits() / 2);
    const Func whole = in_registers(value);
    return in_registers(extract_bits(narrow, whole(i / 2), narrow.bits() * (i % 2)))
        .align_bounds(i, 2)(i);
}

Expr Words::halves(const Expr &word) {
    return narrowed(reinterpret<uint32_t>(word));
}

Expr Words::joined(const Expr &half) {
    const Func parts = in_registers(half);
    return in_registers(concat_bits({parts(2 * i), parts(2 * i + 1)}))(i);
}

Expr Words::fraction_halves(const Expr &position) {
    const Expr fraction = u32(position & (subtexels - 1));
    return halves(fraction | (fraction << 16));
}

// The left taps and the right taps of two samples' pairs.
std::array<Expr, 2> Words::sides(const Expr &even, const Expr &odd) {
    const Expr low(std::uint64_t{0xFFFFFFFF});
    return {narrowed((even & low) | (odd << 32)), narrowed((even >> 32) | (odd & ~low))};
}

Quad Words::fetch(const TapPairs &from, int texel_bytes, const Hook &hook) {
    const auto at = [&](const Expr &sample) {
        return unsafe_promise_clamped(from.offset(sample), 0, 1 << 30);
    };
    // One stage for all loads, so that each offset is done with at once.
    Func loads;
    stages_.push_back({loads, Work::fetch, UInt(64)});
    if (texel_bytes == 3) {
        // Every load stays inside its pair's six bytes.
        const Expr lower = load_bytes(from.bottom, at(i), 4);
        loads(i) = {load_bytes(from.top, at(i), 4), load_bytes(from.top, at(i) + 2, 4),
                    hook(i, lower), load_bytes(from.bottom, at(i) + 2, 4)};
        return {loads(i)[0], loads(i)[1] >> 8, loads(i)[2], loads(i)[3] >> 8};
    }
    const auto pair = [&](const Func &row, const Expr &sample) {
        return load_bytes(row, at(sample), 8);
    };
    loads(i) = {pair(from.top, 2 * i), hook(2 * i, pair(from.bottom, 2 * i)),
                pair(from.top, 2 * i + 1), hook(2 * i + 1, pair(from.bottom, 2 * i + 1))};
    const auto [a, b] = sides(loads(i)[0], loads(i)[2]);
    const auto [c, d] = sides(loads(i)[1], loads(i)[3]);
    return {a, b, c, d};
}

Quad Words::neighbours(const Func &top, const Func &bottom) {
    const auto tap = [&](const Func &row, int side) {
        return Expr(in_registers(row(2 * i + side))(i));
    };
    return {tap(top, 0), tap(top, 1), tap(bottom, 0), tap(bottom, 1)};
}

std::array<Quad, 2> Words::bytes_of(const Quad &words) {
    std::array<Quad, 2> bytes;
    for (std::size_t tap = 0; tap < words.size(); ++tap) {
        const Expr half = halves(words[tap]);
        bytes[0][tap] = half & 0xFF;
        bytes[1][tap] = half >> 8;
    }
    return bytes;
}

std::vector<Quad> Words::linear_of(const Quad &words) {
    std::vector<Quad> channels(4);
    const auto decode = [&](const Expr &codes, Expr &low, Expr &high) {
        const Expr linear = joined(linear16(codes));
        low = i32(linear & 0xFFFF);
        high = i32(linear >> 16);
    };
    for (std::size_t tap = 0; tap < words.size(); ++tap) {
        decode(halves(words[tap]) & 0xFF, channels[0][tap], channels[2][tap]);
        channels[3][tap] = i32(words[tap] >> 24);
    }
    for (const int left : {0, 2}) {
        decode(halves((words[left] & 0xFFFF) | (words[left + 1] << 16)) >> 8, channels[1][left],
               channels[1][left + 1]);
    }
    return channels;
}

Stages Words::then(const Func &func, Work work, int channels) {
    // A pair of taps has 64 bits.
    stages_.push_back({func, work, UInt(64), channels});
    return {stages_};
}

Stages filter_srgb(Words &words, const Quad &taps, const QuadWeights &weights, bool straight,
                   const Func &codes, const Func &texels) {
    const std::vector<Quad> channels = words.linear_of(taps);
    Func filtered("filtered");
    filtered(words.i) =
        Tuple(straight ? filter_straight(channels, weights) : filter_plain(channels, weights));
    words.then(filtered);
    const Var c("c");
    texels(c, words.i) = srgb_texel(c, filtered(words.i), filtered(words.i)[3], codes);
    declare_interleaved(4, texels.output_buffers().front());
    return words.then(texels, Work::scalar, 4);
}

} // namespace texq
