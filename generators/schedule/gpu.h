// How a GPU generator hands its pipeline to a schedule.
#pragma once

#include "generators/schedule/schedule.h"

namespace texq {

// A sum over several turns, and the stages that each turn computes for itself. A pixel takes fewer
// turns if the domain has a condition of the form `turn.x < count`.
struct ThreadLoop {
    Halide::Func sum;
    Halide::RDom turn;
    std::vector<Halide::Func> stages;
};

// What a thread computes for its pixel. Every stage is over (any small dimensions..., x, y).
struct ThreadWork {
    std::vector<Halide::Func> stages;
    std::vector<ThreadLoop> loops = {};
};

struct BlockShape {
    int width;
    int height;
};

// The domain of an update that has a thread for each pixel, which stores its pieces in turn.
struct PixelThreads {
    PixelThreads(const Halide::Expr &pieces, const Halide::Expr &width, const Halide::Expr &height,
                 BlockShape block);

    Halide::RDom over;
    Halide::Expr piece;
    Halide::Expr x;
    Halide::Expr y;
};

void schedule_threads(const Halide::Pipeline &whole, const PixelThreads &threads,
                      const ThreadWork &work);

// One launch, in which each block keeps its part of all `levels` in shared memory. The output's
// update is over (word, level, thread x, thread y, block x, block y).
void schedule_pyramid(Halide::Func output, const Halide::RDom &over,
                      const std::vector<Halide::Func> &levels);

} // namespace texq
