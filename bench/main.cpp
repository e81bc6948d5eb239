// texq-bench [--backend=NAME] [Google Benchmark's flags]
#include "bench/peer.h"
#include "bench/shared/contest.h"
#include "bench/shared/timing.h"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>

#include <limits>

namespace texq::bench {
namespace {

constexpr int library_rounds = 45;
constexpr int fewest_rounds = 9;
constexpr int large_rounds = 3;
constexpr double never = std::numeric_limits<double>::infinity();

// Each way follows the peer, as ours does, so that it finds the caches in the same state.
double floor_seconds(const Contest &contest) {
    double best = never;
    for (const Action &way : ways_to_move(contest.traffic)) {
        for (int round = 0; round < fewest_rounds; ++round) {
            contest.peer();
            best = std::min(best, seconds(way));
        }
    }
    return best;
}

void measure(benchmark::State &state, const Case &measured, const std::string &backend) {
    const Pinned pinned(measured.threads == 0 ? CPU_SETSIZE : measured.threads);
    set_peer_threads(measured.threads);
    const ContextHandle context = make_context(backend.c_str(), measured.threads);
    const Contest contest = measured.prepare(context.get());
    double ours = never;
    double peers = never;
    while (state.KeepRunning()) {
        if (contest.peer) {
            peers = std::min(peers, seconds(contest.peer));
        }
        const double taken = seconds(contest.ours);
        state.SetIterationTime(taken);
        ours = std::min(ours, taken);
    }
    contest.verify();
    state.counters["ours_ms"] = ours * 1e3;
    if (contest.peer) {
        state.counters["peer_ms"] = peers * 1e3;
        state.counters["ratio"] = peers * contest.our_work_over_peers / ours;
        if (const double floor = floor_seconds(contest); floor != never) {
            state.counters["over_floor"] = ours / floor;
        }
    }
}

int run(int argc, char **argv) {
    CLI::App app("Times texq beside its peers. A ratio above 1 means that texq is faster.");
    std::string backend = "auto";
    app.add_option("--backend", backend, "The back end to time");
    app.footer("Google Benchmark's flags work too, such as --benchmark_filter=mip");
    app.allow_extras();
    CLI11_PARSE(app, argc, argv);
    benchmark::Initialize(&argc, argv);

    benchmark::AddCustomContext("backend",
                                texq_context_backend(make_context(backend.c_str(), 1).get()));
    benchmark::AddCustomContext("OpenCV", has_peers()
                                              ? std::string(opencv_version())
                                              : "none; scripts/bench builds with the peers");
    for (const auto &[cases, rounds] : {std::pair{library_cases(), library_rounds},
                                        {command_cases(), fewest_rounds},
                                        {large_cases(), large_rounds}}) {
        for (const Case &each : cases) {
            benchmark::RegisterBenchmark(each.name().c_str(), measure, each, backend)
                ->Iterations(rounds)
                ->UseManualTime()
                ->Unit(benchmark::kMillisecond);
        }
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}

} // namespace
} // namespace texq::bench

int main(int argc, char **argv) {
    try {
        return texq::bench::run(argc, argv);
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "texq-bench: %s\n", failure.what());
        return 1;
    }
}
