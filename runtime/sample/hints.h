// Cache lines that will be needed soon. A blend kernel asks for them a few at a time as it works.
#pragma once

#include "common/processor.h"
#include "runtime/core/copy.h"
#include "runtime/core/kernels.h"

#include <span>

namespace texq {

// As the kernels take an address.
inline std::uint64_t address_in(const void *pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

class Hints {
  public:
    static constexpr int most = simple_span_samples / block_samples * hints_per_block(16, true);

    // Lines past `most` are dropped. No address need be valid.
    void add_rows(const void *first, std::ptrdiff_t pitch, int rows, std::ptrdiff_t row_bytes) {
        const std::uint64_t start = address_in(first);
        // A row's first line is the last one of the tile before it.
        const auto across = static_cast<int>((row_bytes + cache_line - 1) / cache_line);
        rows = std::min(rows, (most - count_) / across);
        std::uint64_t *to = &lines_[count_];
        for (int line = 0; line < across; ++line) {
            std::uint64_t address = start + row_bytes - 1 - line * cache_line;
            for (int row = 0; row < rows; ++row, address += pitch) {
                *to++ = address;
            }
        }
        count_ += rows * across;
    }

    void add(const void *first, std::ptrdiff_t bytes) {
        add_rows(first, cache_line, static_cast<int>(bytes / cache_line), 1);
    }

    // For taps along a line: every fourth, from half the line further on.
    void add_offsets(std::uint64_t base, const std::int32_t *offsets, int count) {
        constexpr int spacing = 4;
        const int lead = count / 2;
        const std::uint64_t moved = base + (std::int64_t{offsets[lead]} - offsets[0]);
        const int lines = std::min(count / spacing, most - count_);
        std::uint64_t *const to = &lines_[count_];
        for (int line = 0; line < lines; ++line) {
            to[line] = moved + offsets[line * spacing];
        }
        count_ += lines;
    }

    // For a kernel that takes `wanted` lines. Any more are asked for now.
    const std::uint64_t *take(int wanted) {
        for (const std::uint64_t line :
             std::span(lines_).first(count_).subspan(std::min(wanted, count_))) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            prefetch(reinterpret_cast<const void *>(static_cast<std::uintptr_t>(line)));
        }
        // Earlier hints fill the rest, since they ask for nothing new.
        filled_ = std::max(filled_, count_);
        if (filled_ < wanted) {
            std::fill(lines_.begin() + filled_, lines_.begin() + wanted, address_in(this));
            filled_ = wanted;
        }
        count_ = 0;
        return lines_.data();
    }

  private:
    int count_ = 0;
    int filled_ = 0;
    std::array<std::uint64_t, most + 1> lines_;
};

} // namespace texq
