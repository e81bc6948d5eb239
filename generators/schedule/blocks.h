// CPU schedules for compressed blocks.
#pragma once

#include <Halide.h>

#include <vector>

namespace texq {

// For the coder: a lane for each block. The output is over (block, row), and stages start with the
// block too.
inline void schedule_across_blocks(Halide::Func output, bool is_unrolled,
                                   const std::vector<Halide::Func> &stages,
                                   const Halide::Target &target) {
    const std::vector<Halide::Var> args = output.args();
    const Halide::Var step("step");
    const Halide::Var lane("lane");
    output.split(args[0], step, lane, target.natural_vector_size<std::int32_t>())
        .vectorize(lane)
        .reorder(lane, args[1], step)
        .never_partition_all();
    if (is_unrolled) {
        output.unroll(args[1]);
    }
    for (Halide::Func stage : stages) {
        const Halide::Var block = stage.args()[0];
        stage.compute_at(output, step).store_in(Halide::MemoryType::Stack).vectorize(block);
        if (stage.has_update_definition()) {
            std::vector<Halide::VarOrRVar> inside_out{block};
            for (const Halide::RVar &turn : stage.rvars()) {
                inside_out.emplace_back(turn);
            }
            stage.update().reorder(inside_out).vectorize(block).never_partition_all();
        }
    }
}

// For a decoder: a lane for each texel. The output is over (channel, texel, block), and stages are
// over (block), or over (lane, block) with 16 lanes.
inline void schedule_within_blocks(Halide::Func output, const std::vector<Halide::Func> &stages) {
    const std::vector<Halide::Var> args = output.args();
    output.unroll(args[0]).vectorize(args[1]).never_partition_all();
    for (Halide::Func stage : stages) {
        stage.compute_at(output, args[2]).store_in(Halide::MemoryType::Stack);
        if (stage.dimensions() == 2) {
            stage.bound(stage.args()[0], 0, 16).vectorize(stage.args()[0]);
        }
    }
}

} // namespace texq
