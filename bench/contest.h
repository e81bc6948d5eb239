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
    Action peer; // empty if the build has no OpenCV
    // Throws unless the outputs that were timed are right.
    Action verify;
    double our_work_over_peers = 1;
};

// A row's ratio is the worst of its cases.
struct Case {
    std::string row;
    std::string variant;
    int threads;
    std::function<Contest(texq_context *)> prepare;
};

std::vector<Case> all_cases();

} // namespace texq::bench
