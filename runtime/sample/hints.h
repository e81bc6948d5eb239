// Cache lines that will be needed soon. A blend kernel asks for them a few at a time as it works.
#pragma once

#include "runtime/core/copy.h"
#include "runtime/core/kernels.h"

namespace texq {

class Hints {
  public:
    static constexpr int most = simple_span_samples / block_samples * hints_per_block(16, true);

    // Lines past `most` are dropped. No address need be valid.
    void add_rows(const void *first, std::ptrdiff_t pitch, int rows, std::ptrdiff_t row_bytes) {
        const auto start = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(first));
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

    // For taps along a line: every fourth, from further on.
    void add_offsets(std::uint64_t base, const std::int32_t *offsets, int count) {
        constexpr int lead = 64;
        if (count > lead) {
            base += std::int64_t{offsets[lead]} - offsets[0];
            for (int i = 0; i < count && count_ < most; i += 4) {
                lines_[count_++] = base + offsets[i];
            }
        }
    }

    // For a kernel that takes `wanted` lines. Any more are asked for now.
    const std::uint64_t *take(int wanted) {
        for (int line = std::max(wanted, 0); line < count_; ++line) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            __builtin_prefetch(reinterpret_cast<const void *>(static_cast<std::uintptr_t>(lines_[line])));
        }
        // Earlier hints fill the rest, since they ask for nothing new.
        for (filled_ = std::max(filled_, count_); filled_ < wanted; ++filled_) {
            lines_[filled_] = reinterpret_cast<std::uintptr_t>(this);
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
