#pragma once

#include <texq/texq.h>

#include <atomic>
#include <cstdint>
#include <memory>

namespace texq {

// Runs numbered tasks on the caller's thread and on workers that start when first needed, or else
// on the host's pool.
class ThreadPool {
  public:
    explicit ThreadPool(const texq_context_options &options);
    ~ThreadPool();
    ThreadPool(const ThreadPool &) = delete;
    ThreadPool &operator=(const ThreadPool &) = delete;

    [[nodiscard]] int size() const { return threads_; }

    // Calls task(0) to task(count - 1). Once one throws, no more start, and the caller gets its
    // exception. While the workers serve one caller, others work alone instead of waiting, and so
    // does a task.
    template <typename Task> void for_each(std::int64_t count, const Task &task) {
        run(job_of(count, task));
    }

  private:
    struct Job {
        void (*call)(const void *task, std::int64_t index);
        const void *task;
        std::int64_t count;
    };
    class Crew;

    template <typename Task> static Job job_of(std::int64_t count, const Task &task) {
        return {[](const void *erased, std::int64_t index) {
                    (*static_cast<const Task *>(erased))(index);
                },
                &task, count};
    }

    void run(const Job &job);
    void share(const Job &job);
    void run_on_host(const Job &job) const;
    void forget_crew_after_fork();

    int threads_;
    decltype(texq_context_options::run_tasks) hosts_pool_;
    void *user_;
    std::atomic_flag busy_;
    std::unique_ptr<Crew> crew_;
};

} // namespace texq
