// For any CPU: one baseline register to a step, and no unrolling, which keeps the code small.
#include "common/kernel_contract.h"
#include "generators/schedule/schedule.h"

#include <algorithm>

namespace texq {

CpuChoices choose_portable(const Stages &pipeline, const Halide::Target &target) {
    CpuChoices choices{pipeline.extent == Extent::any ? 1 : block_samples, {}};
    for (const Stage &stage : pipeline.stages) {
        const int sharing = stage.work == Work::interleaved ? slots_for(stage.channels) : 1;
        const int width = std::max(1, target.natural_vector_size(stage.lane) / sharing);
        choices.stage_widths.push_back(stage.work == Work::scalar ? 1 : width);
    }
    return choices;
}

} // namespace texq
