#pragma once

#include "io/shared/library.h"

#include <atomic>
#include <cstdint>
#include <functional>

namespace texq {

// Refuses a size past the library's limits for any image, or with OverBudget for a held one.
void check_image_sides(std::int64_t width, std::int64_t height);
void check_image_size(std::int64_t width, std::int64_t height);

// Refuses a header whose size needs at least `least_bytes` of a file that has only `bytes`.
void check_claim(std::int64_t width, std::int64_t height, std::uint64_t least_bytes,
                 std::uint64_t bytes);
// The same for a format whose images need not be held.
void check_claim_of_pieces(std::int64_t width, std::int64_t height, std::uint64_t least_bytes,
                           std::uint64_t bytes);

// No deflated stream grows by more.
constexpr std::uint64_t deflate_ratio = 1032;

// A job that fails in this way might still be done in pieces.
class OverBudget : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Hears of bytes before they are allocated, and may wait or throw. Freed bytes are negative.
using MemoryWatcher = std::function<void(std::int64_t)>;

// A limit on the bytes of the images that are alive at once. Copies share it.
class MemoryBudget {
  public:
    // 0 is the machine's memory. What is `reserved` is already in use.
    explicit MemoryBudget(std::uint64_t bytes = 0, MemoryWatcher watcher = {},
                          std::uint64_t reserved = 0);

    [[nodiscard]] Pixels allocate(std::int64_t width, std::int64_t height,
                                  const TexelFormat &format) const;
    // If the image fits, obtain(bytes) is called for a block that free() releases.
    [[nodiscard]] Pixels adopt(std::int64_t width, std::int64_t height, const TexelFormat &format,
                               const std::function<void *(std::size_t)> &obtain) const;

    // For texels in a file's own form.
    [[nodiscard]] std::shared_ptr<std::byte[]> allocate_bytes(std::uint64_t bytes) const;

    [[nodiscard]] std::uint64_t limit() const { return limit_; }
    // It counts with this one, but refuses nothing.
    [[nodiscard]] MemoryBudget unlimited() const;

  private:
    [[nodiscard]] std::shared_ptr<std::byte[]>
    take(std::uint64_t bytes, const std::string &purpose,
         const std::function<void *(std::size_t)> &obtain) const;

    MemoryWatcher watcher_;
    std::uint64_t limit_;
    std::shared_ptr<std::atomic<std::uint64_t>> used_;
};

} // namespace texq
