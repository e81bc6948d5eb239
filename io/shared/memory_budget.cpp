#include "io/shared/memory_budget.h"

#include "io/shared/numbers.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

namespace texq {

namespace {

std::string amount(std::uint64_t bytes) {
    return bytes < (10 << 20) ? std::to_string(bytes) + " bytes"
                              : std::to_string(bytes >> 20) + " MB";
}

std::string past_limits(std::int64_t width, std::int64_t height) {
    return size_text(width, height) + " is past the limits of " + std::to_string(TEXQ_MAX_SIDE) +
           " texels a side and " + std::to_string(TEXQ_MAX_TEXELS) + " in memory";
}

// Huge pages spare a large image most of its page faults.
void *allocate_pages(std::size_t bytes) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const bool large = bytes >= 4 * huge_page;
    void *block = nullptr;
    if (posix_memalign(&block, large ? huge_page : 64, bytes) != 0) {
        throw std::bad_alloc();
    }
    if (large) {
        madvise(block, bytes, MADV_HUGEPAGE);
    }
    return block;
}

} // namespace

void check_image_sides(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) {
        throw std::runtime_error("its size is " + size_text(width, height));
    }
    if (width > TEXQ_MAX_SIDE || height > TEXQ_MAX_SIDE) {
        throw std::runtime_error(past_limits(width, height));
    }
}

void check_image_size(std::int64_t width, std::int64_t height) {
    check_image_sides(width, height);
    if (width * height > TEXQ_MAX_TEXELS) {
        throw OverBudget(past_limits(width, height));
    }
}

void check_claim(std::int64_t width, std::int64_t height, std::uint64_t least_bytes,
                 std::uint64_t bytes) {
    check_image_size(width, height);
    check_claim_of_pieces(width, height, least_bytes, bytes);
}

void check_claim_of_pieces(std::int64_t width, std::int64_t height, std::uint64_t least_bytes,
                           std::uint64_t bytes) {
    check_image_sides(width, height);
    if (least_bytes > bytes) {
        throw std::runtime_error("the file is truncated: it is too short for " +
                                 size_text(width, height) + " texels");
    }
}

MemoryBudget::MemoryBudget(std::uint64_t bytes, MemoryWatcher watcher, std::uint64_t reserved)
    : watcher_(watcher ? std::move(watcher) : [](std::int64_t /*bytes*/) {}),
      limit_(bytes != 0 ? bytes : sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
      used_(std::make_shared<std::atomic<std::uint64_t>>(reserved)) {}

Pixels MemoryBudget::allocate(std::int64_t width, std::int64_t height,
                              const TexelFormat &format) const {
    return adopt(width, height, format, allocate_pages);
}

Pixels MemoryBudget::adopt(std::int64_t width, std::int64_t height, const TexelFormat &format,
                           const std::function<void *(std::size_t)> &obtain) const {
    check_image_size(width, height);
    return {static_cast<int>(width), static_cast<int>(height), format,
            take(width * height * format.texel_bytes(),
                 "with " + size_text(width, height) + " texels", obtain)};
}

std::shared_ptr<std::byte[]> MemoryBudget::allocate_bytes(std::uint64_t bytes) const {
    return take(bytes, "to be unpacked", allocate_pages);
}

MemoryBudget MemoryBudget::unlimited() const {
    MemoryBudget copy = *this;
    copy.limit_ = UINT64_MAX;
    return copy;
}

std::shared_ptr<std::byte[]>
MemoryBudget::take(std::uint64_t bytes, const std::string &purpose,
                   const std::function<void *(std::size_t)> &obtain) const {
    if (bytes > limit_ || *used_ + bytes > limit_) {
        throw OverBudget(purpose + " it needs " + amount(*used_ + bytes) +
                         ", and --max-memory is " + amount(limit_));
    }
    watcher_(static_cast<std::int64_t>(bytes));
    auto *const block = static_cast<std::byte *>(obtain(bytes));
    *used_ += bytes;
    return {block, [used = used_, watcher = watcher_, bytes](std::byte *texels) {
                std::free(texels);
                *used -= bytes;
                watcher(-static_cast<std::int64_t>(bytes));
            }};
}

} // namespace texq
