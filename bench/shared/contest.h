// A benchmark case: our call and the peer's, timed by turns.
#pragma once

#include "bench/shared/memory_floor.h"
#include "io/shared/library.h"

#include <functional>
#include <string>
#include <vector>

namespace texq::bench {

using Action = std::function<void()>;

using Pictures = std::vector<Pixels>;

struct Contest {
    Action ours;
    Action peer; // empty if the build has no peers
    // What `ours` last made, and what it should have made.
    std::function<Pictures()> results;
    std::function<Pictures()> expected;
    // Throws unless the peer did the same job.
    Action check_peer = [] {};
    Traffic traffic = {}; // none for a row with no memory floor
    double our_work_over_peers = 1;

    // Throws unless the outputs that were timed are right.
    void verify() const;
};

// A row's ratio is the worst of its cases.
struct Case {
    std::string row;
    std::string variant;
    int threads; // 0 for all cores
    std::function<Contest(texq_context *)> prepare;

    [[nodiscard]] std::string name() const { return row + "/" + variant; }
};

std::vector<Case> library_cases();
std::vector<Case> gpu_cases();
// Whole processes.
std::vector<Case> command_cases();
std::vector<Case> large_cases();

// The built-in sphere, in a frame that is `degrees` high.
Contest sphere_contest(texq_context *context, double degrees);

Pixels noise(texq_context *context, int side, const TexelFormat &format);
// Shows that both sides did the same job. On noise, half a texel of shift gives about 0.1.
void require_close(texq_context *context, const Pixels &ours, const Pixels &peers,
                   double most = 0.01);

} // namespace texq::bench
