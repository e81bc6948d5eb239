// Which kernel tables this build has and this CPU can run.
#pragma once

#include "kernels.h"

namespace texq {

struct Backend {
    const char *name;
    const Kernels *kernels;
    bool (*runs_here)();
};

// Fastest first; null past the last.
const Backend *usable_backend(int index);

// Null or "auto" gives the fastest.
const Backend &choose_backend(const char *name);

} // namespace texq
