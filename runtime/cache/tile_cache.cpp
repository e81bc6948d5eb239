#include "runtime/cache/tile_cache.h"

#include <bit>
#include <utility>

namespace texq {

namespace {

constexpr std::uint64_t default_budget = std::uint64_t{256} << 20;

std::size_t buckets_for(std::uint64_t budget) {
    constexpr std::uint64_t small_tile = 4096;
    return static_cast<std::size_t>(
        std::bit_ceil(std::clamp<std::uint64_t>(budget / small_tile, 1 << 8, 1 << 20)));
}

} // namespace

TileCache::TileCache(Context &context, std::uint64_t budget)
    : context_(context), budget_(budget == 0 ? default_budget : budget),
      buckets_(buckets_for(budget_)) {
    if (context.gpu) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "a texture in tiles or pieces needs a CPU back end, not '",
               context.backend.name, "'");
    }
}

std::atomic<TileCache::Entry *> &TileCache::bucket(std::uint64_t key) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return buckets_[(key * golden_ratio >> 40) & (buckets_.size() - 1)];
}

TileCache::Entry *TileCache::linked(std::uint64_t key) {
    Entry *entry = bucket(key);
    while (entry != nullptr && entry->key != key) {
        entry = entry->next;
    }
    return entry;
}

TileCache::Pin TileCache::find(std::uint64_t key) {
    Pin pin(linked(key));
    // It may have become another tile's just before it was pinned.
    if (!pin || pin->pins.fetch_add(1, std::memory_order_acquire) < 0 || pin->key != key) {
        return nullptr;
    }
    pin->hits.fetch_add(1, std::memory_order_relaxed);
    return pin;
}

TileCache::Pin TileCache::fill_once(const Wanted &tile,
                                    const std::function<void(std::byte *)> &fill) {
    std::unique_lock lock(mutex_);
    for (; linked(tile.key) != nullptr; settled_.wait(lock)) {
        if (Pin pin = find(tile.key)) {
            return pin;
        }
    }
    Block texels = make_room(tile.bytes);
    Entry &entry = link(tile);
    lock.unlock();
    try {
        if (!texels) {
            texels = context_.allocator.allocate_loosely(tile.bytes);
        }
        fill(texels.get());
    } catch (...) {
        lock.lock();
        unlink(entry);
        settled_.notify_all();
        throw;
    }
    lock.lock();
    entry.texels = std::move(texels);
    entry.pins.fetch_add(1 - Entry::closed, std::memory_order_release);
    settled_.notify_all();
    return Pin(&entry);
}

TileCache::Entry &TileCache::link(const Wanted &tile) {
    Entry &entry = free_ == nullptr ? entries_.emplace_back() : *free_;
    free_ = entry.next_free;
    entry.bytes = tile.bytes;
    entry.cost = entry.sweeps_left = tile.cost;
    entry.hits_at_last_sweep = entry.hits;
    entry.key = tile.key;
    entry.next = bucket(tile.key).load();
    bucket(tile.key) = &entry;
    ++misses_;
    held_ += tile.bytes + sizeof entry;
    peak_ = std::max(peak_, held_);
    return entry;
}

void TileCache::unlink(Entry &entry) {
    std::atomic<Entry *> *before = &bucket(entry.key);
    while (*before != &entry) {
        before = &before->load()->next;
    }
    *before = entry.next.load();
    entry.next_free = std::exchange(free_, &entry);
    held_ -= entry.bytes + sizeof entry;
}

// A clock, in which a tile outlasts as many sweeps as it cost loads. Otherwise the tiles that a
// small mip is built from would evict its neighbours, which would then be built again.
Block TileCache::make_room(std::uint64_t bytes) {
    Block reused;
    std::uint64_t sweeps = 1;
    std::size_t passed = 0;
    bool may_go_later = false;
    while (held_ > 0 && held_ + bytes + sizeof(Entry) > budget_) {
        if (passed++ == entries_.size()) {
            sweeps *= 2;
            // Other threads' hits could keep it going for ever.
            if (!std::exchange(may_go_later, false) || sweeps == 0) {
                break;
            }
            passed = 1;
        }
        Entry &entry = entries_[hand_++ % entries_.size()];
        std::int32_t unpinned = 0;
        if (entry.pins != unpinned) {
            continue;
        }
        if (const std::uint64_t hits = entry.hits;
            std::exchange(entry.hits_at_last_sweep, hits) != hits) {
            entry.sweeps_left = entry.cost;
        } else if (entry.sweeps_left > sweeps) {
            entry.sweeps_left -= sweeps;
        } else if (entry.pins.compare_exchange_strong(unpinned, Entry::closed)) {
            Block freed = std::move(entry.texels);
            if (entry.bytes == bytes) {
                reused = std::move(freed);
            }
            unlink(entry);
        }
        may_go_later = true;
    }
    return reused;
}

texq_cache_counts TileCache::counts() const {
    const std::scoped_lock lock(mutex_);
    texq_cache_counts counted{};
    for (const Entry &entry : entries_) {
        counted.hits += entry.hits;
    }
    counted.misses = misses_;
    counted.bytes_read = bytes_read_;
    counted.bytes_held = held_;
    counted.peak_bytes = peak_;
    return counted;
}

} // namespace texq
