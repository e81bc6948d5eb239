// How a generator hands its pipeline to a schedule. Schedules change speed, never bytes.
#pragma once

#include <Halide.h>

#include <vector>

namespace texq {

// What a stage does, which is all that a schedule needs to know about it.
enum class Work : std::uint8_t {
    planar,      // arithmetic, with each channel in vectors of its own
    interleaved, // the same arithmetic on every channel, so that channels can share a vector
    gather,      // the same, but each sample is loaded from a place of its own
    relabel,     // the same bits under another type, which should stay in registers
    scalar,      // table lookups, integer division or scattered stores
};

inline bool one_by_one(Work work) {
    return work == Work::gather || work == Work::scalar;
}

struct Stage {
    Halide::Func func; // over (sample) or (channel, sample)
    Work work;
    Halide::Type lane; // the type that most of the arithmetic is in
    int channels = 1;
};

enum class Extent : std::uint8_t {
    blocks, // a multiple of block_samples
    row,    // at least narrowest_override_row
    any,
};

struct Stages {
    std::vector<Stage> stages; // the output comes last
    Extent extent = Extent::blocks;
    std::vector<Halide::ImageParam> streams = {}; // inputs that the next call goes on reading
};

// Applies the schedule of the target's family.
void schedule(const Stages &pipeline, const Halide::Target &target);

void schedule_portable(const Stages &pipeline, const Halide::Target &target);
void schedule_simd(const Stages &pipeline, const Halide::Target &target);
void schedule_gpu(const Stages &pipeline);

// The loop nest that CPU families share: every stage runs over one strip of samples at a time.
struct CpuChoices {
    int strip;                     // samples
    std::vector<int> stage_widths; // samples to a vector, or to an unrolled scalar step
};
void schedule_strips(const Stages &pipeline, const CpuChoices &choices);

// Promises the layout that the runtime always passes, so that kernels do not read it.
template <typename... Buffers> void declare_dense(Buffers &&...buffers) {
    (buffers.dim(0).set_min(0), ...);
}

template <typename... Buffers> void declare_interleaved(int channels, Buffers &...buffers) {
    (buffers.dim(0).set_bounds(0, channels).dim(1).set_min(0).set_stride(channels), ...);
}

// For a kernel of one stage over (sample), with any number of outputs, and a loop of its own for
// each of the `special` cases.
inline void schedule_tuple(Halide::Func output, const Halide::Target &target,
                           Halide::Type lane = Halide::Int(32),
                           const std::vector<Halide::Expr> &special = {},
                           const std::vector<Halide::ImageParam> &streams = {}) {
    declare_dense(output.output_buffers().front());
    schedule({{{output, Work::planar, lane}}, Extent::blocks, streams}, target);
    for (const Halide::Expr &condition : special) {
        output.specialize(condition);
    }
}

} // namespace texq
