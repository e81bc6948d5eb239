// The reference's "BC7".
#include "tests/block_reference/lines.h"

namespace texq::reference::block {
namespace {

struct Bc7Choice {
    int mode;
    Partition partition;
    int rotation = 0;
    int selection = 0;

    // The channel that is stored in this place.
    [[nodiscard]] int channel_at(int place) const {
        const int swapped = (rotation + 3) % 4;
        if (place == alpha_channel) {
            return swapped;
        }
        return place == swapped ? alpha_channel : place;
    }
};

Parity parity_of(const Bc7Choice &choice, bool opaque) {
    if (choice.mode == 6 && opaque) {
        return Parity::both_odd;
    }
    return std::array{Parity::none, Parity::shared,
                      Parity::each}[bptc::bc7_modes[choice.mode].parities];
}

// One for each subset, or in modes 4 and 5 one for each set of indices, in the order of storage.
std::vector<LineShape> shapes_of(const Bc7Choice &choice, bool opaque) {
    const bptc::Bc7Mode &mode = bptc::bc7_modes[choice.mode];
    if (mode.second_index_bits == 0) {
        const int extra = std::min(mode.parities, 1);
        const int colour = mode.colour_bits + extra;
        const int alpha = mode.alpha_bits == 0 ? 0 : mode.alpha_bits + extra;
        const LineShape shape{
            1 << mode.index_bits, {colour, colour, colour, alpha}, parity_of(choice, opaque)};
        return std::vector(mode.subsets, shape);
    }
    std::vector<LineShape> shapes{{1 << mode.index_bits, {}}, {1 << mode.second_index_bits, {}}};
    for (int place = 0; place < 3; ++place) {
        shapes[choice.selection].bits[choice.channel_at(place)] = mode.colour_bits;
    }
    shapes[1 - choice.selection].bits[choice.channel_at(alpha_channel)] = mode.alpha_bits;
    return shapes;
}

void put_bc7_ends(Bits &bits, const Bc7Choice &choice, const std::vector<Line> &lines) {
    const bptc::Bc7Mode &mode = bptc::bc7_modes[choice.mode];
    for (int place = 0; place < 4; ++place) {
        const bool is_alpha = place == alpha_channel;
        const int own_line = is_alpha ? 1 - choice.selection : choice.selection;
        for (int subset = 0; subset < mode.subsets; ++subset) {
            const Line &line = lines[mode.second_index_bits == 0 ? subset : own_line];
            for (const Colour &codes : line.best.codes) {
                bits.put(codes[choice.channel_at(place)] >> std::min(mode.parities, 1),
                         is_alpha ? mode.alpha_bits : mode.colour_bits);
            }
        }
    }
    for (const Line &line : lines) {
        for (int end = 0; end < mode.parities; ++end) {
            bits.put(line.best.codes[end][0], 1);
        }
    }
}

Trial bc7_trial(const Tile &tile, const Bc7Choice &choice, bool opaque, int effort) {
    const bptc::Bc7Mode &mode = bptc::bc7_modes[choice.mode];
    Trial trial{{}, 0};
    std::vector<Line> lines;
    for (const LineShape &shape : shapes_of(choice, opaque)) {
        const int subset = static_cast<int>(lines.size()) % mode.subsets;
        Line &line = lines.emplace_back(tile, texels_of(choice.partition, subset), shape);
        line.polish(at_effort(effort, 1, 1, 2), at_effort(effort, 0, 0, 4));
        if (line.is_upper(line.best.indices[choice.partition.anchor_of(subset)])) {
            line.reverse();
        }
        trial.error += line.best.error;
    }
    trial.bits.put(1 << choice.mode, choice.mode + 1);
    trial.bits.put(choice.partition.number, mode.partition_bits);
    trial.bits.put(choice.rotation, mode.rotation_bits);
    trial.bits.put(choice.selection, mode.selection_bits);
    put_bc7_ends(trial.bits, choice, lines);
    put_indices(trial.bits, choice.partition, lines, mode.index_bits);
    if (mode.second_index_bits > 0) {
        put_indices(trial.bits, choice.partition, {&lines[1], 1}, mode.second_index_bits);
    }
    return trial;
}

} // namespace

Bits code_bc7(const Tile &tile, int effort) {
    // A mode, and its counts at the three efforts.
    using Rows = std::vector<std::array<int, 4>>;
    const bool opaque = std::ranges::all_of(
        tile.values, [](const Colour &value) { return value[alpha_channel] == 255; });
    const Rows rows = opaque ? Rows{{6, 1, 1, 1}, {5, 1, 1, 4}, {4, 0, 0, 8}, {1, 1, 3, 8},
                                    {3, 0, 1, 4}, {0, 0, 1, 3}, {2, 0, 1, 3}}
                             : Rows{{6, 1, 1, 1}, {5, 1, 1, 4}, {4, 1, 2, 8}, {7, 1, 2, 8}};
    Trial best;
    for (const auto &[number, fast, usual, most] : rows) {
        const bptc::Bc7Mode &mode = bptc::bc7_modes[number];
        const int count = at_effort(effort, fast, usual, most);
        if (mode.subsets > 1) {
            for (const Partition &partition :
                 ranked_partitions(tile, mode.subsets, 1 << mode.partition_bits, count)) {
                best.keep_better(bc7_trial(tile, {number, partition}, opaque, effort));
            }
            continue;
        }
        for (int t = 0; t < count; ++t) {
            const Bc7Choice choice{
                number, {1, 0}, t >> mode.selection_bits, t & mode.selection_bits};
            best.keep_better(bc7_trial(tile, choice, opaque, effort));
        }
    }
    return best.bits;
}

} // namespace texq::reference::block
