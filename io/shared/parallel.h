// Threads for file work.
#pragma once

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace texq {

// 0 means one for each CPU that this process may run on. There are fewer if their stacks and heaps
// would take much of a limit on address space, since libraries may not survive running out of it.
inline int thread_count(int asked) {
    constexpr rlim_t room_for_each = rlim_t{256} << 20;
    if (cpu_set_t allowed{}; asked == 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        asked = CPU_COUNT(&allowed);
    }
    rlimit space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return std::max(static_cast<int>(std::min<rlim_t>(asked, space.rlim_cur / room_for_each)), 1);
}

// Calls work(index) for each index below `count`, and passes on an exception.
template <typename Work> void in_parallel(int count, int threads, const Work &work) {
    std::atomic<int> next = 0;
    const auto take_turns = [&] {
        for (int index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::vector<std::future<void>> helpers;
    try {
        for (int helper = 1; helper < std::min(count, thread_count(threads)); ++helper) {
            helpers.push_back(std::async(std::launch::async, take_turns));
        }
    } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch)
        // Those that did start do the work.
    }
    take_turns();
    for (std::future<void> &helper : helpers) {
        helper.get();
    }
}

} // namespace texq
