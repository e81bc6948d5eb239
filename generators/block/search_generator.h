// The base of the block coder's generators. Each works on a batch of blocks, one to a lane, and its
// arrays are the structs of common/block_search.h.
#pragma once

#include "common/block_search.h"
#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"
#include "generators/schedule/blocks.h"

namespace texq::search {

using Halide::ConciseCasts::u32;

inline Halide::Expr signed_half(const Halide::Expr &word, int half) {
    return Halide::reinterpret<std::int32_t>(half == 0 ? word << 16 : word) >> 16;
}

inline Halide::Expr halves(const Halide::Expr &low, const Halide::Expr &high) {
    return (u32(low) & 0xFFFF) | u32(high) << 16;
}

inline Halide::Expr halves_less(const Halide::Expr &a, const Halide::Expr &b) {
    return in_halves({a, b}, [](const Exprs &both) { return both[0] - both[1]; });
}

inline Halide::Expr halves_times(const Halide::Expr &a, const Halide::Expr &b) {
    return in_halves({a, b}, [](const Exprs &both) { return both[0] * both[1]; });
}

inline Halide::Expr has_bit(const Halide::Expr &word, const Halide::Expr &bit) {
    return (word >> u32(bit) & 1) != 0;
}

inline Halide::Expr anchor_of(const Halide::Expr &subset) {
    return subset >> 16 & 15;
}

// Whether a subset's anchor has an index in the upper half, which BC6H and BC7 cannot store.
inline Halide::Expr needs_turning(const Halide::Expr &subset, const Exprs &indices,
                                  const Halide::Expr &steps) {
    const Halide::Expr anchor = anchor_of(subset);
    const Halide::Expr word = Halide::select(anchor < 8, indices[0], indices[1]);
    return Halide::cast<std::int32_t>(word >> (anchor & 7) * 4 & 15) >= steps / 2;
}

inline Exprs either(const Halide::Expr &condition, Exprs rows, const Exprs &otherwise) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row] = Halide::select(condition, rows[row], otherwise[row]);
    }
    return rows;
}

inline Exprs turned_if(const Halide::Expr &condition, const Exprs &ends) {
    return either(condition, {ends[2], ends[3], ends[0], ends[1]}, ends);
}

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): other bases stand between
template <typename Kernel> class SearchGenerator : public KernelGenerator<Kernel> {
  protected:
    using RowsIn = Halide::GeneratorInput<Halide::Buffer<std::uint32_t, 2>>;
    using RowsOut = Halide::GeneratorOutput<Halide::Buffer<std::uint32_t, 2>>;

    const Halide::Var block{"block"};

    [[nodiscard]] Halide::Expr at(RowsIn &rows, const Halide::Expr &row) const {
        rows.dim(0).set_min(0).dim(1).set_min(0).set_stride(batch_blocks);
        return rows(block, row);
    }

    [[nodiscard]] Exprs rows_from(RowsIn &rows, const Halide::Expr &first, int count) const {
        Exprs found;
        for (int row = 0; row < count; ++row) {
            found.push_back(at(rows, first + row));
        }
        return found;
    }

    // One texel's four bits of an Indices.
    [[nodiscard]] Halide::Expr index_at(RowsIn &rows, int first, const Halide::Expr &texel) const {
        return at(rows, first + texel / 8) >> u32(texel % 8 * 4) & 15;
    }

    // Values that are worked out once.
    Exprs kept(const Exprs &values) {
        Halide::Func stage;
        stage(block) = Halide::Tuple(values);
        return add_stage(stage);
    }

    // Replaces the values with next(values, turn), `turns` times. A value that others read must
    // come after them.
    Exprs fold(const Exprs &start, const Halide::Expr &turns,
               const std::function<Exprs(const Exprs &, const Halide::Expr &)> &next) {
        Halide::Func stage;
        stage(block) = Halide::Tuple(start);
        const Halide::RDom turn(0, turns);
        stage(block) = Halide::Tuple(next(values_of(stage), turn));
        return add_stage(stage);
    }

    // A stage over (block, ...), whose other variables have small bounds.
    void add_table(const Halide::Func &table) { stages_.push_back(table); }

    void give(RowsOut &output, Exprs rows) {
        std::ranges::transform(rows, rows.begin(), u32);
        const Halide::Var row("row");
        const Exprs results = kept(rows);
        output(block, row) = results.size() == 1 ? results[0] : Halide::mux(row, results);
        finish(output, static_cast<int>(rows.size()), true);
    }

    // For an output that is already defined over (block, row).
    void finish(RowsOut &output, int rows, bool is_unrolled = false) {
        output.dim(0)
            .set_bounds(0, batch_blocks)
            .dim(1)
            .set_bounds(0, rows)
            .set_stride(batch_blocks);
        this->add_last_passes();
        schedule_across_blocks(output, is_unrolled, stages_, this->get_target());
    }

  private:
    [[nodiscard]] Exprs values_of(const Halide::Func &stage) const {
        return stage.outputs() == 1 ? Exprs{stage(block)} : Halide::Tuple(stage(block)).as_vector();
    }

    Exprs add_stage(const Halide::Func &stage) {
        stages_.push_back(stage);
        return values_of(stage);
    }

    std::vector<Halide::Func> stages_;
};

} // namespace texq::search
