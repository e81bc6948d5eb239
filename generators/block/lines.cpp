// Fitting a line of evenly spaced colours to weighted texels.
#include "common/bptc.h"
#include "generators/block/search_generator.h"

namespace texq::search {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Each argument is a colour's two words.
Expr weighted_distance(const Exprs &a, const Exprs &b, const Exprs &weights, int first_pair = 0) {
    Expr sum = 0;
    for (int pair = first_pair; pair < 2; ++pair) {
        const Expr apart = halves_less(a[pair], b[pair]);
        sum += dot_halves(apart, halves_times(apart, weights[pair]));
    }
    return sum;
}

// Two texels that lie far apart.
class SeedEnds : public SearchGenerator<SeedEnds> {
  public:
    RowsIn values{"values"};
    RowsIn weights{"weights"};
    RowsOut ends{"ends"};

    void generate() {
        const Exprs first = farthest_from(rows_from(values, 0, 2));
        const Exprs second = farthest_from(first);
        give(ends, {first[0], first[1], second[0], second[1]});
    }

  private:
    Exprs farthest_from(const Exprs &colour) {
        return fold(
            {colour[0], colour[1], -1}, block_texels, [&](const Exprs &best, const Expr &texel) {
                const Exprs own = rows_from(values, 2 * texel, 2);
                const Exprs weight = rows_from(weights, 2 * texel, 2);
                const Expr distance = select((weight[0] | weight[1]) == 0, -1,
                                             weighted_distance(own, colour, weight));
                return Exprs{select(distance > best[2], own[0], best[0]),
                             select(distance > best[2], own[1], best[1]), max(distance, best[2])};
            });
    }
};

// Gives each texel its nearest step, and keeps these ends if they beat the Line `before`.
class TryEnds : public SearchGenerator<TryEnds> {
  public:
    GeneratorParam<int> steps{"steps", 4};
    GeneratorParam<bool> has_cutoff{"has_cutoff", false};
    GeneratorParam<bool> is_alpha{"is_alpha", false}; // only alpha has weights
    RowsIn values{"values"};
    RowsIn weights{"weights"};
    RowsIn ends{"ends"};
    RowsIn before{"before"};
    // False for ends that the format cannot store, which only give indices.
    Input<bool> can_store{"can_store"};
    Input<int32_t> cutoff{"cutoff"};
    // How far a GPU's steps between the ends may lie from those here.
    Input<int32_t> margin{"margin"};
    RowsOut after{"after"};

    void generate() {
        std::vector<Exprs> palette;
        palette.reserve(steps);
        for (int step = 0; step < steps; ++step) {
            palette.push_back(kept(entry(step)));
        }
        // The indices move down through two words, and the latest goes in at the top.
        const Exprs tried =
            fold({0, u32(0), u32(0)}, block_texels, [&](const Exprs &so_far, const Expr &texel) {
                const Expr key = nearest(palette, texel);
                return Exprs{so_far[0] + (key >> 4), so_far[1] >> 4 | so_far[2] << 28,
                             so_far[2] >> 4 | u32(key) << 28};
            });
        Exprs rows = rows_from(ends, 0, rows_in<Ends>);
        rows.insert(rows.begin(), u32(tried[0]));
        rows.insert(rows.end(), {tried[1], tried[2]});
        const Expr is_better = can_store && tried[0] < i32(at(before, TEXQ_ROW(Line, error)));
        rows = either(is_better, rows, rows_from(before, 0, TEXQ_ROW(Line, latest)));
        rows.insert(rows.end(), {tried[1], tried[2]});
        give(after, rows);
    }

  private:
    // A colour, and then what it adds to the key of a texel that passes the alpha test and of one
    // that fails.
    Exprs entry(int step) {
        const int share = bptc::step_share(step, steps);
        const bool is_end = share % 64 == 0;
        Exprs words;
        for (int pair = 0; pair < 2; ++pair) {
            const Exprs both{at(ends, pair), at(ends, 2 + pair)};
            words.push_back(is_end ? both[share / 64] : in_halves(both, [share](const Exprs &end) {
                const Type type = end[0].type().with_code(Type::Int);
                return end[0] +
                       reinterpret(end[0].type(), rounding_mul_shift_right(
                                                      reinterpret(type, end[1] - end[0]),
                                                      Internal::make_const(type, share << 9), 15));
            }));
        }
        if (has_cutoff) {
            const Expr alpha = signed_half(words[1], 1);
            const Expr doubt = is_end ? 0 : Expr(margin);
            words.push_back(select(alpha >= cutoff + doubt, 0, 16 * crossing_error));
            words.push_back(select(alpha < cutoff - doubt, 0, 16 * crossing_error));
        }
        return words;
    }

    // The error, above four bits of the index.
    Expr nearest(const std::vector<Exprs> &palette, const Expr &texel) {
        const Exprs colour = rows_from(values, 2 * texel, 2);
        const Exprs weight = rows_from(weights, 2 * texel, 2);
        Expr least;
        for (int step = 0; step < steps; ++step) {
            Expr key =
                weighted_distance(colour, palette[step], weight, is_alpha ? 1 : 0) << 4 | step;
            if (has_cutoff) {
                key += select(signed_half(colour[1], 1) >= cutoff, palette[step][2],
                              palette[step][3]) &
                       select(weight[1] >> 16 == 0, 0, -1);
            }
            least = step == 0 ? key : min(least, key);
        }
        return least;
    }
};

// The Ideal for some indices. Its ends lie at `from` and `to`, in 64ths of the way along the line.
class FitEnds : public SearchGenerator<FitEnds> {
  public:
    // A bit for each that may have weights.
    GeneratorParam<int> channels{"channels", 15};
    RowsIn values{"values"};
    RowsIn weights{"weights"};
    RowsIn indices{"indices"};
    Input<int32_t> steps{"steps"};
    Input<int32_t> from{"from"};
    Input<int32_t> to{"to"};
    Input<int32_t> least{"least"};
    Input<int32_t> most{"most"};
    RowsOut ideal{"ideal"};

    void generate() {
        std::array<Exprs, 2> ends;
        Exprs costs;
        for (int pair = 0; pair < 2; ++pair) {
            const Exprs sums = (channels.value() >> 2 * pair & 3) == 0 ? Exprs() : pair_sums(pair);
            for (int half = 0; half < 2; ++half) {
                const auto unsigned_half = [&](const Expr &word) {
                    return i32(word >> 16 * half & 0xFFFF);
                };
                const Exprs solved =
                    (channels.value() >> (2 * pair + half) & 1) == 0
                        ? Exprs(5, 0)
                        : kept(solve(unsigned_half(sums[0]), unsigned_half(sums[1]), sums[2 + half],
                                     sums[4 + half], sums[6 + half]));
                ends[0].push_back(solved[0]);
                ends[1].push_back(solved[1]);
                costs.insert(costs.end(), solved.begin() + 2, solved.end());
            }
        }
        Exprs rows;
        for (const int bits : {0, 4}) {
            for (const Exprs &end : ends) {
                const auto rounded = [&](int channel) {
                    return (end[channel] + (1 << bits) / 2) >> bits;
                };
                rows.insert(rows.end(),
                            {halves(rounded(0), rounded(1)), halves(rounded(2), rounded(3))});
            }
        }
        rows.insert(rows.end(), costs.begin(), costs.end());
        give(ideal, rows);
    }

  private:
    // It is bptc::step_share(), without a division in each lane.
    Expr share_of(const Expr &step) {
        const Expr each = (2 * 16384 + steps - 1) / (2 * max(steps - 1, 1));
        return u32(dot_halves(step, u32(each)) + 128) >> 8;
    }

    // Weighted sums for two channels: of 1 and the share in halves, and then for each channel of
    // the share squared, the value, and the value times the share.
    Exprs pair_sums(int pair) {
        return fold(
            {u32(0), u32(0), 0, 0, 0, 0, 0, 0}, block_texels, [&](Exprs sums, const Expr &texel) {
                const Expr share = share_of(index_at(indices, 0, texel));
                const Expr weight = at(weights, 2 * texel + pair);
                const Expr leaning = halves_times(weight, share | share << 16);
                sums[0] += weight;
                sums[1] += leaning;
                for (int half = 0; half < 2; ++half) {
                    const Expr value = at(values, 2 * texel + pair) & Expr(0xFFFFU << 16 * half);
                    sums[2 + half] += dot_halves(leaning, share << 16 * half);
                    sums[4 + half] += dot_halves(weight, value);
                    sums[6 + half] += dot_halves(leaning, value);
                }
                return sums;
            });
    }

    // Both ends, and the three costs. Binary64 holds these whole numbers exactly, and its quotients
    // are too near the true ones to pass a whole number.
    Exprs solve(const Expr &weight, const Expr &shares, const Expr &squares, const Expr &value,
                const Expr &leaning) {
        const Expr spread = f64(weight) * f64(squares) - f64(shares) * f64(shares);
        const Expr is_flat = spread == 0;
        const Expr start =
            select(is_flat, f64(value), f64(squares) * f64(value) - f64(shares) * f64(leaning));
        const Expr slope = f64(weight) * f64(leaning) - f64(shares) * f64(value);
        const Expr divisor = select(is_flat, f64(max(weight, 1)), spread);
        const auto end_at = [&](const Expr &share) {
            const Expr quotient = ((start + slope * f64(share)) * 32 + divisor) / (divisor * 2);
            // It is made positive so that the cast rounds down.
            return i32(clamp(quotient, f64(16 * least), f64(16 * most)) - f64(16 * least)) +
                   16 * least;
        };
        // A flat channel is put a third of the way along, where two ends can mix it most finely.
        const Expr third = (128 * (steps / 3) + steps - 1) / (2 * max(steps - 1, 1));
        const Expr sum = select(is_flat, weight * third, shares);
        const Expr second = select(is_flat, weight * third * third, squares);
        return {end_at(from), end_at(to), (4096 * weight - 128 * sum + second) >> 8,
                (64 * sum - second) >> 8, second >> 8};
    }
};

} // namespace
} // namespace texq::search

HALIDE_REGISTER_GENERATOR(texq::search::SeedEnds, seed_ends)
HALIDE_REGISTER_GENERATOR(texq::search::TryEnds, try_ends)
HALIDE_REGISTER_GENERATOR(texq::search::FitEnds, fit_ends)
