#pragma once

#include <cstdint>

namespace texq::bench {

// What a renderer would write for itself: one RGBA8 sample of a square whose side is a power of
// two.
void plain_bilinear(const std::uint8_t *texels, int side, float u, float v, std::uint8_t *result);

} // namespace texq::bench
