// texq-bench [--backend=NAME] [Google Benchmark's flags]
#include "contest.h"
#include "peer.h"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>
#include <sched.h>

#include <chrono>
#include <limits>

namespace texq::bench {
namespace {

constexpr int rounds = 15;

// Keeps this thread, and those it starts, on the first few of its CPUs.
class Pinned {
  public:
    explicit Pinned(int cpus) {
        sched_getaffinity(0, sizeof allowed_, &allowed_);
        cpu_set_t chosen{};
        for (int cpu = 0; cpu < CPU_SETSIZE && CPU_COUNT(&chosen) < cpus; ++cpu) {
            if (CPU_ISSET(cpu, &allowed_)) {
                CPU_SET(cpu, &chosen);
            }
        }
        sched_setaffinity(0, sizeof chosen, &chosen);
    }
    ~Pinned() { sched_setaffinity(0, sizeof allowed_, &allowed_); }
    Pinned(const Pinned &) = delete;
    Pinned &operator=(const Pinned &) = delete;

  private:
    cpu_set_t allowed_{};
};

double seconds(const Action &action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void measure(benchmark::State &state, const Case &measured, const std::string &backend) {
    const Pinned pinned(measured.threads == 0 ? CPU_SETSIZE : measured.threads);
    set_peer_threads(measured.threads);
    const ContextHandle context = make_context(backend.c_str(), measured.threads);
    const Contest contest = measured.prepare(context.get());
    double ours = std::numeric_limits<double>::infinity();
    double peers = ours;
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
    std::vector<Case> cases = library_cases();
    std::ranges::copy(command_cases(), std::back_inserter(cases));
    for (const Case &each : cases) {
        const std::string name = each.row + "/" + each.variant;
        benchmark::RegisterBenchmark(name.c_str(), measure, each, backend)
            ->Iterations(rounds)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    }
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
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
