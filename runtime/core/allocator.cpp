#include "runtime/core/allocator.h"

#include "runtime/core/copy.h"
#include "runtime/core/error.h"

#include <sys/mman.h>

#include <cstdlib>
#include <utility>

namespace texq {

namespace {

// A rotated read crosses a small page with every row, so large blocks ask for huge pages.
void *allocate_pages(void * /*user*/, std::size_t bytes, std::size_t alignment) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const bool large = bytes >= huge_page;
    void *block = nullptr;
    if (posix_memalign(&block, large ? huge_page : alignment, bytes) != 0) {
        return nullptr;
    }
    if (large) {
        madvise(block, bytes, MADV_HUGEPAGE);
    }
    return block;
}

void release_pages(void * /*user*/, void *block) {
    std::free(block);
}

} // namespace

Allocator::Allocator(const texq_context_options &options)
    : allocate_(options.allocate), release_{options.release, options.user} {
    if ((options.allocate == nullptr) != (options.release == nullptr)) {
        refuse(TEXQ_ERROR_ARGUMENT, "allocate and release must be set together");
    }
    if (allocate_ == nullptr) {
        allocate_ = allocate_pages;
        release_.release = release_pages;
    }
}

Block Allocator::allocate(std::size_t bytes) const {
    Block block(static_cast<std::byte *>(allocate_(release_.user, bytes, cache_line)), release_);
    if (!block) {
        refuse(TEXQ_ERROR_MEMORY, "could not allocate ", bytes, " bytes");
    }
    return block;
}

void Scratch::release() {
    Memory freed;
    const std::scoped_lock lock(mutex_);
    std::swap(freed, kept_);
}

Scratch::Loan::Loan(Scratch &scratch, const Allocator &allocator, std::size_t bytes)
    : scratch_(scratch) {
    std::unique_lock lock(scratch.mutex_);
    memory_ = std::exchange(scratch.kept_, {});
    lock.unlock();
    if (memory_.bytes < bytes) {
        memory_.block.reset();
        memory_ = {allocator.allocate(bytes), bytes};
    }
}

Scratch::Loan::~Loan() {
    const std::scoped_lock lock(scratch_.mutex_);
    if (memory_.bytes > scratch_.kept_.bytes) {
        std::swap(memory_, scratch_.kept_);
    }
}

} // namespace texq
