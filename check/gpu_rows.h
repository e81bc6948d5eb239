#pragma once

#include <ostream>

namespace texq {

// Prints the rows of "Speed" in docs/gpu.md. Gives whether the timed outputs were right.
bool time_gpu_rows(const char *backend, std::ostream &out);

} // namespace texq
