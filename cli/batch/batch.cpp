#include "cli/batch/batch.h"

#include "cli/job/console.h"
#include "cli/job/formats.h"
#include "cli/job/memory_pool.h"
#include "cli/job/name_patterns.h"
#include "io/shared/parallel.h"

#include <boost/algorithm/string/join.hpp>
#include <malloc.h>

namespace texq::cli {

void run_batch(const std::vector<std::filesystem::path> &inputs, const Options &options,
               const std::function<void(int, const MemoryWatcher &)> &work) {
    const std::uint64_t limit = options.budget().limit();
    MemoryPool memory(limit - std::min(options.memory_in_use, limit - 1));
    if (options.max_memory != 0) {
        // Otherwise each thread's heap keeps the images that it has freed.
        mallopt(M_MMAP_THRESHOLD, 1 << 18);
    }
    const std::string of_all = " of " + std::to_string(inputs.size()) + " files";
    Strings failed(inputs.size());
    std::atomic<int> done = 0;
    show_progress("0" + of_all);
    in_parallel(static_cast<int>(inputs.size()), options.threads, [&](int index) {
        try {
            memory.run([&](const MemoryWatcher &watcher) { work(index, watcher); });
        } catch (const std::exception &failure) {
            const std::string &name = failed[index] = inputs[index];
            const std::string cause = failure.what();
            say(cause.find(name) == std::string::npos ? name + ": " + cause : cause);
        }
        show_progress(std::to_string(++done) + of_all);
    });
    show_progress("");
    std::erase(failed, "");
    if (!failed.empty()) {
        throw std::runtime_error(std::to_string(failed.size()) + of_all +
                                 " failed: " + boost::join(failed, ", "));
    }
}

void for_each_frame(const Options &options, const std::function<void(const Options &)> &work) {
    if (!options.frames) {
        work(options);
        return;
    }
    output_container(options);
    if (!has_frame_number(options.output)) {
        throw UsageError(
            "with --frames, the output's name needs #### or %04d for the frame's number");
    }
    const auto [first, last] = *options.frames;
    const std::filesystem::path &other = options.over.empty() ? options.map : options.over;
    const bool named_by_other = !is_sequence(options.input) && is_sequence(other);
    std::vector<std::filesystem::path> inputs;
    for (int number = first; number <= last; ++number) {
        inputs.push_back(frame_source(named_by_other ? other : options.input, number));
    }
    run_batch(inputs, options, [&, first = first](int index, const MemoryWatcher &watcher) {
        Options frame = options;
        frame.memory_watcher = watcher;
        frame.input = frame_source(options.input, first + index);
        frame.map = frame_source(options.map, first + index);
        frame.over = frame_source(options.over, first + index);
        frame.frame_index = index;
        frame.output = with_frame_number(options.output, first + index);
        work(frame);
    });
}

PlanCache plans_for(const Options &options) {
    // A layer of IDs has a sampler of its own.
    constexpr int jobs = 2;
    const bool repeats = options.frames && !is_sequence(options.map);
    return PlanCache(repeats ? jobs : 0, options.budget().limit() / 4 / jobs);
}

} // namespace texq::cli
