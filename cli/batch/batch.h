// Many jobs from one command line.
#pragma once

#include "cli/job/options.h"
#include "io/shared/plan_cache.h"

#include <functional>

namespace texq::cli {

// Calls work(index, watcher) for each input, on as many threads as --max-memory allows and with
// progress shown. A failure is printed and the rest go on; at the end an exception names the inputs
// that failed.
void run_batch(const std::vector<std::filesystem::path> &inputs, const Options &options,
               const std::function<void(int, const MemoryWatcher &)> &work);

// Calls work() with each frame's names, or once if there is no --frames.
void for_each_frame(const Options &options, const std::function<void(const Options &)> &work);

// For the warps or remaps of `--frames`. It plans nothing for a single file.
PlanCache plans_for(const Options &options);

} // namespace texq::cli
