#pragma once

#include <ostream>

namespace texq {

// Prints the GPU rows of docs/performance.md. Gives whether the timed outputs were right.
bool time_gpu_rows(const char *backend, std::ostream &out);

} // namespace texq
