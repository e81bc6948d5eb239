// Coordinates, fetch and blend are fused into a thread; neighbouring threads store neighbouring
// texels.
#include "generators/schedule/gpu.h"

namespace texq {

using namespace Halide;

namespace {

// Unrolled, so that a stage's values are registers and not an array.
void keep_in_thread(Func stage, const LoopLevel &loop) {
    stage.compute_at(loop).store_in(MemoryType::Register);
    const std::vector<Var> args = stage.args();
    for (std::size_t index = 0; index + 2 < args.size(); ++index) {
        stage.unroll(args[index]);
        if (stage.has_update_definition()) {
            stage.update().unroll(args[index]);
        }
    }
}

} // namespace

// Halide cannot tile a scatter, so the domain comes tiled.
PixelThreads::PixelThreads(const Expr &pieces, const Expr &width, const Expr &height,
                           BlockShape block)
    : over(0, pieces, 0, block.width, 0, block.height, 0, (width + (block.width - 1)) / block.width,
           0, (height + (block.height - 1)) / block.height),
      piece(over[0]), x(over[3] * block.width + over[1]), y(over[4] * block.height + over[2]) {
    over.where(x < width && y < height);
}

void schedule_threads(const Pipeline &whole, const PixelThreads &threads, const ThreadWork &work) {
    Func output = whole.outputs().front();
    const RDom &over = threads.over;
    output.update()
        .allow_race_conditions()
        .never_partition_all()
        .gpu_threads(over[1], over[2])
        .gpu_blocks(over[3], over[4]);
    const LoopLevel thread(output, over[1]);
    for (const Func &stage : work.stages) {
        keep_in_thread(stage, thread);
    }
    for (ThreadLoop loop : work.loops) {
        keep_in_thread(loop.sum, thread);
        std::vector<VarOrRVar> inside_out{loop.sum.args().front()};
        for (int axis = 0; axis < loop.turn.dimensions(); ++axis) {
            inside_out.emplace_back(loop.turn[axis]);
        }
        loop.sum.update().reorder(inside_out).never_partition_all();
        if (!loop.turn.domain().split_predicate().empty()) {
            end_at_condition(whole, loop.turn.x);
        }
        for (const Func &stage : loop.stages) {
            keep_in_thread(stage, LoopLevel(loop.sum, loop.turn.x));
        }
    }
}

void schedule_pyramid(Func output, const RDom &over, const std::vector<Func> &levels) {
    output.update()
        .allow_race_conditions()
        .never_partition_all()
        .unroll(over[0])
        .unroll(over[1])
        .gpu_threads(over[2], over[3])
        .gpu_blocks(over[4], over[5]);
    for (Func level : levels) {
        const std::vector<Var> args = level.args();
        level.compute_at(output, over[4])
            .store_in(MemoryType::GPUShared)
            .never_partition_all()
            .unroll(args[0])
            .gpu_threads(args[1], args[2]);
    }
}

} // namespace texq
