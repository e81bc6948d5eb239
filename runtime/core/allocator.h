// Memory for texels and scratch, from the host's allocator or our own.
#pragma once

#include <texq/texq.h>

#include <cstddef>
#include <memory>
#include <mutex>

namespace texq {

struct Release {
    void (*release)(void *user, void *block) = nullptr;
    void *user = nullptr;

    void operator()(std::byte *block) const { release(user, block); }
};

using Block = std::unique_ptr<std::byte, Release>;

class Allocator {
  public:
    explicit Allocator(const texq_context_options &options);

    // Aligned to a cache line.
    [[nodiscard]] Block allocate(std::size_t bytes) const;
    // For blocks that come and go. glibc cannot put an aligned one where one of its size has been.
    [[nodiscard]] Block allocate_loosely(std::size_t bytes) const {
        return allocate(bytes, alignof(std::max_align_t));
    }
    void release(std::byte *block) const { release_(block); }

  private:
    [[nodiscard]] Block allocate(std::size_t bytes, std::size_t alignment) const;

    void *(*allocate_)(void *user, std::size_t bytes, std::size_t alignment);
    Release release_;
};

// One block that calls borrow in turn. A call that finds it taken, or too small, allocates its own.
class Scratch {
  public:
    struct Memory {
        Block block;
        std::size_t bytes = 0;
    };

    class Loan {
      public:
        Loan(Scratch &scratch, const Allocator &allocator, std::size_t bytes);
        ~Loan();
        Loan(const Loan &) = delete;
        Loan &operator=(const Loan &) = delete;

        [[nodiscard]] std::byte *data() const { return memory_.block.get(); }

      private:
        Scratch &scratch_;
        Memory memory_;
    };

    // Frees the block, unless a call has it.
    void release();

  private:
    std::mutex mutex_;
    Memory kept_;
};

} // namespace texq
