// Steps that Halide's schedules cannot express, as a last pass over the lowered code.
#pragma once

#include <Halide.h>

#include <vector>

namespace texq {

// An input or output that a kernel goes through from front to back.
struct Stream {
    std::string buffer;
    int bytes_per_sample;
};

// Has each turn of the loop over strips ask the cache for the streams' bytes that lie `ahead`.
struct StreamPrefetch {
    std::vector<Stream> streams;
    int strip; // samples
    int ahead; // bytes
};

void prefetch_streams(Halide::Pipeline pipeline, const StreamPrefetch &prefetch);

// For x86, where plain sums and shifts are shorter than the patterns that Halide finds in them.
void keep_int32_plain(Halide::Pipeline pipeline);

// Ends a loop where its condition `turn < count` first fails. Halide would skip only the update,
// and not the stages that each turn computes for it.
void end_at_condition(Halide::Pipeline pipeline, const Halide::RVar &turn);

// Halide lets CUDA fuse a product into a sum even under strict_float. This names the instruction
// that is never fused.
void round_every_product(Halide::Pipeline pipeline);

// OpenCL guarantees only 128 arguments, and Halide makes one of each value that it hoists out of a
// launch.
void pass_integers_in_pairs(Halide::Pipeline pipeline);

// Gives `value`, after asking the cache for a byte past a uint64 address. It cannot fault.
Halide::Expr with_prefetch(const Halide::Expr &base, const Halide::Expr &byte,
                           const Halide::Expr &value);

} // namespace texq
