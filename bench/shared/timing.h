#pragma once

#include <sched.h>

#include <chrono>
#include <functional>

namespace texq::bench {

// Keeps this thread, and those it starts, on the first few of its CPUs.
class Pinned {
  public:
    explicit Pinned(int cpus) {
        sched_getaffinity(0, sizeof allowed_, &allowed_);
        cpu_set_t chosen{};
        for (int cpu = 0; cpu < CPU_SETSIZE && CPU_COUNT(&chosen) < cpus; ++cpu) {
            if (CPU_ISSET(cpu, &allowed_)) {
                CPU_SET(cpu, &chosen);
            }
        }
        sched_setaffinity(0, sizeof chosen, &chosen);
    }
    ~Pinned() { sched_setaffinity(0, sizeof allowed_, &allowed_); }
    Pinned(const Pinned &) = delete;
    Pinned &operator=(const Pinned &) = delete;

  private:
    cpu_set_t allowed_{};
};

inline double seconds(const std::function<void()> &action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace texq::bench
