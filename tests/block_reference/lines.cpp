#include "tests/block_reference/lines.h"

#include <numeric>

namespace texq::reference::block {
namespace {

Number floor_quotient(Number a, Number b) {
    return a / b - (a % b < 0 ? 1 : 0);
}

// The lower and the upper code. A parity of -1 is none.
std::array<Number, 2> codes_round(Number ideal, int bits, int parity) {
    const Number top = (1 << bits) - 1;
    const Number near = (ideal * 257 * top) >> 20;
    if (parity < 0) {
        return {near, std::min(near + 1, top)};
    }
    const Number below = near - ((near - parity) & 1);
    return {std::max<Number>(below, parity), std::min(below + 2, top - 1 + parity)};
}

// Sets one channel of `codes`, and gives its cost.
Number round_channel(const Fit &fit, int channel, int bits, const std::array<int, 2> &parities,
                     Ends &codes) {
    const Sums &sums = fit.sums[channel];
    Number least = no_error_yet;
    for (const Number second : codes_round(fit.ideal[1][channel], bits, parities[1])) {
        for (const Number first : codes_round(fit.ideal[0][channel], bits, parities[0])) {
            const Number d0 = 16 * widened(first, bits) - fit.ideal[0][channel];
            const Number d1 = 16 * widened(second, bits) - fit.ideal[1][channel];
            const Number cost = ((4096 * sums.w - 128 * sums.s + sums.q) >> 8) * d0 * d0 +
                                2 * ((64 * sums.s - sums.q) >> 8) * d0 * d1 +
                                (sums.q >> 8) * d1 * d1;
            if (cost < least) {
                least = cost;
                codes[0][channel] = first;
                codes[1][channel] = second;
            }
        }
    }
    return least;
}

std::vector<std::array<int, 2>> parities_of(Parity parity) {
    switch (parity) {
    case Parity::shared:
        return {{0, 0}, {1, 1}};
    case Parity::each:
        return {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    case Parity::both_odd:
        return {{1, 1}};
    default:
        return {{-1, -1}};
    }
}

Number subset_score(const Tile &tile, const PerTexel<bool> &covered) {
    std::vector<Colour> values;
    for (int texel = 0; texel < 16; ++texel) {
        if (covered[texel]) {
            values.push_back(tile.values[texel]);
        }
    }
    const auto entry = [&](int row, int column) {
        Number products = 0;
        std::array<Number, 2> sums{};
        for (const Colour &value : values) {
            products += value[row] * value[column];
            sums[0] += value[row];
            sums[1] += value[column];
        }
        return std::ssize(values) * products - sums[0] * sums[1];
    };
    Number trace = 0;
    Number minors = 0;
    for (int row = 0; row < 4; ++row) {
        trace += entry(row, row);
        for (int column = 0; column < row; ++column) {
            minors +=
                entry(row, row) * entry(column, column) - entry(row, column) * entry(row, column);
        }
    }
    return 4 * (minors + trace * (trace >> 6)) / (std::max<Number>(trace, 1) * std::ssize(values));
}

} // namespace

Line::Line(const Tile &tile, const PerTexel<bool> &covered, const LineShape &shape)
    : tile_(tile), covered_(covered), shape_(shape) {
    for (int texel = 0; texel < 16; ++texel) {
        for (int channel = 0; channel < 4; ++channel) {
            if (!covered[texel] || shape.bits[channel] == 0) {
                tile_.weights[texel][channel] = 0;
            }
        }
    }
    const Colour &first = farthest_from(tile.values[0]);
    const Ends ends{first, farthest_from(first)};
    if (shape.parity == Parity::none && std::ranges::max(shape.bits) == 8) {
        try_codes(ends);
    } else {
        try_ends(ends);
    }
}

Number Line::distance(int texel, const Colour &colour) const {
    Number sum = 0;
    for (int channel = 0; channel < 4; ++channel) {
        const Number difference = tile_.values[texel][channel] - colour[channel];
        sum += tile_.weights[texel][channel] * difference * difference;
    }
    return sum;
}

const Colour &Line::farthest_from(const Colour &colour) const {
    int farthest = 0;
    Number greatest = -1;
    for (int texel = 0; texel < 16; ++texel) {
        if (tile_.weights[texel] != Colour{} && distance(texel, colour) > greatest) {
            farthest = texel;
            greatest = distance(texel, colour);
        }
    }
    return tile_.values[farthest];
}

bool Line::is_unsafe(int texel, int step, Number alpha) const {
    if (tile_.cutoff == 0 || tile_.weights[texel][alpha_channel] == 0) {
        return false;
    }
    const Number margin = step == 0 || step == shape_.steps - 1 ? 0 : tile_.margin;
    return tile_.values[texel][alpha_channel] >= tile_.cutoff ? alpha < tile_.cutoff + margin
                                                              : alpha >= tile_.cutoff - margin;
}

Number Line::try_ends(const Ends &ends) {
    PerTexel<Number> least;
    least.fill(no_error_yet);
    for (int step = 0; step < shape_.steps; ++step) {
        Colour colour{};
        for (int channel = 0; channel < 4; ++channel) {
            colour[channel] =
                between(ends[0][channel], ends[1][channel], share(step, shape_.steps));
        }
        for (int texel = 0; texel < 16; ++texel) {
            const Number away = distance(texel, colour) +
                                (is_unsafe(texel, step, colour[alpha_channel]) ? 1 << 26 : 0);
            if (away < least[texel]) {
                least[texel] = away;
                latest[texel] = step;
            }
        }
    }
    return std::accumulate(least.begin(), least.end(), Number{0});
}

void Line::try_codes(const Ends &codes) {
    Ends ends{};
    for (int channel = 0; channel < 4; ++channel) {
        for (int end = 0; end < 2 && shape_.bits[channel] > 0; ++end) {
            ends[end][channel] = widened(codes[end][channel], shape_.bits[channel]);
        }
    }
    if (const Number error = try_ends(ends); error < best.error) {
        best = {codes, latest, error};
    }
}

Fit Line::fit(const Indices &indices, Number from, Number to) const {
    Fit made{};
    for (int channel = 0; channel < 4; ++channel) {
        auto &[w, s, q, v, x] = made.sums[channel];
        for (int texel = 0; texel < 16; ++texel) {
            const Number weight = tile_.weights[texel][channel];
            const Number part = share(indices[texel], shape_.steps);
            w += weight;
            s += weight * part;
            q += weight * part * part;
            v += weight * tile_.values[texel][channel];
            x += weight * tile_.values[texel][channel] * part;
        }
        const Number d = w * q - s * s;
        for (int end = 0; end < 2; ++end) {
            const Number t = end == 0 ? from : to;
            const Number above = d == 0 ? v : q * v - s * x + (w * x - s * v) * t;
            const Number below = d == 0 ? std::max<Number>(w, 1) : d;
            made.ideal[end][channel] = std::clamp(floor_quotient(32 * above + below, 2 * below),
                                                  16 * shape_.least, 16 * shape_.most);
        }
        if (d == 0) {
            const Number part = share(shape_.steps / 3, shape_.steps);
            s = w * part;
            q = w * part * part;
        }
    }
    return made;
}

Ends Line::rounded(const Fit &fitted) const {
    Ends cheapest{};
    Number least = no_error_yet;
    for (const std::array<int, 2> &parities : parities_of(shape_.parity)) {
        Ends codes{};
        Number cost = 0;
        for (int channel = 0; channel < 4; ++channel) {
            if (shape_.bits[channel] > 0) {
                cost += round_channel(fitted, channel, shape_.bits[channel], parities, codes);
            }
        }
        if (cost < least) {
            least = cost;
            cheapest = codes;
        }
    }
    return cheapest;
}

void Line::polish(int rounds, int stretches) {
    constexpr int pairs[8][2]{{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {2, 0}, {0, 2}, {1, 1}, {-1, -1}};
    const int unit = 32 / (shape_.steps - 1);
    for (int round = 0; round < rounds; ++round) {
        try_codes(rounded(fit(latest)));
    }
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const auto [i, j] = pairs[stretch % 8];
        try_codes(rounded(fit(best.indices, -i * unit, 64 + j * unit)));
        try_codes(rounded(fit(latest)));
    }
}

void Line::reverse() {
    std::swap(best.codes[0], best.codes[1]);
    for (int texel = 0; texel < 16; ++texel) {
        if (covered_[texel]) {
            best.indices[texel] = shape_.steps - 1 - best.indices[texel];
        }
    }
}

PerTexel<bool> texels_of(const Partition &partition, int subset) {
    PerTexel<bool> covered{};
    for (int texel = 0; texel < 16; ++texel) {
        covered[texel] = partition.subset_of(texel) == subset;
    }
    return covered;
}

std::vector<Partition> ranked_partitions(const Tile &tile, int subsets, int count, int wanted) {
    std::vector<std::pair<Number, int>> scores(wanted == 0 ? 0 : count);
    for (int number = 0; number < std::ssize(scores); ++number) {
        scores[number].second = number;
        for (int subset = 0; subset < subsets; ++subset) {
            scores[number].first += subset_score(tile, texels_of({subsets, number}, subset));
        }
    }
    std::ranges::sort(scores);
    std::vector<Partition> ranked(wanted);
    for (int rank = 0; rank < wanted; ++rank) {
        ranked[rank] = {subsets, scores[rank].second};
    }
    return ranked;
}

void put_indices(Bits &bits, const Partition &partition, std::span<const Line> lines,
                 int index_bits) {
    for (int texel = 0; texel < 16; ++texel) {
        bits.put(lines[partition.subset_of(texel)].best.indices[texel],
                 partition.stored_bits(texel, index_bits));
    }
}

} // namespace texq::reference::block
