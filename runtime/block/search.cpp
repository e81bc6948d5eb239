#include "runtime/block/search.h"

#include <algorithm>

namespace texq::search {

namespace {

constexpr Row row_of(std::uint32_t word) noexcept {
    Row row{};
    for (std::uint32_t &each : row) {
        each = word;
    }
    return row;
}

constexpr Line no_line{row_of(no_fit), {}, {}, {}};
constexpr Coded no_block{{}, row_of(no_fit)};
constexpr std::array subset_tables{bptc::subset_table(2), bptc::subset_table(3)};

// Half-steps by which each end moves outwards, so that the texels take other steps.
constexpr std::array<std::array<int, 2>, 8> stretches{
    {{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {2, 0}, {0, 2}, {1, 1}, {-1, -1}}};

int kernel_for(int channels) {
    if (channels == only_alpha) {
        return 2;
    }
    return channels == rgb ? 1 : 0;
}

} // namespace

void Layout::add(int row, int lowest, int count) {
    while (count > 0) {
        const int fitting = std::min(count, 32 - place_ % 32);
        runs_.at(count_++) = {row, lowest, fitting, place_};
        place_ += fitting;
        lowest += fitting;
        count -= fitting;
    }
}

void Layout::add_end(int end, int channel, int lowest, int count) {
    add(end / 2 * rows_in<StoredLine> + end % 2 * 2 + channel / 2, channel % 2 * 16 + lowest,
        count);
}

void Layout::add_indices(int stream, int count) {
    const int first = TEXQ_ROW(Fields, index_streams) + 2 * stream;
    add(first, 0, std::min(count, 32));
    add(first + 1, 0, count - 32);
}

void LineFit::start(const Kernels &kernels, const Texels &texels, const Row &subset,
                    const LineRules &rules) {
    kernels_ = &kernels;
    texels_ = &texels;
    rules_ = rules;
    kernels.weigh_subset(Arg(texels.weights), Arg(&subset), rules.channels, Arg(weights_));
    Ends ends;
    kernels.seed_ends(Arg(texels.values), Arg(weights_), Arg(ends));
    // Only ends of 8 free bits can be any two texels.
    try_only(ends, rules.bits[0] == 8 && rules.parities == Parities::none);
}

void LineFit::fit(const Indices &indices, int least, int most, int from, int to) {
    kernels_->fit_ends[kernel_for(rules_.channels)](Arg(texels_->values), Arg(weights_),
                                                    Arg(indices), rules_.steps, from, to, least,
                                                    most, Arg(&ideal_));
}

void LineFit::advance(const Line &before, const Ends &ends, bool can_store) {
    const bool has_cutoff = rules_.cutoff > 0 && (rules_.channels & only_alpha) != 0;
    const int plain = rules_.channels == only_alpha ? 1 : 0;
    line_.advance(before, [&](Arg &&from, Arg &&to) {
        kernels_->try_ends[has_cutoff ? 2 : plain][palette_index(rules_.steps)](
            Arg(texels_->values), Arg(weights_), Arg(ends), from, can_store, rules_.cutoff,
            rules_.margin, to);
    });
}

void LineFit::try_ends(const Ends &ends) {
    advance(line(), ends, true);
}

void LineFit::try_only(const Ends &ends, bool can_store) {
    advance(no_line, ends, can_store);
}

void LineFit::try_fit(const Indices &indices, int from, int to) {
    fit(indices, 0, 255, from, to);
    Ends ends;
    kernels_->round_ends[kernel_for(rules_.channels)](Arg(&ideal_), Arg(rules_.bits),
                                                      static_cast<int>(rules_.parities), Arg(ends));
    try_ends(ends);
}

void LineFit::polish(const Polish &how) {
    for (int round = 0; round < how.rounds; ++round) {
        try_fit(line().latest, 0, 64);
    }
    const int half_step = 32 / (rules_.steps - 1);
    for (int turn = 0; turn < how.stretches; ++turn) {
        const auto [low, high] = stretches[turn % stretches.size()];
        try_fit(line().indices, -low * half_step, 64 + high * half_step);
        try_fit(line().latest, 0, 64);
    }
}

const Row Search::whole_block = row_of(bptc::whole_block);

// NOLINTNEXTLINE(*-member-init): kernels fill the rest before they read it
Search::Search(const Kernels &table) : kernels(table), best_(&no_block) {}

void Search::load_bytes(const Given &given, const Settings &settings, int lone, int clear_below) {
    const bool hides = settings.alpha_hides_colour && clear_below == 0;
    const int shown_from = settings.cutoff > 0 ? settings.cutoff : 255;
    kernels.byte_texels(Arg(given.texels), Arg(&given.present), lone,
                        settings.is_normal_map ? 4 : 16, hides ? shown_from : 0,
                        settings.alpha_is_opacity ? 48 : 16, clear_below, Arg(&texels));
}

bool Search::has_any(Wanted wanted) const {
    return wanted == Wanted::all || std::count(texels.is_opaque.begin(), texels.is_opaque.end(),
                                               static_cast<std::uint32_t>(wanted)) > 0;
}

void Search::score_partitions(int subsets, int channels) {
    table_ = &subset_tables[subsets - 2];
    kernels.score_partitions[channels - 3](Arg(texels.values), Arg(*table_), subsets, Arg(keys_));
}

const Partition &Search::next_partition(int count, bool is_first) {
    partition_.advance(partition_.now(), [&](Arg &&before, Arg &&after) {
        kernels.next_partition(Arg(keys_), count, Arg(*table_), before, is_first, after);
    });
    fields.partition = partition_.now().key;
    return partition_.now();
}

void Search::join_indices(int stream, int first, int count, int bits) {
    kernels.join_indices(Arg(&fields.lines[first]), count, bits, Arg(fields.index_streams[stream]));
}

void Search::keep_block(const Layout &layout, int lines, Wanted wanted) {
    coded_.advance(*best_, [&](Arg &&before, Arg &&after) {
        kernels.keep_block(Arg(&fields), lines, layout.header_, Arg(layout.runs_), layout.count_,
                           Arg(&texels.is_opaque), static_cast<std::uint32_t>(wanted), before,
                           after);
    });
    best_ = &coded_.now();
}

} // namespace texq::search
