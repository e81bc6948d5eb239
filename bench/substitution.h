// Changes a live context's kernels, so that two schedules are timed on the very same memory.
#pragma once

#include <texq/texq.h>

#include <functional>
#include <string>
#include <vector>

namespace texq::bench {

// Gives an action that installs the back end's own table with these changes. A change is
// KERNEL=LIBRARY, for a shared object that defines texq_candidate, or a Traversal's FIELD=NUMBER.
std::function<void()> substitution(texq_context *context, const std::vector<std::string> &changes);

} // namespace texq::bench
