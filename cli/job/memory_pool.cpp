#include "cli/job/memory_pool.h"

namespace texq::cli {

namespace {

// Not a std::exception, which would be reported as the job's failure.
struct StartAgain {};

} // namespace

void MemoryPool::run(const std::function<void(const MemoryWatcher &)> &work) {
    Share share;
    for (bool done = false; !done; release(share)) {
        try {
            work([&](std::int64_t bytes) { change(share, bytes); });
            done = true;
        } catch (const StartAgain &) { // NOLINT(bugprone-empty-catch)
        } catch (...) {
            release(share);
            throw;
        }
    }
}

void MemoryPool::change(Share &share, std::int64_t bytes) {
    share.alive += bytes;
    share.peak = std::max(share.peak, share.alive);
    if (bytes <= 0 || std::min(share.peak, limit_) <= share.held) {
        return;
    }
    std::unique_lock lock(mutex_);
    std::uint64_t wanted = share.peak;
    if (share.held == 0) {
        share.first = bytes;
        wanted = std::max(wanted, static_cast<std::uint64_t>(
                                      std::min(static_cast<double>(bytes) * growth_, 0x1p62)));
    }
    wanted = std::min(wanted, limit_);
    const auto fits = [&] { return wanted - share.held <= limit_ - held_; };
    if (share.held > 0 && !fits() && running_.front() != &share) {
        throw StartAgain(); // NOLINT(bugprone-std-exception-baseclass)
    }
    if (share.held == 0 || !fits()) {
        waiting_.insert(share.held == 0 ? waiting_.end() : waiting_.begin(), &share);
        changed_.wait(lock, [&] { return waiting_.front() == &share && fits(); });
        waiting_.pop_front();
        changed_.notify_all();
    }
    if (share.held == 0) {
        running_.push_back(&share);
    }
    held_ += wanted - share.held;
    share.held = wanted;
}

void MemoryPool::release(Share &share) {
    const std::scoped_lock lock(mutex_);
    if (share.held > 0) {
        growth_ = static_cast<double>(share.peak) / static_cast<double>(share.first);
    }
    held_ -= share.held;
    share.held = share.alive = 0;
    running_.remove(&share);
    changed_.notify_all();
}

} // namespace texq::cli
