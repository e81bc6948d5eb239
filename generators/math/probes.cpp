#include "generators/math/probes.h"

namespace texq {

using namespace Halide;

Expr ProbeLine::at(const Expr &probe, const Expr &probes, const Expr &bilinear) const {
    return move_to_probe(centre, step, probe, probes) & kept_bits_for(bilinear);
}

ProbeLine probe_line(const Expr &point, const Expr &half_step, const Axis &axis,
                     const Expr &bilinear) {
    return {place_point(point, axis, bilinear), probe_step(half_step, axis)};
}

Expr share_of(const Expr &is_finer, const Expr &coarser_share) {
    return select(is_finer, 256 - coarser_share, coarser_share);
}

RDom probe_turns(const Expr &probes, const Expr &sides) {
    return {0, probes, 0, sides};
}

Func sum_probes(const std::vector<Var> &over, const Probe &probe) {
    Func sums("sums");
    std::vector<Expr> totals(probe.sums.size(), Expr(-0.0));
    sums(over) = Tuple(totals);
    const Tuple before(totals.size() == 1 ? Tuple(Expr(sums(over))) : Tuple(sums(over)));
    for (std::size_t which = 0; which < totals.size(); ++which) {
        const auto &[numbers, in_binary32] = probe.sums[which];
        totals[which] =
            add_blend(before[which], numbers, probe.fx, probe.fy, probe.share, in_binary32);
    }
    sums(over) = Tuple(totals);
    return sums;
}

} // namespace texq
