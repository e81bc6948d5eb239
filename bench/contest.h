// A benchmark case: our call and the peer's, timed by turns.
#pragma once

#include "library.h"

#include <functional>
#include <string>
#include <vector>

namespace texq::bench {

using Action = std::function<void()>;

struct Contest {
    Action ours;
    Action peer; // empty if the build has no peers
    // Throws unless the outputs that were timed are right.
    Action verify;
    double our_work_over_peers = 1;
};

// A row's ratio is the worst of its cases.
struct Case {
    std::string row;
    std::string variant;
    int threads; // 0 for all cores
    std::function<Contest(texq_context *)> prepare;
};

std::vector<Case> library_cases();
// Whole processes, on all cores.
std::vector<Case> command_cases();

Pixels noise(texq_context *context, int side, const TexelFormat &format);
// The tests hold every back end to the scalar reference; here the slowest vouches for the rest.
std::string slowest_backend_name();
void require_same(const Pixels &timed, const Pixels &expected);
// Shows that both sides did the same job. On noise, half a texel of shift gives about 0.1.
void require_close(texq_context *context, const Pixels &ours, const Pixels &peers);

} // namespace texq::bench
