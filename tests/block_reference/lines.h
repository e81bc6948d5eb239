// The reference's "Lines" and "Partitions", which every coder is made from.
#pragma once

#include "tests/block_reference/bits.h"

#include <limits>

namespace texq::reference::block {

constexpr Number no_error_yet = std::numeric_limits<Number>::max();

// The texels of one block.
struct Tile {
    PerTexel<Colour> values{};
    PerTexel<Colour> weights{};
    Number cutoff = 0;
    Number margin = 0;
};

using Indices = PerTexel<Number>;

// One channel's W, S, Q, V and X.
struct Sums {
    Number w = 0;
    Number s = 0;
    Number q = 0;
    Number v = 0;
    Number x = 0;
};

struct Fit {
    Ends ideal;
    std::array<Sums, 4> sums;
};

enum class Parity : std::uint8_t { none, shared, each, both_odd };

struct LineShape {
    int steps;
    // Of each channel's codes, with any parity bit. A channel that is not covered has 0.
    std::array<int, 4> bits;
    Parity parity = Parity::none;
    Number least = 0;
    Number most = 255;
};

// Ends, with the indices that they gave.
struct Found {
    Ends codes{};
    Indices indices{};
    Number error = no_error_yet;
};

class Line {
  public:
    // Starts it.
    Line(const Tile &tile, const PerTexel<bool> &covered, const LineShape &shape);

    // Gives the error.
    Number try_ends(const Ends &ends);
    [[nodiscard]] Fit fit(const Indices &indices, Number from = 0, Number to = 64) const;
    void polish(int rounds, int stretches);
    // Swaps the best ends, and reverses the indices of the line's own texels.
    void reverse();
    [[nodiscard]] bool is_upper(Number index) const { return 2 * index >= shape_.steps; }

    Indices latest{};
    Found best;

  private:
    [[nodiscard]] Number distance(int texel, const Colour &colour) const;
    [[nodiscard]] const Colour &farthest_from(const Colour &colour) const;
    [[nodiscard]] bool is_unsafe(int texel, int step, Number alpha) const;
    [[nodiscard]] Ends rounded(const Fit &fitted) const;
    void try_codes(const Ends &codes);

    Tile tile_;
    PerTexel<bool> covered_;
    LineShape shape_;
};

PerTexel<bool> texels_of(const Partition &partition, int subset);
// The `wanted` best of the first `count`, best first.
std::vector<Partition> ranked_partitions(const Tile &tile, int subsets, int count, int wanted);
// Each texel's is from the line of its subset.
void put_indices(Bits &bits, const Partition &partition, std::span<const Line> lines,
                 int index_bits);

struct Trial {
    Bits bits;
    Number error = no_error_yet;

    void keep_better(const Trial &other) {
        if (other.error < error) {
            *this = other;
        }
    }
};

// The count that the page gives for an effort.
inline int at_effort(int effort, int fast, int usual, int best) {
    return std::array{usual, fast, best}[effort];
}

Bits code_bc6h(const PerTexel<Texel> &halves, const PerTexel<bool> &inside, bool is_signed,
               int effort);
Bits code_bc7(const Tile &tile, int effort);

} // namespace texq::reference::block
