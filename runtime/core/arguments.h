// Checks on what callers pass in.
#pragma once

#include "runtime/core/error.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>

namespace texq {

template <typename T> T &required(T *pointer, const char *name) {
    if (pointer == nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is null");
    }
    return *pointer;
}

inline void require_pointer(const void *pointer, const char *name) {
    required(static_cast<const std::byte *>(pointer), name);
}

inline std::int32_t in_range(std::int32_t value, std::int32_t low, std::int32_t high,
                             const char *name) {
    if (value < low || value > high) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is ", value, "; it must be from ", low, " to ", high);
    }
    return value;
}

// 0 stands for the default.
template <typename Choice>
Choice choice_or(Choice fallback, std::int32_t value, std::int32_t largest, const char *name) {
    return in_range(value, 0, largest, name) == 0 ? fallback : static_cast<Choice>(value);
}

inline void require_finite(double value, const char *name) {
    if (!std::isfinite(value)) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is ", value, "; it must be finite");
    }
}

inline void check_share(double value, const char *name) {
    if (!(value >= 0 && value <= 1)) {
        refuse(TEXQ_ERROR_ARGUMENT, name, " is ", value, "; it must be from 0 to 1");
    }
}

inline void check_reach(std::int64_t count, std::int64_t stride, const char *name) {
    // A short batch with a usual stride is spared the division.
    constexpr std::int64_t small = std::numeric_limits<std::int32_t>::max();
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    const bool is_usual = count <= small && stride <= small && stride >= -small;
    if (!is_usual && count > 0 && (stride > most / count || stride < -most / count)) {
        refuse(TEXQ_ERROR_LIMIT, "count ", count, " with ", name, " ", stride,
               " reaches past all memory");
    }
}

inline void check_flags(std::uint32_t flags, std::uint32_t known) {
    if ((flags & ~known) != 0) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "flags is ", flags,
               ", with bits that this release does not know");
    }
}

// Reads a size-tagged struct from any release. Fields that it lacks are zero, as are all of a null
// one's; fields that this release lacks must be zero.
template <typename Struct> Struct read_tagged(const Struct *given, const char *name) {
    constexpr std::uint32_t largest_plausible = 4096;
    Struct known{};
    if (given == nullptr) {
        return known;
    }
    const auto *bytes = reinterpret_cast<const std::byte *>(given);
    std::uint32_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    if (size == sizeof known) {
        return *given;
    }
    if (size < sizeof size || size > largest_plausible || size % sizeof size != 0) {
        refuse(TEXQ_ERROR_ARGUMENT, name, ".struct_size is ", size, "; set it to sizeof(", name,
               "), ", sizeof known);
    }
    for (std::size_t offset = sizeof known; offset < size; ++offset) {
        if (bytes[offset] != std::byte{0}) {
            refuse(TEXQ_ERROR_UNSUPPORTED, name, " sets a field at byte ", offset, ", which texq ",
                   texq_version(), " does not know");
        }
    }
    std::memcpy(&known, bytes, std::min<std::size_t>(size, sizeof known));
    return known;
}

// Fills in as much of the caller's struct as its struct_size holds.
template <typename Struct> void write_tagged(Struct known, Struct *given, const char *name) {
    known.struct_size = read_tagged(given, name).struct_size;
    std::memcpy(given, &known, std::min<std::size_t>(known.struct_size, sizeof known));
}

} // namespace texq
