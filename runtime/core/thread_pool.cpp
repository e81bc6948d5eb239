#include "runtime/core/thread_pool.h"

#include "common/float_control.h"
#include "runtime/core/arguments.h"
#include "runtime/core/system.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

namespace texq {

namespace {

// A host's pool might never come to the tasks of a task.
thread_local const ThreadPool *pool_of_running_task = nullptr;

} // namespace

class ThreadPool::Crew {
  public:
    explicit Crew(int workers) noexcept {
        try {
            while (std::ssize(workers_) < workers) {
                workers_.emplace_back([this] { serve(); });
            }
        } catch (const std::exception &) { // NOLINT(bugprone-empty-catch)
            // Fewer workers give the same bytes.
        }
    }

    ~Crew() {
        {
            const std::scoped_lock lock(mutex_);
            leaving_ = true;
        }
        posted_.notify_all();
        for (std::thread &worker : workers_) {
            worker.join();
        }
    }

    Crew(const Crew &) = delete;
    Crew &operator=(const Crew &) = delete;

    [[nodiscard]] bool in_this_process() const { return process_ == system::process_id(); }

    void run(const Job &job) {
        std::unique_lock lock(mutex_);
        job_ = job;
        next_ = 0;
        posted_.notify_all();
        take_tasks(lock);
        finished_.wait(lock, [this] { return running_ == 0; });
    }

  private:
    void serve() {
        std::unique_lock lock(mutex_);
        while (!leaving_) {
            take_tasks(lock);
            posted_.wait(lock, [this] { return leaving_ || next_ < job_.count; });
        }
    }

    void take_tasks(std::unique_lock<std::mutex> &lock) {
        while (next_ < job_.count) {
            // Runs of neighbouring tasks share cache lines; they shrink so that all end together.
            const std::int64_t first = next_;
            next_ +=
                std::max<std::int64_t>(1, (job_.count - first) / (2 * std::ssize(workers_) + 2));
            const std::int64_t end = next_;
            ++running_;
            lock.unlock();
            for (std::int64_t index = first; index < end; ++index) {
                job_.call(job_.task, index);
            }
            lock.lock();
            if (--running_ == 0) {
                finished_.notify_one();
            }
        }
    }

    std::int64_t process_ = system::process_id();
    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    Job job_{};
    std::int64_t next_ = 0;
    int running_ = 0;
    bool leaving_ = false;
    std::vector<std::thread> workers_;
};

ThreadPool::ThreadPool(const texq_context_options &options)
    : threads_(in_range(options.threads, 0, TEXQ_MAX_THREADS, "threads") == 0
                   ? system::allowed_cpus()
                   : options.threads),
      hosts_pool_(options.run_tasks), user_(options.user) {}

ThreadPool::~ThreadPool() {
    forget_crew_after_fork();
}

// A child has none of the workers, and their mutex may be held, so it cannot even destroy them.
void ThreadPool::forget_crew_after_fork() {
    if (crew_ && !crew_->in_this_process()) {
        std::ignore = crew_.release();
    }
}

void ThreadPool::run_on_host(const Job &job) const {
    // Several runs of neighbouring tasks for each thread, so that all end at about the same time.
    struct Runs {
        const Job &job;
        std::int32_t count;
    } runs{job, static_cast<std::int32_t>(std::min<std::int64_t>(job.count, 8 * threads_))};
    const texq_task run_one = [](void *erased, std::int32_t run) {
        const ScopedFloatControl modes(float_control::usual);
        const auto &[whole, count] = *static_cast<Runs *>(erased);
        for (std::int64_t index = whole.count * run / count;
             index < whole.count * (run + 1) / count; ++index) {
            whole.call(whole.task, index);
        }
    };
    hosts_pool_(user_, runs.count, run_one, &runs);
}

void ThreadPool::run(const Job &job) {
    if (threads_ == 1 || job.count <= 1 || pool_of_running_task == this) {
        for (std::int64_t index = 0; index < job.count; ++index) {
            job.call(job.task, index);
        }
        return;
    }
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto guarded = [&](std::int64_t index) {
        const ThreadPool *const outer = std::exchange(pool_of_running_task, this);
        try {
            if (!failed.load(std::memory_order_relaxed)) {
                job.call(job.task, index);
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
        pool_of_running_task = outer;
    };
    share(job_of(job.count, guarded));
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void ThreadPool::share(const Job &job) {
    if (hosts_pool_ != nullptr) {
        run_on_host(job);
        return;
    }
    bool shared = false;
    if (!busy_.test_and_set(std::memory_order_acquire)) {
        forget_crew_after_fork();
        if (!crew_) {
            crew_.reset(new (std::nothrow) Crew(threads_ - 1));
        }
        shared = crew_ != nullptr;
        if (shared) {
            crew_->run(job);
        }
        busy_.clear(std::memory_order_release);
    }
    for (std::int64_t index = 0; !shared && index < job.count; ++index) {
        job.call(job.task, index);
    }
}

} // namespace texq
