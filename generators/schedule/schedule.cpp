#include "generators/schedule/schedule.h"

namespace texq {

using namespace Halide;

namespace {

TailStrategy tail_for(Extent extent) {
    switch (extent) {
    case Extent::blocks:
        return TailStrategy::RoundUp;
    case Extent::row:
        return TailStrategy::ShiftInwards;
    default:
        return TailStrategy::GuardWithIf;
    }
}

void spread_over_lanes(const Stage &stage, const Var &step, int width, TailStrategy tail) {
    Func func = stage.func;
    const std::vector<Var> args = func.args();
    if (args.size() == 2) {
        func.bound(args[0], 0, stage.channels);
        if (stage.work == Work::interleaved || stage.work == Work::gather) {
            func.vectorize(args[0]);
        } else {
            func.unroll(args[0]);
        }
    }
    const Var lane("lane");
    func.split(args.back(), step, lane, width, tail);
    if (one_by_one(stage.work)) {
        func.unroll(lane);
    } else {
        func.vectorize(lane);
    }
}

void keep_in_registers(const Stage &stage, const LoopLevel &loop) {
    Func func = stage.func;
    func.compute_at(loop).store_in(MemoryType::Register);
    if (stage.work == Work::fetch) {
        func.unroll(func.args().back());
    } else {
        func.vectorize(func.args().back());
    }
}

void schedule_strips(const Stages &pipeline, const CpuChoices &choices) {
    Func output = pipeline.stages.back().func;
    const Var sample = output.args().back();
    const Var strip("strip");
    output.split(sample, strip, sample, choices.strip, tail_for(pipeline.extent));
    output.never_partition_all();
    const Var step("step");
    Func consumer = output;
    for (std::size_t index = pipeline.stages.size(); index-- > 0;) {
        const Stage &stage = pipeline.stages[index];
        if (in_registers(stage.work)) {
            keep_in_registers(stage, LoopLevel(consumer, step));
            continue;
        }
        consumer = stage.func;
        const bool is_output = index + 1 == pipeline.stages.size();
        if (!is_output) {
            consumer.compute_at(output, strip).store_in(MemoryType::Stack);
        }
        spread_over_lanes(stage, step, choices.stage_widths[index],
                          is_output ? TailStrategy::RoundUp : TailStrategy::ShiftInwards);
    }
}

} // namespace

void schedule(const Stages &pipeline, const Pipeline &whole, const Target &target,
              const Knobs &knobs) {
    const CpuChoices choices = target.has_feature(Target::AVX2) || target.arch != Target::X86
                                   ? choose_simd(pipeline, target, knobs)
                                   : choose_portable(pipeline, target);
    schedule_strips(pipeline, choices);
    add_last_pass(whole, {pipeline.streams, choices.strip, knobs.prefetch});
    for (const Expr &condition : pipeline.special) {
        Func(pipeline.stages.back().func).specialize(condition);
    }
}

void schedule_reduction(Func lanes, Func whole, const RVar &lane, Func output) {
    const Var i = lanes.args().front();
    lanes.compute_root().store_in(MemoryType::Register).vectorize(i).update().vectorize(i);
    whole.compute_root().store_in(MemoryType::Register).update().atomic().vectorize(lane);
    output.unroll(output.args().front());
}

void give_estimates(const Stages &pipeline) {
    const Stage &last = pipeline.stages.back();
    Func output = last.func;
    if (output.dimensions() == 2) {
        output.set_estimate(output.args().front(), 0, last.channels);
    }
    output.set_estimate(output.args().back(), 0, span_samples);
    for (Internal::InferredArgument &input :
         Internal::infer_arguments(Internal::Stmt(), {output.function()})) {
        if (!input.param.is_buffer()) {
            input.param.set_estimate(Internal::make_one(input.param.type()));
        }
        for (int axis = 0; axis < input.param.dimensions(); ++axis) {
            input.param.set_min_constraint_estimate(axis, 0);
            input.param.set_extent_constraint_estimate(
                axis, axis + 1 < input.param.dimensions() ? last.channels : 4 * span_samples);
        }
    }
}

} // namespace texq
