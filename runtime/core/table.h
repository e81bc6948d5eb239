// A std::vector whose memory comes from a context's allocator.
#pragma once

#include "runtime/core/allocator.h"

#include <vector>

namespace texq {

template <typename T> struct TableAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name

    TableAllocator(const Allocator &allocator) : source(&allocator) {}
    template <typename Other>
    TableAllocator(const TableAllocator<Other> &other) : source(other.source) {}

    T *allocate(std::size_t count) {
        return reinterpret_cast<T *>(source->allocate(count * sizeof(T)).release());
    }
    void deallocate(T *block, std::size_t /*count*/) {
        source->release(reinterpret_cast<std::byte *>(block));
    }
    bool operator==(const TableAllocator &) const = default;

    const Allocator *source;
};

template <typename T> using Table = std::vector<T, TableAllocator<T>>;

} // namespace texq
