// The base of the decoders of compressed blocks. Each gives four channels for the 16 texels of each
// block, row by row.
#pragma once

#include "common/block_search.h"
#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"
#include "generators/block/expansion.h"
#include "generators/schedule/blocks.h"

namespace texq {

// `count` is below 32, and the bits past the word's end are zero.
inline Halide::Expr bits_of(const Halide::Expr &word, const Halide::Expr &lowest,
                            const Halide::Expr &count) {
    using namespace Halide::ConciseCasts;
    return i32(u32(word >> u32(lowest)) & ((u32(1) << u32(count)) - 1));
}

inline Halide::Expr sign_extended(const Halide::Expr &number, const Halide::Expr &bits) {
    const Halide::Expr sign = 1 << Halide::cast<std::uint32_t>(bits - 1);
    return ((number & (2 * sign - 1)) ^ sign) - sign;
}

// A table that is compiled into the kernel.
inline Halide::Expr entry_of(const std::vector<int> &entries, const Halide::Expr &index) {
    Halide::Buffer<std::int32_t> table(static_cast<int>(entries.size()));
    std::ranges::copy(entries, table.begin());
    return table(Halide::clamp(index, 0, table.width() - 1));
}

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): other bases stand between
template <typename Kernel> class DecoderGenerator : public KernelGenerator<Kernel> {
  public:
    Halide::GeneratorInput<Halide::Buffer<std::uint64_t, 1>> blocks{"blocks"};
    Halide::GeneratorOutput<Halide::Func> texels{"texels", 3};

  protected:
    const Halide::Var texel{"texel"};
    const Halide::Var block{"block"};

    // Values that a block's texels share.
    Exprs for_block(const Exprs &values) {
        Halide::Func &stage = stages_.emplace_back();
        stage(block) = Halide::Tuple(values);
        return values.size() == 1 ? Exprs{stage(block)} : Halide::Tuple(stage(block)).as_vector();
    }

    // Sixteen of each value, for each `texel`.
    Halide::Func for_lanes(const Exprs &values) {
        Halide::Func &stage = stages_.emplace_back();
        stage(texel, block) = Halide::Tuple(values);
        return stage;
    }

    void give(Halide::Type type, Exprs channels) {
        for (Halide::Expr &value : channels) {
            value = Halide::cast(type, value);
        }
        const Halide::Var channel("channel");
        texels(channel, texel, block) =
            Halide::mux(channel, Halide::Tuple(for_lanes(channels)(texel, block)));
        declare_dense(blocks);
        Halide::OutputImageParam shape = Halide::Func(texels).output_buffer();
        shape.dim(0).set_bounds(0, 4).dim(1).set_bounds(0, 16).set_stride(4);
        shape.dim(2).set_bounds(0, search::batch_blocks).set_stride(64);
        this->add_last_passes();
        schedule_within_blocks(texels, stages_);
    }

  private:
    std::vector<Halide::Func> stages_;
};

} // namespace texq
