// From fitted lines to a block's bits.
#include "generators/block/search_generator.h"

namespace texq::search {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

constexpr int line_indices = TEXQ_ROW(Line, indices);

// The StoredLine for BC6H or BC7, whose anchor needs an index in the lower half. `codes` are the
// ends as they are stored.
class StoreBptcLine : public SearchGenerator<StoreBptcLine> {
  public:
    RowsIn line{"line"};
    RowsIn codes{"codes"};
    RowsIn subset{"subset"};
    Input<int32_t> steps{"steps"};
    RowsOut stored{"stored"};

    void generate() {
        const Expr is_turned =
            needs_turning(at(subset, 0), rows_from(line, line_indices, 2), steps);
        Exprs rows = turned_if(is_turned, rows_from(codes, 0, 4));
        for (int half = 0; half < 2; ++half) {
            // Each member's bit moves to the foot of its index.
            Expr members = at(subset, 0) >> 8 * half & 255;
            members = (members | members << 12) & 0x000F000F;
            members = (members | members << 6) & 0x03030303;
            members = (members | members << 3) & 0x11111111;
            rows.push_back(at(line, line_indices + half) ^
                           select(is_turned, members * u32(steps - 1), 0));
        }
        rows.insert(rows.end(),
                    {u32(1) << anchor_of(at(subset, 0)), at(line, TEXQ_ROW(Line, error))});
        give(stored, rows);
    }
};

// The same for BC1 and BC4, where the order of the ends tells how many steps there are. With 3 or
// 6, the codes after the steps are for the texels that are not `on_line`.
class StoreS3tcLine : public SearchGenerator<StoreS3tcLine> {
  public:
    RowsIn line{"line"};
    RowsIn on_line{"on_line"};
    Input<int32_t> steps{"steps"};
    RowsOut stored{"stored"};

    void generate() {
        const Exprs ends = rows_from(line, TEXQ_ROW(Line, ends), 4);
        const auto rank = [&](int first) {
            return select(steps > 4, ends[first + 1] >> 16,
                          pick_words({ends[first], ends[first + 1]}, {4, 2, 0, 0})[0]);
        };
        const Expr has_extras = steps % 3 == 0;
        const Exprs order =
            kept({select(has_extras, rank(0) > rank(2), rank(0) < rank(2)), rank(0) == rank(2)});
        const Expr last = u32(steps - 1);
        const Exprs indices =
            fold({u32(0), u32(0)}, block_texels, [&](const Exprs &so_far, const Expr &texel) {
                const Expr found = index_at(line, line_indices, texel);
                const Expr step = select(order[0], last - found, found);
                const Expr code =
                    select(has_extras && !has_bit(at(on_line, 0), texel),
                           u32(steps) + (at(on_line, 0) >> u32(16 + texel) & 1),
                           step == 0 || order[1], u32(0), step == last, u32(1), step + 1);
                return Exprs{so_far[0] >> 4 | so_far[1] << 28, so_far[1] >> 4 | code << 28};
            });
        Exprs rows = turned_if(order[0], ends);
        rows.insert(rows.end(), {indices[0], indices[1], 0, at(line, TEXQ_ROW(Line, error))});
        give(stored, rows);
    }
};

// Two StoredLines, with every end but the first as a difference from it. A line whose differences
// do not fit has an error that nothing can lose to.
class StoreDifferences : public SearchGenerator<StoreDifferences> {
  public:
    RowsIn lines{"lines"};
    Input<Buffer<int32_t, 1>> bits{"bits"};
    RowsOut stored{"stored"};

    void generate() {
        Exprs rows = rows_from(lines, 0, 2 * rows_in<StoredLine>);
        for (int end = 1; end < 4; ++end) {
            const int line = end / 2 * rows_in<StoredLine>;
            const int first = line + end % 2 * 2;
            for (int pair = 0; pair < 2; ++pair) {
                rows[first + pair] = halves_less(rows[first + pair], rows[pair]);
            }
            for (int channel = 0; channel < 3; ++channel) {
                const Expr apart = signed_half(rows[first + channel / 2], channel % 2);
                const Expr reach = 1 << u32(bits(channel) - 1);
                Expr &error = rows[line + TEXQ_ROW(StoredLine, error)];
                error = select(apart < -reach || apart >= reach, Expr(no_fit), error);
            }
        }
        declare_dense(bits);
        give(stored, rows);
    }
};

// The indices of `count` StoredLines, as one number of 64 bits.
class JoinIndices : public SearchGenerator<JoinIndices> {
  public:
    RowsIn lines{"lines"};
    Input<int32_t> count{"count"};
    Input<uint32_t> bits{"bits"};
    RowsOut stream{"stream"};

    void generate() {
        const Exprs all = fold({u32(0), u32(0), u32(0)}, count, [&](Exprs rows, const Expr &line) {
            for (int row = 0; row < 3; ++row) {
                rows[row] = rows[row] | at(lines, line * rows_in<StoredLine> +
                                                      TEXQ_ROW(StoredLine, indices) + row);
            }
            return rows;
        });
        const Exprs joined =
            fold({u32(0), u32(0)}, block_texels, [&](const Exprs &so_far, const Expr &turn) {
                const Expr texel = u32(block_texels - 1 - turn);
                const Expr own = bits - (all[2] >> texel & 1);
                const Expr index = select(texel < 8, all[0], all[1]) >> texel % 8 * 4 & 15;
                return Exprs{so_far[0] << own | so_far[1] >> (32 - own), so_far[1] << own | index};
            });
        give(stream, {joined[1], joined[0]});
    }
};

// Copies BitRuns of the Fields after `header`, and keeps that block if it beats the Coded `before`.
class KeepBlock : public SearchGenerator<KeepBlock> {
  public:
    RowsIn fields{"fields"};
    Input<int32_t> lines{"lines"};
    Input<uint32_t> header{"header"};
    Input<Buffer<int32_t, 1>> runs{"runs"};
    Input<int32_t> run_count{"run_count"};
    RowsIn is_opaque{"is_opaque"};
    Input<uint32_t> wanted{"wanted"};
    RowsIn before{"before"};
    RowsOut after{"after"};

    void generate() {
        Exprs rows =
            fold({header, u32(0), u32(0), u32(0)}, run_count, [&](Exprs words, const Expr &run) {
                const Expr row = clamp(runs(4 * run), 0, rows_in<Fields> - 1);
                const Expr place = u32(runs(4 * run + 3));
                const Expr mask = Expr(~0U) >> u32(32 - runs(4 * run + 2));
                const Expr bits = (at(fields, row) >> u32(runs(4 * run + 1)) & mask) << place % 32;
                for (int word = 0; word < 4; ++word) {
                    words[word] = words[word] | (bits & select(place / 32 == word, Expr(~0U), 0));
                }
                return words;
            });
        rows.push_back(fold({u32(0)}, lines, [&](const Exprs &sum, const Expr &line) {
            return Exprs{sum[0] +
                         at(fields, line * rows_in<StoredLine> + TEXQ_ROW(StoredLine, error))};
        })[0]);
        const Expr is_better =
            (wanted == static_cast<int>(Wanted::all) || wanted == at(is_opaque, 0)) &&
            rows.back() < at(before, TEXQ_ROW(Coded, error));
        declare_dense(runs);
        give(after, either(is_better, rows, rows_from(before, 0, rows_in<Coded>)));
    }
};

} // namespace
} // namespace texq::search

HALIDE_REGISTER_GENERATOR(texq::search::StoreBptcLine, store_bptc_line)
HALIDE_REGISTER_GENERATOR(texq::search::StoreS3tcLine, store_s3tc_line)
HALIDE_REGISTER_GENERATOR(texq::search::StoreDifferences, store_differences)
HALIDE_REGISTER_GENERATOR(texq::search::JoinIndices, join_indices)
HALIDE_REGISTER_GENERATOR(texq::search::KeepBlock, keep_block)
