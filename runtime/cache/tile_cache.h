// Tiles that many textures and threads share, within a budget of bytes.
#pragma once

#include "runtime/core/context.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <vector>

namespace texq {

// A hit takes no lock: it walks a bucket and pins an entry. Entries are reused but never freed, so
// a walk that races with a change can at worst miss, and then looks again under the lock.
class TileCache {
    struct Entry {
        // Added to the pins of an entry that is free or being filled.
        static constexpr std::int32_t closed = INT32_MIN / 2;

        std::atomic<std::uint64_t> key = 0;
        std::atomic<Entry *> next = nullptr;
        std::atomic<std::int32_t> pins = closed;
        std::atomic<std::uint64_t> hits = 0;
        Block texels;
        // The rest need the lock.
        Entry *next_free = nullptr;
        std::uint64_t bytes = 0;
        std::uint64_t hits_at_last_sweep = 0;
        std::uint64_t cost = 0;
        std::uint64_t sweeps_left = 0;
    };

    struct Unpin {
        void operator()(Entry *entry) const { entry->pins.fetch_sub(1, std::memory_order_release); }
    };

  public:
    // Keeps a tile's texels where they are.
    using Pin = std::unique_ptr<Entry, Unpin>;

    struct Wanted {
        std::uint64_t key;
        std::uint64_t bytes;
        std::uint64_t cost; // of filling it again, in loads of one tile
    };

    // A budget of 0 is the default.
    TileCache(Context &context, std::uint64_t budget);

    [[nodiscard]] Context &context() const { return context_; }
    [[nodiscard]] std::uint64_t budget() const { return budget_; }
    // The first of so many keys that nothing has had.
    std::uint64_t new_keys(std::uint64_t count) { return next_key_.fetch_add(count); }

    // Whether the tile was there, or was being filled, a moment ago.
    bool knows(std::uint64_t key) { return linked(key) != nullptr; }
    // Null unless the tile is there.
    Pin find(std::uint64_t key);
    // Calls fill(texels) unless it is there, or another thread is doing so. If that throws, the
    // tile is left out.
    Pin fill_once(const Wanted &tile, const std::function<void(std::byte *)> &fill);

    void count_read(std::uint64_t bytes) { bytes_read_ += bytes; }
    // All but struct_size.
    [[nodiscard]] texq_cache_counts counts() const;

  private:
    std::atomic<Entry *> &bucket(std::uint64_t key);
    Entry *linked(std::uint64_t key);
    Entry &link(const Wanted &tile);
    void unlink(Entry &entry);
    // Gives an evicted tile's memory, if that has this size.
    Block make_room(std::uint64_t bytes);

    Context &context_;
    std::uint64_t budget_;
    std::vector<std::atomic<Entry *>> buckets_;
    std::atomic<std::uint64_t> next_key_ = 1;
    std::atomic<std::uint64_t> bytes_read_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable settled_;
    std::deque<Entry> entries_;
    Entry *free_ = nullptr;
    std::size_t hand_ = 0;
    std::uint64_t misses_ = 0;
    std::uint64_t held_ = 0;
    std::uint64_t peak_ = 0;
};

} // namespace texq
