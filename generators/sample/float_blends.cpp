// Fast paths for half and float texels, whose sums keep the general route's order and roundings.
//
// They multiply taps that have no weight by 0, where the general route leaves them out. That is
// wrong only if such a tap is not finite, which makes the result NaN, or if the result should be
// -0, which needs a first tap of -0. They give NaN for that too, and the runtime redoes any such
// span.
#include "generators/sample/blend_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

class BlendFloats : public BlendGenerator<BlendFloats> {
  public:
    void configure() { texels.set_type(storage_type(type)); }

    void generate() {
        define_weights();
        Blend blend{{texels, shares_vector() ? Work::interleaved : Work::planar, filter_lane(),
                     slots_for(channels)}};
        blend.weights = weights_;
        Expr mean;
        Expr least_first;
        if (single) {
            const Quad values = taps({});
            mean = weighted(values, {});
            least_first = reinterpret<int32_t>(values[0]);
        } else {
            const RDom turn = probe_turns(most_probes, sides);
            const Quad values = taps({turn.x, turn.y});
            const std::vector<Var> over = shares_vector() ? std::vector{c, i} : std::vector{i};
            Func sum("sum");
            sum(over) = {cast(filter_lane(), 0), 0};
            sum(over) = {sum(over)[0] + weighted(values, {turn.x, turn.y}),
                         min(sum(over)[1], reinterpret<int32_t>(values[0]))};
            blend.loops = {{sum, turn}};
            mean = sum(over)[0] / cast(filter_lane(), probes());
            least_first = sum(over)[1];
        }
        constexpr int negative_zero = INT32_MIN;
        const Expr bits =
            reinterpret<int32_t>(f32(mean)) | select(least_first == negative_zero, -1, 0);
        const Expr stored = stored_bits(bits, type, get_target());
        texels(c, i) = hinted(stored, shares_vector() ? 4 : 1);
        arrange_blend(blend);
    }

  private:
    // One channel fills no vector, so its samples get a lane each.
    [[nodiscard]] bool shares_vector() const { return channels > 1; }
    [[nodiscard]] Type filter_lane() const { return Float(2 * storage_type(type).bits()); }

    // As binary32.
    Quad taps(const Turn &turn) {
        const Type stored = storage_type(type);
        Quad bits;
        for (const int row : {0, 1}) {
            if (shares_vector()) {
                bits[2 * row] = load_slot(stored, place(turn, row), c);
                bits[2 * row + 1] =
                    load_slot(stored, place(turn, row, channels * stored.bytes()), c);
            } else if (type == TexelType::f32) {
                const Exprs words = pair_of(turn, row, {0, 1, 2, 3, 4, 5, 6, 7});
                std::ranges::copy(words, &bits[2 * row]);
            } else {
                const Expr word = pair_of(turn, row, {0, 1, 2, 3})[0];
                bits[2 * row] = u16(word);
                bits[2 * row + 1] = u16(word >> 16);
            }
        }
        Quad values;
        std::ranges::transform(bits, values.begin(), [&](const Expr &tap) {
            return channel_value(tap, type, get_target());
        });
        return values;
    }

    // Powers of two change no rounding, so each probe's weights total 1.
    void define_weights() {
        const Var probe("probe");
        const Var side("side");
        const Turn turn = single ? Turn{} : Turn{probe, side};
        const auto number = [&](const Expr &whole) { return cast(filter_lane(), whole); };
        const Expr fx = number(fraction(x(entry(turn))));
        const Expr fy = number(fraction(y(entry(turn))));
        const Expr part = single ? number(1) : number(share(turn)) * number(0x1p-8F);
        if (type == TexelType::f16) {
            const Expr right = fx * 0x1p-8F;
            const Expr down = fy * 0x1p-8F;
            weights_(i, probe, side) = {1.0F - right, right, 1.0F - down, down, part};
            return;
        }
        const Expr unit = single ? Expr(0x1p-16) : part * Expr(0x1p-16);
        const Expr right = fx * unit;
        const Expr left = (single ? Expr(0x1p-8) : part * Expr(0x1p-8)) - right;
        const Expr up = Expr(256.0) - fy;
        weights_(i, probe, side) = {left * up, right * up, left * fy, right * fy};
    }

    Expr weighted(const Quad &values, const Turn &turn) {
        const FuncRef weight = weights_(i, turn.probe, turn.side);
        if (type == TexelType::f16) {
            const auto pair = [&](int first) {
                return std::array{Weight{weight[first], -1}, Weight{weight[first + 1], -1}};
            };
            const Expr blended = blend_in_binary32(values, pair(0), pair(2));
            return single ? blended : blended * weight[4];
        }
        const auto row = [&](int left) {
            return weighted_sum(
                {{{weight[left], -1}, values[left]}, {{weight[left + 1], -1}, values[left + 1]}});
        };
        return row(0) + row(2);
    }

    Func weights_{"weights"};
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::BlendFloats, blend_floats)
