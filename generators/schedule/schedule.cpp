#include "generators/schedule/schedule.h"

namespace texq {

using namespace Halide;

namespace {

TailStrategy tail_for(Extent extent) {
    switch (extent) {
    case Extent::blocks:
    case Extent::span:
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
        if (stage.work == Work::interleaved) {
            func.bound(args[0], 0, stage.channels).vectorize(args[0]);
        } else if (stage.work != Work::rows) {
            func.bound(args[0], 0, stage.channels).unroll(args[0]);
        }
    }
    const Var lane("lane");
    func.split(args.back(), step, lane, width, tail);
    if (stage.work == Work::rows) {
        func.reorder(lane, args[0], step);
    }
    if (stage.work == Work::scalar || width == 1) {
        func.unroll(lane);
    } else {
        func.vectorize(lane);
    }
}

// The first `vectors` variables of its own make a vector, inside every turn.
void keep_in_registers(const SumLoop &loop, const LoopLevel &inside, int vectors) {
    Func sum = loop.sum;
    sum.compute_at(inside).store_in(MemoryType::Register);
    std::vector<VarOrRVar> inside_out;
    for (const Var &var : sum.args()) {
        if (std::ssize(inside_out) < vectors) {
            inside_out.emplace_back(var);
            sum.vectorize(var).update().vectorize(var);
        }
    }
    for (int axis = 0; axis < loop.turn.dimensions(); ++axis) {
        inside_out.emplace_back(loop.turn[axis]);
    }
    sum.update().reorder(inside_out).never_partition_all();
}

CpuChoices choose(const Stages &pipeline, const Target &target, const Knobs &knobs) {
    return target.has_feature(Target::AVX2) || target.arch != Target::X86
               ? choose_simd(pipeline, target, knobs)
               : choose_portable(pipeline, target);
}

void schedule_strips(const Stages &pipeline, const CpuChoices &choices) {
    Func output = pipeline.stages.back().func;
    const Var sample = output.args().back();
    const Var strip("strip");
    output.split(sample, strip, sample, choices.strip, tail_for(pipeline.extent));
    output.never_partition_all();
    const Var step("step");
    for (std::size_t index = 0; index < pipeline.stages.size(); ++index) {
        const Stage &stage = pipeline.stages[index];
        const bool is_output = index + 1 == pipeline.stages.size();
        const bool whole = pipeline.extent == Extent::span;
        if (Func func = stage.func; !is_output && whole) {
            func.compute_root()
                .store_in(MemoryType::Stack)
                .bound_storage(func.args().back(), simple_span_samples);
        } else if (!is_output) {
            func.compute_at(output, strip).store_in(MemoryType::Stack);
        }
        spread_over_lanes(stage, step, choices.stage_widths[index],
                          is_output || whole ? TailStrategy::RoundUp : TailStrategy::ShiftInwards);
    }
}

} // namespace

void schedule(const Stages &pipeline, const Pipeline &whole, const Target &target,
              const Knobs &knobs) {
    const CpuChoices choices = choose(pipeline, target, knobs);
    schedule_strips(pipeline, choices);
    prefetch_streams(whole, {pipeline.streams, choices.strip, knobs.prefetch});
    for (const Expr &condition : pipeline.special) {
        Func(pipeline.stages.back().func).specialize(condition);
    }
}

void schedule(const Blend &blend, const Target &target, const Knobs &knobs) {
    const bool shares_vector = blend.output.work == Work::interleaved;
    // Loads are sorted into words four samples at a time.
    const int width =
        std::max(choose({{blend.output}}, target, knobs).stage_widths[0], shares_vector ? 1 : 4);
    Func output = blend.output.func;
    const Var sample = output.args().back();
    const Var strip("strip");
    const Var step("step");
    output.split(sample, strip, sample, shares_vector ? block_samples : width,
                 TailStrategy::RoundUp);
    output.never_partition_all();
    spread_over_lanes(blend.output, step, width, TailStrategy::RoundUp);
    if (Func weights = blend.weights; shares_vector) {
        weights.compute_at(output, strip).store_in(MemoryType::Stack);
        weights.vectorize(weights.args()[0], target.natural_vector_size(blend.output.lane));
        if (!blend.loops.empty()) {
            weights.bound_storage(weights.args()[1], most_anisotropy);
            weights.bound_storage(weights.args()[2], 2);
        }
    }
    LoopLevel inside(output, step);
    for (const SumLoop &loop : blend.loops) {
        keep_in_registers(loop, inside, shares_vector && width > 1 ? 2 : 1);
        inside = LoopLevel(loop.sum, loop.turn.x);
    }
    for (const Expr &condition : blend.special) {
        output.specialize(condition);
    }
}

void schedule_copy(Func output, int step) {
    const std::vector<Var> args = output.args();
    output.reorder(args[1], args[0]).vectorize(args[1], step, TailStrategy::RoundUp);
}

void schedule_reduction(Func lanes, Func whole, const RVar &lane, Func output) {
    const Var i = lanes.args().front();
    lanes.compute_root().store_in(MemoryType::Register).vectorize(i);
    std::vector<VarOrRVar> inside_out{i};
    for (const RVar &turn : lanes.rvars()) {
        inside_out.emplace_back(turn);
    }
    lanes.update().reorder(inside_out).vectorize(i);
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
