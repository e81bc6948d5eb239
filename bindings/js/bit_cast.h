// Debian 12's Emscripten comes with a standard library from before std::bit_cast.
#pragma once

#include <version>

#ifndef __cpp_lib_bit_cast
namespace std { // NOLINT(bugprone-std-namespace-modification)
template <typename To, typename From> constexpr To bit_cast(const From &from) noexcept {
    return __builtin_bit_cast(To, from);
}
} // namespace std
#endif
