// What lies past a level's edges.
#pragma once

#include "common/kernel_contract.h"
#include "runtime/core/arguments.h"

#include <algorithm>

namespace texq {

static_assert(static_cast<int>(AddressMode::wrap) == TEXQ_ADDRESS_WRAP);
static_assert(static_cast<int>(AddressMode::mirror_101) == TEXQ_ADDRESS_MIRROR_101);

inline AddressMode address_mode(std::int32_t given, AddressMode fallback, const char *name) {
    return choice_or(fallback, given, TEXQ_ADDRESS_MIRROR_101, name);
}

// As the filters with more taps than a quad have it.
constexpr AddressMode for_wide_filters(AddressMode mode) {
    return mode == AddressMode::poles ? AddressMode::over_poles : mode;
}

// The side that points count.
constexpr int counted_side(int size, AddressMode mode) {
    return mode == AddressMode::mirror_101 ? std::max(2 * size - 2, 1) : size;
}

// In texels, or 0 for a mode that does not repeat.
constexpr int period_of(int size, AddressMode mode) {
    if (mode == AddressMode::wrap || mode == AddressMode::mirror_101) {
        return counted_side(size, mode);
    }
    return mode == AddressMode::mirror ? 2 * size : 0;
}

// Which row or column to fetch, for code that walks a level in order; -1 for the border, or
// past an edge of a sphere.
inline int addressed(int index, int size, AddressMode mode) {
    if (index >= 0 && index < size) {
        return index;
    }
    const int period = period_of(size, mode);
    const int rest = period == 0 ? 0 : (index % period + period) % period;
    switch (mode) {
    case AddressMode::wrap:
        return rest;
    case AddressMode::mirror:
        return std::min(rest, period - 1 - rest);
    case AddressMode::mirror_101:
        return std::min(rest, period - rest);
    case AddressMode::mirror_once:
        return std::min(std::max(index, -1 - index), size - 1);
    case AddressMode::clamp:
        return std::clamp(index, 0, size - 1);
    default:
        return -1;
    }
}

} // namespace texq
