#include "generators/math/quad_filters.h"

#include "generators/math/texel.h"

namespace texq {

using namespace Halide;
using namespace Halide::ConciseCasts;

namespace {

Quad values_of(const Quad &bits, TexelType type, const Target &target) {
    const auto value = [&](int tap) { return channel_value(bits[tap], type, target); };
    return {value(0), value(1), value(2), value(3)};
}

// The terms of a floating type: masks for the taps after the first, then factors.
enum FloatingTerm : std::uint8_t { across_mask, down_mask, both_mask, either_mask, first_factor };

Expr blend_floating(const Quad &values, const Tuple &terms, TexelType type) {
    const auto weight = [&](int index, const Expr &mask) {
        return Weight{terms[first_factor + index], mask};
    };
    if (type == TexelType::f16) {
        return blend_in_binary32(values, {weight(0, -1), weight(1, terms[across_mask])},
                                 {weight(2, -1), weight(3, terms[down_mask])});
    }
    return weighted_sum({{weight(0, -1), values[0]}, {weight(1, terms[across_mask]), values[1]}}) +
           weighted_sum({{weight(2, terms[down_mask]), values[2]},
                         {weight(3, terms[both_mask]), values[3]}});
}

} // namespace

Tuple bilinear_terms(const Expr &fx, const Expr &fy, TexelType type) {
    if (!is_floating(type)) {
        return {cast(filter_lane(type), fx), cast(filter_lane(type), fy)};
    }
    const std::array<Weight, 2> across = binary32_weights(fx);
    const std::array<Weight, 2> down = binary32_weights(fy);
    std::vector<Expr> terms{across[1].mask, down[1].mask, across[1].mask & down[1].mask,
                            across[1].mask | down[1].mask};
    if (type == TexelType::f16) {
        terms.insert(terms.end(),
                     {across[0].factor, across[1].factor, down[0].factor, down[1].factor});
        return Tuple(terms);
    }
    for (const Expr &weight : bilinear_weights(fx, fy)) {
        terms.push_back(make_weight(weight, Float(64), 1.0 / (subtexels * subtexels)).factor);
    }
    return Tuple(terms);
}

Expr bilinear_channel(const Quad &bits, const Tuple &terms, TexelType type, const Target &target) {
    if (!is_floating(type)) {
        const auto widened = [&](int tap) { return cast(filter_lane(type), bits[tap]); };
        const Expr blended =
            blend_integers({widened(0), widened(1), widened(2), widened(3)}, terms[0], terms[1]);
        return cast(storage_type(type), blended >> storage_type(type).bits());
    }
    const Expr blended = blend_floating(values_of(bits, type, target), terms, type);
    return select(terms[either_mask] < 0, floating_bits(blended, type, target), bits[0]);
}

Expr halve_channel(const Quad &bits, TexelType type, const Target &target) {
    if (is_floating(type)) {
        // Equal weights that are a power of two can be applied last without changing a rounding.
        const Quad values = values_of(bits, type, target);
        const auto value = [&](int tap) { return cast(filter_lane(type), values[tap]); };
        return floating_bits(((value(0) + value(1)) + (value(2) + value(3))) * 0.25F, type, target);
    }
    const Expr sum = widening_add(bits[0], bits[2]) + widening_add(bits[1], bits[3]);
    return cast(storage_type(type), round_shift(sum, 2, Ties::to_even));
}

Type filter_lane(TexelType type) {
    const int bits = 2 * storage_type(type).bits();
    return is_floating(type) ? Float(bits) : UInt(bits);
}

std::vector<Expr> filter_straight(const std::vector<Quad> &channels, const Expr &fx,
                                  const Expr &fy) {
    const std::array across{subtexels - fx, fx};
    const std::array down{subtexels - fy, fy};
    Quad covered;
    for (int tap = 0; tap < 4; ++tap) {
        covered[tap] = across[tap % 2] * channels.back()[tap];
    }
    const Expr coverage = down[0] * (covered[0] + covered[1]) + down[1] * (covered[2] + covered[3]);
    // Where nothing is covered, every tap counts as if its alpha were 1.
    const Expr bare = (coverage - 1) >> 31;
    for (int tap = 0; tap < 4; ++tap) {
        covered[tap] = covered[tap] | (across[tap % 2] & bare);
    }
    const Expr total = coverage | ((1 << (2 * subtexel_bits)) & bare);
    std::vector<Expr> filtered;
    for (std::size_t channel = 0; channel + 1 < channels.size(); ++channel) {
        const auto row = [&](int left) {
            return u32(covered[left]) * u32(channels[channel][left]) +
                   u32(covered[left + 1]) * u32(channels[channel][left + 1]);
        };
        filtered.push_back(weighted_mean({row(0), row(2)}, down, total));
    }
    filtered.push_back(round_shift(coverage, 2 * subtexel_bits, Ties::up));
    return filtered;
}

} // namespace texq
