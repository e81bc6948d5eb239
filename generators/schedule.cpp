#include "schedule.h"

#include "kernel_contract.h"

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

void spread_over_lanes(const Stage &stage, int width) {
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
    if (one_by_one(stage.work)) {
        func.unroll(args.back(), width);
    } else {
        func.vectorize(args.back(), width);
    }
}

} // namespace

void schedule(const Stages &pipeline, const Target &target) {
    if (target.has_gpu_feature()) {
        schedule_gpu(pipeline);
    } else if (target.has_feature(Target::AVX2)) {
        schedule_simd(pipeline, target);
    } else {
        schedule_portable(pipeline, target);
    }
}

void schedule_strips(const Stages &pipeline, const CpuChoices &choices) {
    Func output = pipeline.stages.back().func;
    const Var sample = output.args().back();
    const Var strip("strip");
    output.split(sample, strip, sample, choices.strip, tail_for(pipeline.extent));
    output.never_partition_all();
    for (const ImageParam &stream : pipeline.streams) {
        output.prefetch(stream, strip, strip, 2 * span_samples / choices.strip,
                        PrefetchBoundStrategy::NonFaulting);
    }
    for (std::size_t index = 0; index < pipeline.stages.size(); ++index) {
        Func func = pipeline.stages[index].func;
        if (index + 1 < pipeline.stages.size()) {
            func.compute_at(output, strip)
                .store_in(pipeline.stages[index].work == Work::relabel ? MemoryType::Register
                                                                       : MemoryType::Stack);
        }
        spread_over_lanes(pipeline.stages[index], choices.stage_widths[index]);
    }
}

} // namespace texq
