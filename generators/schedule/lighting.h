// CPU schedules for image-based lighting, whose loops leave the families little to choose.
#pragma once

#include "generators/schedule/schedule.h"

namespace texq {

// For an output that a span adds to, four numbers at a time, over (number, group, sample).
inline void schedule_scatter(Halide::Func output, const Halide::RDom &over,
                             const std::vector<Halide::Func> &stages,
                             const Halide::Target &target) {
    for (Halide::Func stage : stages) {
        const std::vector<Halide::Var> args = stage.args();
        stage.compute_root()
            .store_in(Halide::MemoryType::Stack)
            .bound_storage(args.back(), span_samples);
        if (args.size() == 2) {
            stage.bound(args[0], 0, 4).unroll(args[0]);
        }
        stage.vectorize(args.back(), target.natural_vector_size<float>(),
                        Halide::TailStrategy::RoundUp);
    }
    output.update().allow_race_conditions().vectorize(over.x).unroll(over.y);
}

// For an output over (slot, sample), whose `sums` over (sample, ...) stay in registers. The stages
// `before` them are over (sample).
inline void schedule_sums(Halide::Func output, Halide::Func sums,
                          const std::vector<Halide::Func> &before, const Halide::Target &target) {
    const std::vector<Halide::Var> args = output.args();
    const Halide::Var step("step");
    const Halide::Var lane("lane");
    output.bound(args[0], 0, 4)
        .unroll(args[0])
        .split(args[1], step, lane, target.natural_vector_size<float>(),
               Halide::TailStrategy::RoundUp)
        .vectorize(lane);
    for (Halide::Func stage : before) {
        stage.compute_at(output, step)
            .store_in(Halide::MemoryType::Register)
            .vectorize(stage.args()[0]);
    }
    sums.compute_at(output, step).store_in(Halide::MemoryType::Register);
    std::vector<Halide::VarOrRVar> inside_out;
    for (const Halide::Var &var : sums.args()) {
        if (inside_out.empty()) {
            sums.vectorize(var).update().vectorize(var);
        } else {
            sums.unroll(var).update().unroll(var);
        }
        inside_out.emplace_back(var);
    }
    for (const Halide::RVar &turn : sums.rvars()) {
        inside_out.emplace_back(turn);
    }
    sums.update().reorder(inside_out).never_partition_all();
}

} // namespace texq
