// Fast paths for 8- and 16-bit texels, with a sample to a lane. Their sums are exact integers, so
// any order gives the general route's.
#include "generators/math/quad_filters.h"
#include "generators/sample/blend_generator.h"

#include <numeric>

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// A sum of more than 32 bits. `rough` adds up each term's bits from the 16th, so it falls a little
// short, and `wrapped` is the whole sum's low 32 bits, which say how far.
struct LongSum {
    Expr rough;
    Expr wrapped;

    [[nodiscard]] Expr shortfall() const {
        return reinterpret<int32_t>(wrapped - (reinterpret<uint32_t>(rough) << 16));
    }
};

// With `straight`, the texels are 16-bit colour with 8-bit alpha, as sRGB ones are once decoded.
class BlendIntegers : public BlendGenerator<BlendIntegers> {
  public:
    // With `straight`, for texels that are each either opaque or all zeros.
    GeneratorParam<bool> cut_out{"cut_out", false};

    void configure() { texels.set_type(UInt(std::min(32, slots_for(channels) * bits()))); }

    void generate() {
        Exprs words;
        std::vector<Expr> special;
        if (single) {
            words = packed(straight ? one_weighted_probe() : one_probe());
        } else if (straight) {
            words = packed(weighted_means(sum_levels()));
        } else {
            special = {sides * most_probes == 2};
            words =
                select(special[0], Tuple(packed(two_turns())), Tuple(packed(means(sum_levels()))))
                    .as_vector();
        }
        words[0] = hinted(words[0]);
        texels(c, i) = cast(texels.type(), mux(c, words));
        arrange_blend({{texels, Work::planar, UInt(64), static_cast<int>(words.size())},
                       loops_,
                       {},
                       special});
    }

  private:
    [[nodiscard]] int bits() const { return storage_type(type).bits(); }
    // Signed multiplies need half of the range taken off every value.
    [[nodiscard]] int bias() const { return 1 << (bits() - 1); }

    // That, and a half, in the unit of a blend.
    [[nodiscard]] Expr rounding() const { return Expr((2U * bias() + 1) << 15); }

    // One row of taps as they lie, in words.
    Exprs words_of(const Turn &turn, int row) {
        Picks picks(static_cast<std::size_t>(channels) * 4);
        std::iota(picks.begin(), picks.end(), 0);
        return pair_of(turn, row, picks);
    }

    // Each channel of one row of taps, with the left tap in the low half.
    Exprs pairs(const Turn &turn, int row) {
        Exprs found;
        if (bits() == 16) {
            const Exprs words = words_of(turn, row);
            for (int left = 0, right = channels; left < channels; ++left, ++right) {
                found.push_back(
                    pick_halves(words[left / 2], left % 2, words[right / 2], right % 2));
            }
            return found;
        }
        // Two channels to a word, in the low and the high bytes of its halves.
        Picks picks;
        for (int left = 0, right = channels; left < channels; left += 2, right += 2) {
            const bool both = left + 1 < channels;
            picks.insert(picks.end(),
                         {left, both ? left + 1 : zero_byte, right, both ? right + 1 : zero_byte});
        }
        for (const Expr &word : pair_of(turn, row, picks)) {
            if (std::ssize(found) + 1 == channels) {
                found.push_back(word);
            } else {
                found.push_back(word & 0x00FF00FF);
                found.push_back(in_halves({word}, [](const Exprs &v) { return v[0] >> 8; }));
            }
        }
        return found;
    }

    // The same, and then the low and the high halves of each colour times alpha.
    Exprs with_products(Exprs row) const {
        for (int colour = 0; straight && !cut_out && colour < 3; ++colour) {
            const Exprs factors{row[colour], row[3]};
            row.push_back(in_halves(factors, [](const Exprs &v) { return v[0] * v[1]; }));
            row.push_back(
                in_halves(factors, [](const Exprs &v) { return mul_shift_right(v[0], v[1], 16); }));
        }
        return row;
    }

    // Each channel's blend less its bias, times 2^16, or 0 for a sample that is not `live`.
    Exprs blends(const Turn &turn, const Expr &live) {
        const Exprs upper = with_products(pairs(turn, 0));
        const Exprs lower = with_products(pairs(turn, 1));
        const Expr fx = pick_bytes(x(entry(turn)), {0, zero_byte, 0, zero_byte});
        const Expr both = in_halves({fx ^ 0xFFFF, u32(subtexels + 1)},
                                    [](const Exprs &v) { return v[0] + v[1]; });
        const Expr across = select(live, both, 0);
        const auto blend_across = [&](const Expr &pair) {
            return dot_halves(pair ^ Expr(0x80008000U), across);
        };
        Exprs found;
        for (std::size_t channel = 0; channel < upper.size(); ++channel) {
            if (bits() == 8) {
                const Expr fy = pick_bytes(y(entry(turn)), {0, zero_byte, 0, zero_byte});
                found.push_back(blend_across(
                    in_halves({upper[channel], lower[channel], fy}, [](const Exprs &v) {
                        return v[0] * (subtexels - v[2]) + v[1] * v[2];
                    })));
            } else {
                const auto row = [&](const Exprs &taps) {
                    return reinterpret<uint32_t>(blend_across(taps[channel]));
                };
                found.push_back(reinterpret<int32_t>(
                    lerp_times_256(row(upper), row(lower), u32(fraction(y(entry(turn)))))));
            }
        }
        return found;
    }

    // Here and below, each result is in the high half of a uint32.
    Exprs one_probe() {
        Exprs results;
        for (const Expr &blend : blends({}, cast<bool>(1))) {
            results.push_back(reinterpret<uint32_t>(blend) + rounding());
        }
        return results;
    }

    // One probe on each level, or two on one, which needs no loop and no division. A sample that
    // has only one probe there repeats it.
    Exprs two_turns() {
        const Exprs first = blends({0, 0}, cast<bool>(1));
        const Exprs second = blends({2 - sides, sides - 1}, cast<bool>(1));
        const Expr g = u32(select(sides == 1, 128, coarser_share(details(i), levels)));
        Exprs results;
        for (std::size_t channel = 0; channel < first.size(); ++channel) {
            const auto blend = [&](int from_bit, int mask) {
                const auto part = [&](const Expr &whole) {
                    return reinterpret<uint32_t>((whole >> from_bit) & mask);
                };
                return lerp_times_256(part(second[channel]), part(first[channel]), g);
            };
            // The bias is still off, and the sum of 16-bit texels has 40 bits.
            const Expr sum = bits() == 8
                                 ? reinterpret<uint32_t>(reinterpret<int32_t>(blend(0, -1)) >> 8)
                                 : blend(8, -1) + (blend(0, 0xFF) >> 8);
            results.push_back(sum + rounding());
        }
        return results;
    }

    Exprs one_weighted_probe() {
        std::vector<Quad> taps(channels);
        for (const int row : {0, 1}) {
            const Exprs words = words_of({}, row);
            for (int half = 0; half < 2 * channels; ++half) {
                const Expr &word = words[half / 2];
                taps[half % channels][2 * row + half / channels] =
                    i32(half % 2 == 0 ? word & 0xFFFF : word >> 16);
            }
        }
        Exprs results = filter_straight(taps, fraction(x(i)), fraction(y(i)));
        for (Expr &result : results) {
            result = u32(result) << 16;
        }
        return results;
    }

    // Each level's share is applied once, to the sum of its probes.
    std::vector<LongSum> sum_levels() {
        const Var side("side");
        const RDom probe(0, most_probes);
        const Exprs terms = blends({probe, side}, probe < probes());
        // A level's sum of bytes fits 32 bits, so its rough sum can wait.
        const bool fits = bits() == 8;
        const int count = static_cast<int>(terms.size());
        Func level("level");
        level(i, side) = Tuple(Exprs(fits ? std::max(count, 2) : 2 * count, u32(0)));
        Exprs added = Tuple(level(i, side)).as_vector();
        for (int which = 0; which < count; ++which) {
            added[which] += reinterpret<uint32_t>(terms[which]);
            if (!fits) {
                added[count + which] += reinterpret<uint32_t>(terms[which] >> 16);
            }
        }
        level(i, side) = Tuple(added);

        const RDom each(0, sides);
        Func total("total");
        total(i) = Tuple(Exprs(2 * count, u32(0)));
        added = Tuple(total(i)).as_vector();
        for (int which = 0; which < count; ++which) {
            const Expr wrapped = level(i, each)[which];
            const Expr rough = fits ? reinterpret<uint32_t>(reinterpret<int32_t>(wrapped) >> 16)
                                    : level(i, each)[count + which];
            added[which] += wrapped * u32(share(each));
            added[count + which] += rough * u32(share(each));
        }
        total(i) = Tuple(added);
        loops_ = {{total, each}, {level, probe}};

        std::vector<LongSum> sums;
        sums.reserve(count);
        for (int which = 0; which < count; ++which) {
            sums.push_back(
                {reinterpret<int32_t>(total(i)[count + which]) + probes() * (bias() << 8),
                 total(i)[which] + u32(probes()) * Expr(static_cast<uint32_t>(bias()) << 24)});
        }
        return sums;
    }

    Exprs means(const std::vector<LongSum> &sums) {
        Exprs results;
        for (const LongSum &sum : sums) {
            const Expr rounded = (sum.rough + (sum.shortfall() >> 16) + (probes() << 7)) >> 8;
            // The quotient is at least 1/32 from a whole number, however it rounds.
            results.push_back(u32(i32((f32(rounded) + 0.5F) * (1.0F / f32(probes()))) & 0xFFFF)
                              << 16);
        }
        return results;
    }

    // The divisions are the general route's, since they decide which way a tie goes.
    Exprs weighted_means(const std::vector<LongSum> &sums) {
        const auto whole = [&](int which) {
            return f64(sums[which].rough) * 65536 + f64(sums[which].shortfall());
        };
        const Expr alpha = per_probe(whole(3), probes());
        Exprs results;
        for (int channel = 0; channel < channels; ++channel) {
            Expr value = alpha * Expr(1 / total_weight);
            if (channel < 3) {
                const Expr weighted = cut_out
                                          ? whole(channel) * 255
                                          : whole(4 + 2 * channel) + whole(5 + 2 * channel) * 65536;
                value = per_probe(select(alpha > 0, weighted, whole(channel)), probes()) /
                        select(alpha > 0, alpha, Expr(total_weight));
            }
            results.push_back(u32(i32(value + Expr(0.5)) & 0xFFFF) << 16);
        }
        return results;
    }

    Exprs packed(Exprs results) const {
        if (channels == 1) {
            return {results[0] >> 16};
        }
        if (bits() == 16) {
            return {pick_halves(results[0], 1, results[1], 1),
                    channels == 3 ? results[2] >> 16 : pick_halves(results[2], 1, results[3], 1)};
        }
        if (channels == 2) {
            return {(results[0] >> 16) | ((results[1] >> 16) << 8)};
        }
        const Expr even = pick_halves(results[0], 1, results[2], 1);
        const Expr odd =
            channels == 3 ? results[1] >> 16 : pick_halves(results[1], 1, results[3], 1);
        return {even | (odd << 8)};
    }

    std::vector<SumLoop> loops_;
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BlendIntegers, blend_integers)
