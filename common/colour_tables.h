// What the kernels of colour tables must agree on with the runtime.
#pragma once

#include <array>
#include <cstdint>

namespace texq {

enum class LookUp : std::uint8_t { tetrahedral, trilinear, curves };

// A channel's place in a table is (number - least) * scale, and its result is an entry times
// `gain`.
struct TableTerms {
    std::array<float, 3> least;
    std::array<float, 3> scale;
    float gain;
};

} // namespace texq
