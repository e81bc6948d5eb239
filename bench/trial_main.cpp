// texq-trial: the tuner's timing of one candidate against the incumbent, on a benchmark case.
#include "bench/shared/contest.h"
#include "bench/shared/timing.h"
#include "bench/substitution.h"
#include "io/shared/sha256.h"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>

#include <iostream>

namespace texq::bench {
namespace {

std::string hash_of(const Pictures &pictures) {
    Sha256 hash;
    for (const Pixels &picture : pictures) {
        hash.add(picture);
    }
    return hash.hex();
}

Case case_named(const std::string &name) {
    for (const Case &each : name.starts_with("gpu-") ? gpu_cases() : library_cases()) {
        if (each.name() == name) {
            return each;
        }
    }
    throw std::runtime_error("there is no case '" + name + "'");
}

// Each repetition times both sides, which take turns to go first.
void time_by_turns(const Action &workload, const std::array<Action, 2> &install, int rounds) {
    int round = 0;
    const auto both = [&](benchmark::State &state) {
        while (state.KeepRunning()) {
            for (const int side : {round % 2, 1 - round % 2}) {
                install[side]();
                state.counters[side == 0 ? "incumbent_ms" : "candidate_ms"] =
                    1e3 * seconds(workload);
            }
            ++round;
        }
    };
    benchmark::RegisterBenchmark("trial", both)->Iterations(1)->Repetitions(rounds);
    benchmark::JSONReporter json;
    benchmark::RunSpecifiedBenchmarks(&json);
}

int run(int argc, char **argv) {
    CLI::App app("Times two sets of changes to a back end by turns, and prints JSON.");
    std::string name;
    std::string backend = "auto";
    std::string expected;
    std::array<std::vector<std::string>, 2> changes;
    int rounds = 15;
    bool only_reference = false;
    app.add_option("case", name, "A case of texq-bench, such as affine/rgba8")->required();
    app.add_flag("--reference", only_reference, "Print the hash of the scalar reference's result");
    app.add_option("--expect", expected, "That hash, which the candidate must give");
    app.add_option("--backend", backend);
    app.add_option("--incumbent", changes[0], "KERNEL=LIBRARY, or a traversal's CHOICE=NUMBER");
    app.add_option("--candidate", changes[1], "The same, for the other side");
    app.add_option("--rounds", rounds)->check(CLI::PositiveNumber);
    CLI11_PARSE(app, argc, argv);
    int no_flags = 1;
    benchmark::Initialize(&no_flags, argv);

    // Before pinning, which a driver's threads would inherit.
    const ContextHandle context = make_context(backend.c_str(), 1);
    const Pinned pinned(1);
    const std::array install{substitution(context.get(), changes[0]),
                             substitution(context.get(), changes[1])};
    // The candidate goes first, so that no bytes in the result can be the incumbent's.
    install[1]();
    const Contest contest = case_named(name).prepare(context.get());
    if (only_reference) {
        std::cout << hash_of(contest.expected()) << '\n';
        return 0;
    }
    contest.ours();
    if (hash_of(contest.results()) != expected) {
        throw std::runtime_error("its bytes differ from the reference");
    }
    time_by_turns(contest.ours, install, rounds);
    return 0;
}

} // namespace
} // namespace texq::bench

int main(int argc, char **argv) {
    try {
        return texq::bench::run(argc, argv);
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
