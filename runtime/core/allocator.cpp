#include "runtime/core/allocator.h"

#include "runtime/core/copy.h"
#include "runtime/core/error.h"
#include "runtime/core/system.h"

#include <utility>

namespace texq {

namespace {

void *allocate_pages(void * /*user*/, std::size_t bytes, std::size_t alignment) {
    return system::allocate_aligned(bytes, alignment);
}

void release_pages(void * /*user*/, void *block) {
    system::release_aligned(block);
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
    return allocate(bytes, cache_line);
}

Block Allocator::allocate(std::size_t bytes, std::size_t alignment) const {
    Block block(static_cast<std::byte *>(allocate_(release_.user, bytes, alignment)), release_);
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
