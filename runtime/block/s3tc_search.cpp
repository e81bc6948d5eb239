// BC1, BC3, BC4 and BC5, which are made of halves that each hold one line.
#include "runtime/block/search.h"

namespace texq::search {

namespace {

void try_s3tc_line(Search &search, const LineRules &rules, Effort effort, Wanted wanted) {
    if (!search.has_any(wanted)) {
        return;
    }
    const bool has_extras = rules.steps % 3 == 0;
    LineFit fit;
    fit.start(search.kernels, search.texels,
              has_extras ? search.texels.on_line : Search::whole_block, rules);
    fit.polish(by_effort<Polish>(effort, {2, 0}, {2, 2}, {3, 16}));
    search.kernels.store_s3tc_line(Arg(&fit.line()), Arg(&search.texels.on_line), rules.steps,
                                   Arg(search.fields.lines));
    Layout layout(0, 0);
    for (int end = 0; end < 2; ++end) {
        for (const int channel : {3, 2, 1, 0}) {
            if ((rules.channels >> channel & 1) != 0) {
                layout.add_end(end, channel, 8 - rules.bits[channel], rules.bits[channel]);
            }
        }
    }
    const int index_bits = rules.channels == rgb ? 2 : 3;
    search.join_indices(0, 0, 1, index_bits);
    layout.add_indices(0, block_texels * index_bits);
    search.keep_block(layout, 1, wanted);
}

// Fewer steps seldom win, unless some texels take the codes that they free.
Wanted with_extras(Effort effort) {
    return effort == Effort::best ? Wanted::all : Wanted::translucent;
}

// `clear_below` is 0 for BC3, whose colours always have four steps.
Blocks code_colour(const Kernels &kernels, const Given &given, const Settings &settings,
                   int clear_below) {
    Search search(kernels);
    search.load_bytes(given, settings, -1, clear_below);
    const auto rules = [](int steps) { return LineRules{rgb, steps, {5, 6, 5, 8}}; };
    try_s3tc_line(search, rules(4), settings.effort,
                  clear_below > 0 ? Wanted::opaque : Wanted::all);
    if (clear_below > 0) {
        try_s3tc_line(search, rules(3), settings.effort, with_extras(settings.effort));
    }
    return search.best().words;
}

Blocks code_channel(const Kernels &kernels, const Given &given, const Settings &settings,
                    int channel) {
    Search search(kernels);
    search.load_bytes(given, settings, channel);
    // GPUs divide by 7 and by 5, and round as they like.
    constexpr int margin = 3;
    const auto rules = [&](int steps) {
        return LineRules{only_alpha, steps, {8, 8, 8, 8}, Parities::none, settings.cutoff, margin};
    };
    try_s3tc_line(search, rules(8), settings.effort, Wanted::all);
    try_s3tc_line(search, rules(6), settings.effort, with_extras(settings.effort));
    return search.best().words;
}

Blocks joined(const Blocks &first, const Blocks &second) {
    return {first[0], first[1], second[0], second[1]};
}

} // namespace

Blocks code_bc1(const Kernels &kernels, const Given &given, const Settings &settings) {
    return code_colour(kernels, given, settings, settings.cutoff > 0 ? settings.cutoff : 128);
}

Blocks code_bc3(const Kernels &kernels, const Given &given, const Settings &settings) {
    return joined(code_channel(kernels, given, settings, 3),
                  code_colour(kernels, given, settings, 0));
}

Blocks code_bc4(const Kernels &kernels, const Given &given, const Settings &settings) {
    return code_channel(kernels, given, settings, 0);
}

Blocks code_bc5(const Kernels &kernels, const Given &given, const Settings &settings) {
    return joined(code_channel(kernels, given, settings, 0),
                  code_channel(kernels, given, settings, 1));
}

} // namespace texq::search
