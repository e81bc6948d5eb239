// For AVX2, AVX-512, Neon and WebAssembly, each in its own width of vector.
#include "common/kernel_contract.h"
#include "generators/schedule/schedule.h"

#include <algorithm>

namespace texq {

namespace {

int samples_per_step(const Stage &stage, const Halide::Target &target, const Knobs &knobs) {
    if (stage.work == Work::scalar) {
        return knobs.unroll;
    }
    const int lanes = knobs.registers * target.natural_vector_size(stage.lane);
    const int sharing = stage.work == Work::interleaved ? slots_for(stage.channels) : 1;
    return std::clamp(lanes / sharing, 1, shortest_fast_row / 2);
}

} // namespace

CpuChoices choose_simd(const Stages &pipeline, const Halide::Target &target, const Knobs &knobs) {
    if (pipeline.extent == Extent::any) {
        return choose_portable(pipeline, target);
    }
    const int longest = pipeline.extent == Extent::row ? shortest_fast_row : block_samples;
    // Any other strip would run past the arrays' ends.
    const bool fits = knobs.strip > 0 && longest % knobs.strip == 0;
    CpuChoices choices{fits ? knobs.strip : longest, {}};
    for (const Stage &stage : pipeline.stages) {
        choices.stage_widths.push_back(
            std::min(samples_per_step(stage, target, knobs), choices.strip));
    }
    if (!fits && (pipeline.stages.size() == 1 || pipeline.extent == Extent::span)) {
        choices.strip = choices.stage_widths.back();
    }
    return choices;
}

} // namespace texq
