// The base of every generator: it takes a tuning table's choices as parameters.
#pragma once

#include "generators/math/texel.h"
#include "generators/schedule/schedule.h"
#include "generators/schedule/vectorwise.h"

namespace texq {

// The format that a fast path is compiled for.
struct FormatParams {
    Halide::GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    Halide::GeneratorParam<int> channels{"channels", 4};
    Halide::GeneratorParam<bool> srgb{"srgb", false};
    Halide::GeneratorParam<bool> straight{"straight", false};
};

// Where a sample is in an array of spans.
inline Halide::Expr in_span(int span, const Halide::Expr &sample) {
    return span * span_samples + sample;
}

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): other bases stand between
template <typename Kernel> class KernelGenerator : public Halide::Generator<Kernel> {
  public:
    // As Knobs describes them.
    Halide::GeneratorParam<int> strip{"strip", Knobs().strip, 0, shortest_fast_row};
    Halide::GeneratorParam<int> registers{"registers", Knobs().registers, 1, 8};
    Halide::GeneratorParam<int> unroll{"unroll", Knobs().unroll, 1, 16};
    Halide::GeneratorParam<int> prefetch{"prefetch", Knobs().prefetch, 0, 1 << 16};

  protected:
    void add_last_passes() {
        expand_vectorwise(this->get_pipeline());
        if (this->get_target().arch == Halide::Target::X86) {
            keep_int32_plain(this->get_pipeline());
        }
    }

    void arrange(const Stages &described) {
        add_last_passes();
        if (this->using_autoscheduler()) {
            give_estimates(described);
        } else {
            schedule(described, this->get_pipeline(), this->get_target(),
                     {strip, registers, unroll, prefetch});
        }
    }

    void arrange(const Blend &blend) {
        add_last_passes();
        if (this->using_autoscheduler()) {
            give_estimates({{blend.output}});
        } else {
            schedule(blend, this->get_target(), {strip, registers, unroll, prefetch});
        }
    }

    // For a kernel of one stage over (row, sample), with any number of outputs.
    void arrange_rows(const Halide::Func &output, const std::vector<Halide::Expr> &special = {}) {
        declare_rows(output);
        arrange({{{output, Work::rows, Halide::Int(32)}}, Extent::blocks, {}, special});
    }

    // For a kernel of one stage over (sample), with any number of outputs.
    void arrange_tuple(Halide::Func output, Halide::Type lane = Halide::Int(32),
                       const std::vector<Halide::Expr> &special = {},
                       const std::vector<Stream> &streams = {}) {
        declare_dense(output.output_buffers().front());
        arrange({{{output, Work::planar, lane}}, Extent::blocks, streams, special});
    }
};

} // namespace texq
