#pragma once

#include "io/shared/library.h"

#include <atomic>
#include <cstdint>
#include <functional>

namespace texq {

// Refuses a size past the library's limits.
void check_image_size(std::int64_t width, std::int64_t height);

// A limit on the bytes of the images that are alive at once. Copies share it.
class MemoryBudget {
  public:
    // 0 is the machine's memory.
    explicit MemoryBudget(std::uint64_t bytes = 0);

    [[nodiscard]] Pixels allocate(std::int64_t width, std::int64_t height,
                                  const TexelFormat &format) const;
    // If the image fits, obtain(bytes) is called for a block that free() releases.
    [[nodiscard]] Pixels adopt(std::int64_t width, std::int64_t height, const TexelFormat &format,
                               const std::function<void *(std::size_t)> &obtain) const;

    [[nodiscard]] std::uint64_t limit() const { return limit_; }

  private:
    std::uint64_t limit_;
    std::shared_ptr<std::atomic<std::uint64_t>> used_;
};

} // namespace texq
