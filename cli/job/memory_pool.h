// One limit on memory for jobs that run at once.
#pragma once

#include "io/shared/memory_budget.h"

#include <condition_variable>
#include <list>
#include <mutex>

namespace texq::cli {

// A job's needs show only as it goes. So it starts with a share that is guessed from the last
// job's, and starts again later if it needs more than is free. The oldest job waits instead, so one
// always ends.
class MemoryPool {
  public:
    explicit MemoryPool(std::uint64_t limit) : limit_(limit) {}

    // The work gives the watcher to each of its budgets, and may be called more than once.
    void run(const std::function<void(const MemoryWatcher &)> &work);

  private:
    struct Share {
        std::uint64_t first = 0; // allocation
        std::uint64_t alive = 0;
        std::uint64_t peak = 0; // in any attempt
        std::uint64_t held = 0;
    };

    void change(Share &share, std::int64_t bytes);
    void release(Share &share);

    std::uint64_t limit_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t held_ = 0;
    double growth_ = 2;                // from a job's first allocation to its peak
    std::list<const Share *> running_; // these two have the oldest first
    std::list<const Share *> waiting_;
};

} // namespace texq::cli
