#include "runtime/block/search.h"

namespace texq::search {

namespace {

// A block's values run from 0 to at most 511, and ends may lie a little outside them.
constexpr int lowest_end = -256;
constexpr int highest_end = 767;

Layout bc6h_layout(const bptc::Bc6hMode &mode) {
    Layout layout(mode.number, mode.number_bits());
    mode.for_each_run([&](int end, int channel, int lowest, int count) {
        layout.add_end(end, channel, lowest, count);
    });
    layout.add(TEXQ_ROW(Fields, partition), 0, mode.subsets() == 2 ? 5 : 0);
    layout.add_indices(0, mode.subsets() == 2 ? 46 : 63);
    return layout;
}

class Bc6hSearch {
  public:
    Bc6hSearch(const Kernels &kernels, const Given &given, const Settings &settings)
        : search_(kernels), settings_(settings) {
        kernels.half_texels(Arg(given.texels), Arg(&given.present), settings.is_signed,
                            Arg(&search_.texels));
        const Rows<2> whole{Search::whole_block, Search::whole_block};
        try_subsets(1, whole.data());
        const int partitions = by_effort(settings.effort, 0, 1, 8);
        if (partitions > 0) {
            search_.score_partitions(2, 3);
        }
        for (int turn = 0; turn < partitions; ++turn) {
            try_subsets(2, search_.next_partition(32, turn == 0).subsets.data());
        }
    }

    [[nodiscard]] const Blocks &blocks() const { return search_.best().words; }

  private:
    // A subset's line before any mode has rounded it.
    struct Free {
        Ideal ideal;
        Indices indices;
    };

    static Free refitted(LineFit &fit) {
        fit.fit(fit.line().latest, lowest_end, highest_end);
        return {fit.ideal(), fit.line().latest};
    }

    void try_subsets(int count, const Row *subsets) {
        std::array<Free, 2> free;
        for (int subset = 0; subset < count; ++subset) {
            LineFit &fit = fits_[subset];
            fit.start(search_.kernels, search_.texels, subsets[subset], {rgb, 16 / count, {}});
            for (int round = 0; round < by_effort(settings_.effort, 1, 1, 3); ++round) {
                fit.try_only(refitted(fit).ideal.whole_ends);
            }
            free[subset] = refitted(fit);
        }
        for (const bptc::Bc6hMode &mode : bptc::bc6h_modes) {
            if (mode.subsets() != count) {
                continue;
            }
            try_mode(mode, subsets, free[0], free[count - 1]);
            if (settings_.effort == Effort::best) {
                try_mode(mode, subsets, refitted(fits_[0]), refitted(fits_[count - 1]));
            }
        }
    }

    void try_mode(const bptc::Bc6hMode &mode, const Row *subsets, const Free &first,
                  const Free &last) {
        const Kernels &kernels = search_.kernels;
        const int count = mode.subsets();
        HalfEnds ends;
        kernels.round_half_ends(Arg(&search_.texels), Arg(subsets), Arg(&first.ideal),
                                Arg(first.indices), Arg(&last.ideal), Arg(last.indices), 16 / count,
                                mode.end_bits, Arg(mode.other_bits), settings_.is_signed,
                                Arg(&ends));
        std::array<StoredLine, 2> absolute{};
        StoredLine *const lines =
            mode.has_differences() ? absolute.data() : search_.fields.lines.data();
        for (int subset = 0; subset < count; ++subset) {
            fits_[subset].try_only(ends.values[subset]);
            kernels.store_bptc_line(Arg(&fits_[subset].line()), Arg(ends.codes[subset]),
                                    Arg(&subsets[subset]), 16 / count, Arg(&lines[subset]));
        }
        if (mode.has_differences()) {
            kernels.store_differences(Arg(absolute), Arg(mode.other_bits),
                                      Arg(search_.fields.lines));
        }
        search_.join_indices(0, 0, count, count == 1 ? 4 : 3);
        search_.keep_block(bc6h_layout(mode), count, Wanted::all);
    }

    Search search_;
    const Settings &settings_;
    std::array<LineFit, 2> fits_;
};

} // namespace

Blocks code_bc6h(const Kernels &kernels, const Given &given, const Settings &settings) {
    return Bc6hSearch(kernels, given, settings).blocks();
}

} // namespace texq::search
