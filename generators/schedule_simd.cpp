// For AVX2 and AVX-512.
#include "kernel_contract.h"
#include "schedule.h"

#include <algorithm>

namespace texq {

namespace {

constexpr int scalar_unroll = 2;

int samples_per_step(const Stage &stage, const Halide::Target &target) {
    if (one_by_one(stage.work)) {
        return scalar_unroll;
    }
    // Two registers to a step, so that narrowing a result fills a whole one.
    const int lanes = 2 * target.natural_vector_size(stage.lane);
    const int sharing = stage.work == Work::interleaved ? slots_for(stage.channels) : 1;
    return std::min(lanes / sharing, block_samples);
}

} // namespace

void schedule_simd(const Stages &pipeline, const Halide::Target &target) {
    if (pipeline.extent == Extent::any) {
        schedule_portable(pipeline, target);
        return;
    }
    CpuChoices choices{pipeline.extent == Extent::row ? narrowest_override_row : block_samples, {}};
    for (const Stage &stage : pipeline.stages) {
        choices.stage_widths.push_back(samples_per_step(stage, target));
    }
    const auto in_registers = [](const Stage &stage) { return stage.work == Work::relabel; };
    if (std::all_of(pipeline.stages.begin(), pipeline.stages.end() - 1, in_registers)) {
        choices.strip = choices.stage_widths.back();
        std::ranges::fill(choices.stage_widths, choices.strip);
    }
    schedule_strips(pipeline, choices);
}

} // namespace texq
