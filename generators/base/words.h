// Four 8-bit channels as one 32-bit word, in kernels that never shuffle bytes: the word is two
// 16-bit halves, whose low bytes are worked on together, and then their high bytes.
//
// Every expression here is over `i`, which counts elements of the expression's own type.
#pragma once

#include "generators/math/quad_filters.h"
#include "generators/schedule/schedule.h"

namespace texq {

// Where each sample's two pairs of taps are: `offset` bytes into `top`, and into `bottom`.
struct TapPairs {
    Halide::Func top;
    Halide::Func bottom;
    Halide::Func offset;
};

// Rounds down, for sums of up to 20 bits.
Halide::Expr divide_by_probes(const Halide::Expr &sum, const Halide::Expr &probes);
// One channel, from the linear16 values of three colours through the table `codes`.
Halide::Expr srgb_texel(const Halide::Expr &channel, const Halide::FuncRef &linear,
                        const Halide::Expr &alpha, const Halide::Func &codes);

class Words {
  public:
    // These two cost no instruction.
    Halide::Expr halves(const Halide::Expr &word);
    Halide::Expr joined(const Halide::Expr &half);

    // An addressed position's fraction, in both halves.
    Halide::Expr fraction_halves(const Halide::Expr &position);

    // Each sample's taps as words, from texels of three or four bytes. One of each sample's loads
    // passes through `hook`.
    using Hook =
        std::function<Halide::Expr(const Halide::Expr &sample, const Halide::Expr &loaded)>;
    static Halide::Expr no_hook(const Halide::Expr & /*sample*/, const Halide::Expr &loaded) {
        return loaded;
    }
    Quad fetch(const TapPairs &from, int texel_bytes, const Hook &hook = no_hook);
    // The same from two rows of words, in which sample i has texels 2i and 2i + 1.
    Quad neighbours(const Halide::Func &top, const Halide::Func &bottom);

    // The taps' low bytes and their high bytes, in halves.
    std::array<Quad, 2> bytes_of(const Quad &words);
    // Each channel's taps as int32, with the linear light of sRGB colour.
    std::vector<Quad> linear_of(const Quad &words);

    // Adds a stage that reads those before it, and returns all so far.
    Stages then(const Halide::Func &func, Work work = Work::planar, int channels = 1);

    Halide::Var i{"i"};

  private:
    Halide::Func in_registers(const Halide::Expr &value, Work work = Work::relabel);
    Halide::Expr narrowed(const Halide::Expr &value);
    std::array<Halide::Expr, 2> sides(const Halide::Expr &even, const Halide::Expr &odd);

    std::vector<Stage> stages_;
};

// The stages from taps to sRGB texels, as (channel, sample).
Stages filter_srgb(Words &words, const Quad &taps, const QuadWeights &weights, bool straight,
                   const Halide::Func &codes, const Halide::Func &texels);

} // namespace texq
