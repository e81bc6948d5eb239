// The sampler that every back end shares: a line of probes on each of two levels, and their sum.
// "Filters" and "Sums" in docs/arithmetic.md define it.
#pragma once

#include "generators/math/addressing.h"
#include "generators/math/weighting.h"

namespace texq {

// What a sample's probes share along one axis of one level.
struct ProbeLine {
    Halide::Expr centre; // a position, before addressing
    Halide::Expr step;

    // A probe past the last is the last again.
    [[nodiscard]] Halide::Expr at(const Halide::Expr &probe, const Halide::Expr &probes,
                                  const Halide::Expr &bilinear) const;
};

// `half_step` is in textures.
ProbeLine probe_line(const Halide::Expr &point, const Halide::Expr &half_step, const Axis &axis,
                     const Halide::Expr &bilinear);

// Out of 256, from the coarser level's.
Halide::Expr share_of(const Halide::Expr &is_finer, const Halide::Expr &coarser_share);

// The turns of a sum: each probe (x) on each side (y), with the coarser level first.
Halide::RDom probe_turns(const Halide::Expr &probes, const Halide::Expr &sides);

// One turn's taps for each of some sums, and what they are weighted by.
struct Probe {
    struct Taps {
        Quad numbers; // binary64
        Halide::Expr in_binary32;
    };
    std::vector<Taps> sums;
    Halide::Expr fx;
    Halide::Expr fy;
    Halide::Expr share;
};

// The binary64 sums over the turns that `probe` depends on, for any format.
Halide::Func sum_probes(const std::vector<Halide::Var> &over, const Probe &probe);

} // namespace texq
