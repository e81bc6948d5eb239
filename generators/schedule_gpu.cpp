// One thread to a sample, with every stage fused into it; neighbouring threads store
// neighbouring texels.
#include "schedule.h"

namespace texq {

using namespace Halide;

void schedule_gpu(const Stages &pipeline) {
    constexpr int threads_per_block = 128;
    const Stage &last = pipeline.stages.back();
    Func output = last.func;
    const std::vector<Var> args = output.args();
    const Var block("block");
    const Var thread("thread");
    output.gpu_tile(args.back(), block, thread, threads_per_block, TailStrategy::GuardWithIf);
    if (args.size() == 2) {
        output.bound(args[0], 0, last.channels).unroll(args[0]);
    }
    for (std::size_t index = 0; index + 1 < pipeline.stages.size(); ++index) {
        Func(pipeline.stages[index].func).compute_at(output, thread);
    }
}

} // namespace texq
