// What lies past a level's edges.
#pragma once

#include "common/kernel_contract.h"
#include "runtime/core/arguments.h"

#include <algorithm>

namespace texq {

static_assert(static_cast<int>(AddressMode::wrap) == TEXQ_ADDRESS_WRAP);
static_assert(static_cast<int>(AddressMode::border) == TEXQ_ADDRESS_BORDER);

inline AddressMode address_mode(std::int32_t given, AddressMode fallback, const char *name) {
    return choice_or(fallback, given, TEXQ_ADDRESS_BORDER, name);
}

// Which row or column to fetch, for filters that walk a level in order; -1 for the border.
inline int addressed(int index, int size, AddressMode mode) {
    const auto modulo = [index](int period) { return (index % period + period) % period; };
    switch (mode) {
    case AddressMode::wrap:
        return modulo(size);
    case AddressMode::mirror:
        return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    case AddressMode::mirror_once:
        return std::min(std::max(index, -1 - index), size - 1);
    case AddressMode::border:
        return index >= 0 && index < size ? index : -1;
    default:
        return std::clamp(index, 0, size - 1);
    }
}

} // namespace texq
