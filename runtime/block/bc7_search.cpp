#include "runtime/block/search.h"

#include <algorithm>
#include <utility>

namespace texq::search {

namespace {

struct Trial {
    int mode;
    Wanted wanted;
    // At each effort: how many partitions to try, or how many rotations with their selections.
    std::array<int, 3> tries;
};

// Those with the same count of subsets stand together, and share their scores.
constexpr std::array<Trial, 10> bc7_trials{{{6, Wanted::opaque, {1, 1, 1}},
                                            {6, Wanted::translucent, {1, 1, 1}},
                                            {5, Wanted::all, {1, 1, 4}},
                                            {4, Wanted::opaque, {0, 0, 8}},
                                            {4, Wanted::translucent, {1, 2, 8}},
                                            {1, Wanted::opaque, {1, 3, 8}},
                                            {3, Wanted::opaque, {0, 1, 4}},
                                            {7, Wanted::translucent, {1, 2, 8}},
                                            {0, Wanted::opaque, {0, 1, 3}},
                                            {2, Wanted::opaque, {0, 1, 3}}}};

// The channel that is stored as alpha.
int last_channel(int rotation) {
    return (rotation + 3) % 4;
}

// In modes 4 and 5, the first line is colour's, and the second is the last channel's.
Layout bc7_layout(int number, int rotation, int selection) {
    const bptc::Bc7Mode &mode = bptc::bc7_modes[number];
    Layout layout((1 | (rotation | selection << mode.rotation_bits) << 1) << number,
                  number + 1 + mode.rotation_bits + mode.selection_bits);
    layout.add(TEXQ_ROW(Fields, partition), 0, mode.partition_bits);
    const int ends = 2 * mode.subsets;
    for (int place = 0; place < 4; ++place) {
        const int bits = place == 3 ? mode.alpha_bits : mode.colour_bits;
        const int swapped = place == last_channel(rotation) ? 3 : place;
        const int first = place == 3 && mode.second_index_bits > 0 ? 2 : 0;
        for (int end = 0; end < ends; ++end) {
            layout.add_end(first + end, place == 3 ? last_channel(rotation) : swapped, 8 - bits,
                           bits);
        }
    }
    for (int parity = 0; parity < mode.subsets * mode.parities; ++parity) {
        layout.add_end(2 * parity / mode.parities, 0, 7 - mode.colour_bits, 1);
    }
    layout.add_indices(0, block_texels * mode.index_bits - mode.subsets);
    layout.add_indices(1, block_texels * mode.second_index_bits - 1);
    return layout;
}

class Bc7Search {
  public:
    Bc7Search(const Kernels &kernels, const Given &given, const Settings &settings)
        : search_(kernels), settings_(settings) {
        search_.load_bytes(given, settings);
        int scored = 1;
        for (const Trial &trial : bc7_trials) {
            const bptc::Bc7Mode &mode = bptc::bc7_modes[trial.mode];
            const int tries =
                search_.has_any(trial.wanted) ? trial.tries[static_cast<int>(settings.effort)] : 0;
            if (tries > 0 && std::exchange(scored, mode.subsets) != mode.subsets) {
                search_.score_partitions(mode.subsets,
                                         search_.has_any(Wanted::translucent) ? 4 : 3);
            }
            for (int turn = 0; turn < tries; ++turn) {
                if (mode.second_index_bits > 0) {
                    try_apart(trial, turn >> mode.selection_bits, turn & mode.selection_bits);
                } else {
                    try_together(trial, turn == 0);
                }
            }
        }
    }

    [[nodiscard]] const Blocks &blocks() const { return search_.best().words; }

  private:
    void fit_line(int line, const Row &subset, LineRules rules) {
        rules.cutoff = settings_.cutoff;
        LineFit fit;
        fit.start(search_.kernels, search_.texels, subset, rules);
        fit.polish(by_effort<Polish>(settings_.effort, {1, 0}, {1, 0}, {2, 4}));
        search_.kernels.store_bptc_line(Arg(&fit.line()), Arg(fit.line().ends), Arg(&subset),
                                        rules.steps, Arg(&search_.fields.lines[line]));
    }

    void try_together(const Trial &trial, bool is_first) {
        const bptc::Bc7Mode &mode = bptc::bc7_modes[trial.mode];
        const Row *const subsets =
            mode.subsets == 1
                ? &Search::whole_block
                : search_.next_partition(1 << mode.partition_bits, is_first).subsets.data();
        // An alpha of 255 is odd.
        const bool keeps_opaque = mode.alpha_bits > 0 && trial.wanted == Wanted::opaque;
        const int bits = mode.colour_bits + std::min(mode.parities, 1);
        for (int subset = 0; subset < mode.subsets; ++subset) {
            fit_line(subset, subsets[subset],
                     {mode.alpha_bits > 0 ? rgba : rgb,
                      1 << mode.index_bits,
                      {bits, bits, bits, bits},
                      keeps_opaque ? Parities::ones : static_cast<Parities>(mode.parities)});
        }
        search_.join_indices(0, 0, mode.subsets, mode.index_bits);
        search_.keep_block(bc7_layout(trial.mode, 0, 0), mode.subsets, trial.wanted);
    }

    void try_apart(const Trial &trial, int rotation, int selection) {
        const bptc::Bc7Mode &mode = bptc::bc7_modes[trial.mode];
        const int last = 1 << last_channel(rotation);
        for (int line = 0; line < 2; ++line) {
            const int bits = line == 0 ? mode.colour_bits : mode.alpha_bits;
            const int stream = line ^ selection;
            const int index_bits = stream == 0 ? mode.index_bits : mode.second_index_bits;
            fit_line(line, Search::whole_block,
                     {line == 0 ? rgba ^ last : last, 1 << index_bits, {bits, bits, bits, bits}});
            search_.join_indices(stream, line, 1, index_bits);
        }
        search_.keep_block(bc7_layout(trial.mode, rotation, selection), 2, trial.wanted);
    }

    Search search_;
    const Settings &settings_;
};

} // namespace

Blocks code_bc7(const Kernels &kernels, const Given &given, const Settings &settings) {
    return Bc7Search(kernels, given, settings).blocks();
}

} // namespace texq::search
