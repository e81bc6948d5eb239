// From a line's ideal ends to ends that a block can store.
#include "generators/block/expansion.h"
#include "generators/block/search_generator.h"

namespace texq::search {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Each channel of each end goes to the code below or above, whichever costs least with the other.
class RoundEnds : public SearchGenerator<RoundEnds> {
  public:
    // A bit for each that may have weights.
    GeneratorParam<int> channels{"channels", 15};
    RowsIn ideal{"ideal"};
    Input<Buffer<int32_t, 1>> bits{"bits"}; // for each channel, with any parity
    Input<int32_t> parities{"parities"};
    RowsOut ends{"ends"};

    void generate() {
        const auto is = [&](Parities kind) { return parities == static_cast<int>(kind); };
        const Expr turns = select(is(Parities::separate), 4, is(Parities::shared), 2, 1);
        const Expr mask = select(is(Parities::none), 0, 1);
        Exprs best = fold({u32(0), u32(0), u32(0), u32(0), i32(Expr(no_fit))}, turns,
                          [&](const Exprs &so_far, const Expr &turn) {
                              const Expr both = select(is(Parities::separate), turn,
                                                       is(Parities::ones), 3, 3 * turn);
                              Exprs own = with_parities(both, mask);
                              for (int row = 0; row < 4; ++row) {
                                  own[row] = select(own[4] < so_far[4], own[row], so_far[row]);
                              }
                              own[4] = min(own[4], so_far[4]);
                              return own;
                          });
        best.pop_back();
        declare_dense(bits);
        give(ends, best);
    }

  private:
    // The ends' four words, and their cost.
    Exprs with_parities(const Expr &both, const Expr &mask) {
        Exprs words(4, u32(0));
        Expr total = 0;
        for (int channel = 0; channel < 4; ++channel) {
            if ((channels.value() >> channel & 1) == 0) {
                continue;
            }
            const auto [first, first_off] = choices(0, channel, both & 1, mask);
            const auto [second, second_off] = choices(1, channel, both >> 1, mask);
            const Exprs costs = rows_from(ideal, TEXQ_ROW(Ideal, costs) + 3 * channel, 3);
            Expr least;
            Expr chosen;
            for (int pick = 0; pick < 4; ++pick) {
                const Expr &a = first_off[pick % 2];
                const Expr &b = second_off[pick / 2];
                const Expr cost =
                    a * a * i32(costs[0]) + b * b * i32(costs[2]) + b * (2 * a * i32(costs[1]));
                const Expr pair = halves(first[pick % 2], second[pick / 2]);
                chosen = pick == 0 ? pair : select(cost < least, pair, chosen);
                least = pick == 0 ? cost : min(cost, least);
            }
            total += least;
            words[channel / 2] = words[channel / 2] | (chosen & 0xFFFF) << channel % 2 * 16;
            words[2 + channel / 2] = words[2 + channel / 2] | chosen >> 16 << channel % 2 * 16;
        }
        words.push_back(total);
        return words;
    }

    // The bytes below and above, and how many sixteenths each is from the ideal.
    std::array<Exprs, 2> choices(int end, int channel, const Expr &parity, const Expr &mask) {
        const Expr wanted = signed_half(at(ideal, 2 * end + channel / 2), channel % 2);
        const Expr top = (1 << u32(bits(channel))) - 1;
        const Expr near = wanted * (257 * top) >> 20;
        const Expr below = near - ((near - parity) & mask);
        std::array<Exprs, 2> found;
        for (const Expr &code : {max(below, parity), min(below + 1 + mask, top - mask + parity)}) {
            found[0].push_back(repeated_to_byte(code, bits(channel)));
            found[1].push_back(16 * found[0].back() - wanted);
        }
        return found;
    }
};

// The HalfEnds nearest to the ideal ones that a mode of BC6H can hold. Each subset starts at the
// end that its anchor is nearer to.
class RoundHalfEnds : public SearchGenerator<RoundHalfEnds> {
  public:
    RowsIn texels{"texels"};
    RowsIn subsets{"subsets"};
    RowsIn first_ideal{"first_ideal"};
    RowsIn first_indices{"first_indices"};
    RowsIn second_ideal{"second_ideal"};
    RowsIn second_indices{"second_indices"};
    Input<int32_t> steps{"steps"};
    Input<int32_t> end_bits{"end_bits"};
    Input<Buffer<int32_t, 1>> other_bits{"other_bits"};
    Input<bool> is_signed{"is_signed"};
    RowsOut ends{"ends"};

    void generate() {
        Exprs wanted = oriented(first_ideal, first_indices, 0);
        std::ranges::copy(oriented(second_ideal, second_indices, 1), std::back_inserter(wanted));
        const Expr shift = at(texels, TEXQ_ROW(Texels, shift));
        Exprs rows(rows_in<HalfEnds>, u32(0));
        for (int channel = 0; channel < 3; ++channel) {
            const Expr floor = i32(at(texels, TEXQ_ROW(Texels, floors) + channel));
            const Expr reach =
                select(other_bits(channel) < end_bits, 1 << u32(other_bits(channel) - 1), 1 << 16);
            Expr base;
            for (int end = 0; end < 4; ++end) {
                const int row = 2 * end + channel / 2;
                const Expr nearest = code_for(
                    16 * floor + ((signed_half(wanted[row], channel % 2) + 8) << shift) - 8);
                const Expr code =
                    end == 0 ? base = nearest : clamp(nearest, base - reach, base + reach - 1);
                const Expr magnitude =
                    half_magnitude(unquantised(code, end_bits, is_signed), is_signed);
                const Expr value = (select(code < 0, -magnitude, magnitude) - floor) >> shift;
                for (const auto &[place, number] :
                     {std::pair(row, code), {TEXQ_ROW(HalfEnds, values) + row, value}}) {
                    rows[place] = rows[place] | (u32(number) & 0xFFFF) << channel % 2 * 16;
                }
            }
        }
        declare_dense(other_bits);
        give(ends, rows);
    }

  private:
    Exprs oriented(RowsIn &ideal, RowsIn &indices, int subset) {
        const Expr is_turned = needs_turning(at(subsets, subset), rows_from(indices, 0, 2), steps);
        return kept(turned_if(is_turned, rows_from(ideal, 0, 4)));
    }

    // For a half's bits, in sixteenths.
    Expr code_for(const Expr &sixteenths) {
        const Expr magnitude = min(max(sixteenths, select(is_signed, -sixteenths, 0)), 16 * 0x7BFF);
        const Expr code =
            i32(u32(magnitude * select(is_signed, 2, 4) + 30) / 31 >> u32(16 - end_bits));
        return select(sixteenths < 0, -code, code);
    }
};

} // namespace
} // namespace texq::search

HALIDE_REGISTER_GENERATOR(texq::search::RoundEnds, round_ends)
HALIDE_REGISTER_GENERATOR(texq::search::RoundHalfEnds, round_half_ends)
