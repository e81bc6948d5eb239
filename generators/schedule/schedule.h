// How a generator hands its pipeline to a schedule. Schedules change speed, never bytes.
#pragma once

#include "common/kernel_contract.h"
#include "generators/schedule/lowering.h"

#include <Halide.h>

#include <vector>

namespace texq {

// What a stage does, which is all that a schedule needs to know about it.
enum class Work : std::uint8_t {
    planar,      // arithmetic, with each channel in vectors of its own
    interleaved, // the same arithmetic on every channel, so that channels can share a vector
    rows,        // planar, over (row, sample) with any count of rows
    scalar,      // table lookups, integer division or scattered stores
};

struct Stage {
    Halide::Func func; // over (sample) or (channel, sample)
    Work work;
    Halide::Type lane; // the type that most of the arithmetic is in
    int channels = 1;
};

enum class Extent : std::uint8_t {
    blocks, // a multiple of block_samples
    span,   // the same, up to simple_span_samples, and each stage does all of it in turn
    row,    // at least shortest_fast_row
    any,
};

struct Stages {
    std::vector<Stage> stages; // the output comes last
    Extent extent = Extent::blocks;
    std::vector<Stream> streams = {};
    std::vector<Halide::Expr> special = {}; // conditions that get loops of their own
};

// A sum over (sample, ...), or over (slot, sample) like its kernel's output.
struct SumLoop {
    Halide::Func sum;
    Halide::RDom turn;
};

// A kernel that keeps its sums in registers while it goes through each sample's probes.
struct Blend {
    Stage output;
    std::vector<SumLoop> loops = {}; // each lies inside the one before it
    Halide::Func weights = {};       // if slots share a vector, the planar work that they share
    std::vector<Halide::Expr> special = {}; // conditions that get loops of their own
};

// What a tuning table may choose for a kernel.
struct Knobs {
    int strip = 0;       // samples that pass through all stages together; 0 leaves it to the family
    int registers = 2;   // vectors to a step; with two, narrowing a result fills a whole one
    int unroll = 2;      // samples to a scalar step
    int prefetch = 2048; // bytes ahead in the streams, or 0 for none
};

// Applies the schedule of the target's family.
void schedule(const Stages &pipeline, const Halide::Pipeline &whole, const Halide::Target &target,
              const Knobs &knobs);
void schedule(const Blend &blend, const Halide::Target &target, const Knobs &knobs);
// For a kernel over (row, element) that only moves data, so many elements at a time.
void schedule_copy(Halide::Func output, int step);
// For a kernel that reduces blocks to one block of `lanes`, and those over `lane` to a `whole`.
void schedule_reduction(Halide::Func lanes, Halide::Func whole, const Halide::RVar &lane,
                        Halide::Func output);
// The sizes that an autoscheduler needs in place of a schedule.
void give_estimates(const Stages &pipeline);

// The loop nest that CPU families share: every stage runs over one strip of samples at a time.
struct CpuChoices {
    int strip;                     // samples
    std::vector<int> stage_widths; // samples to a vector, or to an unrolled scalar step
};

CpuChoices choose_portable(const Stages &pipeline, const Halide::Target &target);
CpuChoices choose_simd(const Stages &pipeline, const Halide::Target &target, const Knobs &knobs);

// Promises the layout that the runtime always passes, so that kernels do not read it.
template <typename... Buffers> void declare_dense(Buffers &&...buffers) {
    (buffers.dim(0).set_min(0), ...);
}

// For the outputs of Work::rows.
inline void declare_rows(const Halide::Func &output) {
    output.output_buffers().front().dim(0).set_min(0).dim(1).set_min(0);
    for (Halide::OutputImageParam buffer : output.output_buffers()) {
        buffer.dim(0).set_stride(Halide::Expr()).dim(1).set_stride(1);
    }
}

template <typename... Buffers> void declare_interleaved(int channels, Buffers &...buffers) {
    (buffers.dim(0).set_bounds(0, channels).dim(1).set_min(0).set_stride(channels), ...);
}

} // namespace texq
