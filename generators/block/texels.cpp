// A batch's values and weights, and the partitions that suit them.
#include "common/bptc.h"
#include "generators/block/search_generator.h"

namespace texq::search {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

constexpr int full_weight = 16;

// `given` has an RGBA8 word for each texel, and `present` a bit for each that is in the image.
class ByteTexels : public SearchGenerator<ByteTexels> {
  public:
    RowsIn given{"given"};
    RowsIn present{"present"};
    // A channel that is coded alone, and so takes alpha's place; or -1.
    Input<int32_t> lone{"lone"};
    Input<int32_t> blue_weight{"blue_weight"};
    // Below this alpha, colour counts as far as it shows.
    Input<int32_t> shown_from{"shown_from"};
    // Of an alpha of 0 or 255.
    Input<int32_t> firm_weight{"firm_weight"};
    // BC1's texels are clear below it.
    Input<int32_t> clear_below{"clear_below"};
    RowsOut texels{"texels"};

    void generate() {
        Exprs values;
        Exprs weights;
        Expr on_line = u32(0);
        Expr is_opaque = Internal::const_true();
        for (int texel = 0; texel < block_texels; ++texel) {
            const Expr word = at(given, texel);
            const Expr rgba = select(lone < 0, word, word >> u32(8 * max(lone, 0)) << 24);
            const Expr alpha = i32(rgba >> 24);
            const Expr is_extreme = alpha == 0 || alpha == 255;
            const Expr colour = select(alpha < shown_from, 1 + (alpha >> 4), full_weight);
            const Expr is_present = has_bit(at(present, 0), texel);
            values.push_back(pick_bytes(rgba, {0, zero_byte, 1, zero_byte}));
            values.push_back(pick_bytes(rgba, {2, zero_byte, 3, zero_byte}));
            weights.push_back(select(is_present, halves(colour, colour), 0));
            weights.push_back(select(
                is_present,
                halves(min(colour, blue_weight), select(is_extreme, firm_weight, full_weight)), 0));
            const Expr is_off = (lone >= 0 && is_extreme) || alpha < clear_below;
            on_line = on_line | select(is_off, u32(0), u32(1 << texel)) |
                      select(alpha == 255, u32(1) << (16 + texel), u32(0));
            is_opaque = is_opaque && select(lone < 0 && clear_below == 0, alpha == 255, !is_off);
        }
        values.insert(values.end(), weights.begin(), weights.end());
        values.insert(values.end(), {on_line, is_opaque});
        give(texels, values);
    }
};

// `given` is Colours of half floats. Their bits are near enough to their logarithms.
class HalfTexels : public SearchGenerator<HalfTexels> {
  public:
    RowsIn given{"given"};
    RowsIn present{"present"};
    Input<bool> is_signed{"is_signed"};
    RowsOut texels{"texels"};

    void generate() {
        const Var texel("texel");
        Func numbers("numbers");
        const Exprs words = rows_from(given, 2 * texel, 2);
        numbers(block, texel) = {ordered(words[0]), ordered(words[0] >> 16), ordered(words[1])};
        add_table(numbers);
        const Expr far = 1 << 16;
        const Exprs range = fold({far, far, far, -far, -far, -far}, block_texels,
                                 [&](Exprs ends, const Expr &turn) {
                                     for (int channel = 0; channel < 3; ++channel) {
                                         const Expr number = numbers(block, turn)[channel];
                                         ends[channel] = min(ends[channel], number);
                                         ends[3 + channel] = max(ends[3 + channel], number);
                                     }
                                     return ends;
                                 });
        const Expr widest = max(range[3] - range[0], range[4] - range[1], range[5] - range[2]);
        const Expr shift = kept({23 - count_leading_zeros(u32(widest) | 511)})[0];
        Exprs values;
        Exprs weights;
        for (int each = 0; each < block_texels; ++each) {
            const auto value = [&](int channel) {
                return u32(numbers(block, each)[channel] - range[channel]) >> shift;
            };
            const Expr weight = at(present, 0) >> each & 1;
            values.insert(values.end(), {halves(value(0), value(1)), value(2)});
            weights.insert(weights.end(), {halves(weight, weight), weight});
        }
        values.insert(values.end(), weights.begin(), weights.end());
        values.insert(values.end(), {bptc::whole_block, 1, range[0], range[1], range[2], shift});
        give(texels, values);
    }

  private:
    Expr ordered(const Expr &bits) {
        const Expr magnitude = i32(bits & 0x7FFF);
        const Expr finite = select(magnitude > 0x7C00, 0, min(magnitude, 0x7BFF));
        return select((bits & 0x8000) == 0, finite, select(is_signed, -finite, 0));
    }
};

// A key for each partition of `table`, a bptc::SubsetTable. The lower it is, the nearer its subsets
// lie to lines.
class ScorePartitions : public SearchGenerator<ScorePartitions> {
  public:
    GeneratorParam<int> channels{"channels", 3};
    RowsIn values{"values"};
    Input<Buffer<int32_t, 1>> table{"table"};
    Input<int32_t> subsets{"subsets"};
    RowsOut keys{"keys"};

    void generate() {
        const Func in_rows = row_moments();
        const Var partition("partition");
        const RDom subset(0, subsets);
        const Expr members = table(3 * partition + subset) & bptc::whole_block;
        Exprs sums(in_rows.outputs(), 0);
        for (int moment = 0; moment < in_rows.outputs(); ++moment) {
            for (int row = 0; row < 4; ++row) {
                const Expr choice = unsafe_promise_clamped(members >> 4 * row & 15, 0, 15);
                sums[moment] += in_rows(block, choice, row)[moment];
            }
        }
        Func score("score");
        score(block, partition) = 0;
        score(block, partition) += spread(sums, popcount(members));
        add_table(score);
        keys(block, partition) = u32(score(block, partition) * bptc::partition_count + partition);
        declare_dense(table);
        finish(keys, bptc::partition_count);
    }

  private:
    // The sums of the channels and of their products, over each choice of a row's texels.
    Func row_moments() {
        const Var texel("texel");
        Exprs own;
        for (int channel = 0; channel < channels; ++channel) {
            own.push_back(signed_half(at(values, 2 * texel + channel / 2), channel % 2));
        }
        for (int first = 0; first < channels; ++first) {
            for (int second = first; second < channels; ++second) {
                own.push_back(own[first] * own[second]);
            }
        }
        Func moments("moments");
        moments(block, texel) = Tuple(own);
        add_table(moments);
        const Var choice("choice");
        const Var row("row");
        Exprs sums(own.size(), 0);
        for (int moment = 0; moment < std::ssize(own); ++moment) {
            for (int column = 0; column < 4; ++column) {
                sums[moment] += select((choice >> column & 1) != 0,
                                       moments(block, 4 * row + column)[moment], 0);
            }
        }
        Func in_rows("in_rows");
        in_rows(block, choice, row) = Tuple(sums);
        in_rows.bound(choice, 0, 16).unroll(choice);
        add_table(in_rows);
        return in_rows;
    }

    // The covariance's second invariant over its trace is nearly what lies off the main axis. A
    // share of the trace stands for what the steps along it lose.
    Expr spread(const Exprs &sums, const Expr &count) {
        Expr invariant = f64(0);
        Expr trace = 0;
        for (int first = 0, product = channels; first < channels; ++first) {
            for (int second = first; second < channels; ++second) {
                const Expr covariance = count * sums[product++] - sums[first] * sums[second];
                if (first == second) {
                    invariant += f64(covariance) * f64(trace);
                    trace += covariance;
                } else {
                    invariant -= f64(covariance) * f64(covariance);
                }
            }
        }
        return i32((invariant + f64(trace) * f64(trace >> 6)) * 4 /
                   (f64(max(trace, 1)) * f64(count)));
    }
};

// Of the first `count` partitions, the one with the least key, or else the next after `before`.
class NextPartition : public SearchGenerator<NextPartition> {
  public:
    RowsIn keys{"keys"};
    Input<int32_t> count{"count"};
    Input<Buffer<int32_t, 1>> table{"table"};
    RowsIn before{"before"};
    Input<bool> is_first{"is_first"};
    RowsOut partition{"partition"};

    void generate() {
        const Expr after = select(is_first, -1, i32(at(before, 0)));
        const Expr key =
            fold({i32(Expr(no_fit))}, count, [&](const Exprs &least, const Expr &turn) {
                const Expr own = i32(at(keys, turn));
                return Exprs{select(own > after, min(own, least[0]), least[0])};
            })[0];
        const Expr first = 3 * (key & (bptc::partition_count - 1));
        declare_dense(table);
        give(partition, {key, table(first), table(first + 1), table(first + 2)});
    }
};

// Clears the weights outside a subset, and of the channels that have no bit in `channels`.
class WeighSubset : public SearchGenerator<WeighSubset> {
  public:
    RowsIn weights{"weights"};
    RowsIn subset{"subset"};
    Input<int32_t> channels{"channels"};
    RowsOut chosen{"chosen"};

    void generate() {
        const Var row("row");
        const Expr pair = channels >> row % 2 * 2;
        chosen(block, row) = select(has_bit(at(subset, 0), row / 2),
                                    at(weights, row) & halves(-(pair & 1), -(pair >> 1 & 1)), 0);
        finish(chosen, rows_in<Colours>, true);
    }
};

} // namespace
} // namespace texq::search

HALIDE_REGISTER_GENERATOR(texq::search::ByteTexels, byte_texels)
HALIDE_REGISTER_GENERATOR(texq::search::HalfTexels, half_texels)
HALIDE_REGISTER_GENERATOR(texq::search::ScorePartitions, score_partitions)
HALIDE_REGISTER_GENERATOR(texq::search::NextPartition, next_partition)
HALIDE_REGISTER_GENERATOR(texq::search::WeighSubset, weigh_subset)
