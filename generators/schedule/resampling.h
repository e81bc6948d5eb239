// CPU schedules for resizes and the wide filters, whose loops leave the families little to choose.
#pragma once

#include "common/resampling.h"
#include "generators/schedule/schedule.h"

namespace texq {

// Its first variable makes one vector, inside every turn of any sum.
inline void keep_as_vector(Halide::Func stage, const Halide::LoopLevel &inside) {
    const Halide::Var lane = stage.args().front();
    stage.compute_at(inside).store_in(Halide::MemoryType::Register).vectorize(lane);
    if (stage.has_update_definition()) {
        std::vector<Halide::VarOrRVar> inside_out{lane};
        for (const Halide::RVar &turn : stage.rvars()) {
            inside_out.emplace_back(turn);
        }
        stage.update().reorder(inside_out).vectorize(lane).never_partition_all();
    }
}

// For an output over (line, element). It gives the loop in which `lanes` of them are made, so many
// `together`.
inline Halide::LoopLevel schedule_lines(Halide::Func output, int lanes, int together,
                                        Halide::TailStrategy tail = Halide::TailStrategy::RoundUp) {
    const std::vector<Halide::Var> args = output.args();
    const Halide::Var step("step");
    const Halide::Var lane("lane");
    output.split(args[1], step, lane, lanes, tail)
        .reorder(lane, step, args[0])
        .vectorize(lane, together)
        .unroll(lane)
        .never_partition_all();
    return {output, step};
}

// For a stage over (line), of which there are at most so many, that is made before all else.
inline void keep_for_lines(Halide::Func stage, int most, int lanes) {
    const Halide::Var line = stage.args().front();
    stage.compute_root()
        .store_in(Halide::MemoryType::Stack)
        .bound_storage(line, most)
        .vectorize(line, lanes, Halide::TailStrategy::RoundUp);
}

// For an output over (line, element) whose updates each go from line to line.
inline void schedule_scans(Halide::Func output, int lanes) {
    const Halide::Var element = output.args()[1];
    for (int index = 0; index < output.num_update_definitions(); ++index) {
        std::vector<Halide::VarOrRVar> inside_out{element};
        for (const Halide::RVar &line : output.rvars(index)) {
            inside_out.emplace_back(line);
        }
        output.update(index)
            .reorder(inside_out)
            .vectorize(element, lanes, Halide::TailStrategy::GuardWithIf);
    }
}

// For an output over (line, element), whose lines are made so many at a time.
inline void schedule_transpose(Halide::Func output, int lines, const Halide::Target &target) {
    const std::vector<Halide::Var> args = output.args();
    const Halide::Var block("block");
    const Halide::Var line("line");
    const Halide::Var step("step");
    const Halide::Var lane("lane");
    output
        .tile(args[0], args[1], block, step, line, lane, lines,
              target.natural_vector_size(output.type()), Halide::TailStrategy::RoundUp)
        .reorder(lane, line, step, block)
        .vectorize(lane)
        .unroll(line)
        .never_partition_all();
}

// For an output over (slot, sample). It gives the loop over the samples.
inline Halide::LoopLevel schedule_slots(Halide::Func output) {
    const std::vector<Halide::Var> args = output.args();
    output.bound(args[0], 0, 4).vectorize(args[0]).never_partition_all();
    return {output, args[1]};
}

// Each stage goes through a whole `block` in turn, since a long chain of operations on one sample
// would stall the processor. Stages are over (sample) or over (lane, sample).
inline void keep_for(const Halide::LoopLevel &block, const std::vector<Halide::Func> &stages) {
    for (Halide::Func stage : stages) {
        const std::vector<Halide::Var> args = stage.args();
        stage.compute_at(block)
            .store_in(Halide::MemoryType::Stack)
            .bound_storage(args.back(), block_samples)
            .never_partition_all();
        if (args.size() == 1) {
            stage.bound_extent(args[0], block_samples);
        }
        stage.vectorize(args[0]);
    }
}

// For an output over (slot, sample).
inline void keep_for_blocks(const std::vector<Halide::Func> &stages, Halide::Func output) {
    const Halide::Var sample = output.args()[1];
    const Halide::Var block("block");
    output.split(sample, block, sample, block_samples, Halide::TailStrategy::RoundUp);
    keep_for({output, block}, stages);
}

// For a sum over one dimension. It gives the loop over the blocks.
inline Halide::LoopLevel schedule_blocks_of_turns(Halide::Func sum) {
    const Halide::RVar block("block");
    const Halide::RVar turn("turn");
    sum.update().split(sum.rvars().front(), block, turn, block_samples,
                       Halide::TailStrategy::GuardWithIf);
    return {sum, block};
}

} // namespace texq
