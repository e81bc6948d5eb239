// Written at build time by generators/image/srgb_tables_main.cpp.
#pragma once

#include <array>
#include <cstdint>

namespace texq {

extern const std::array<std::int32_t, 256> linear24_of_u8;
extern const std::array<std::int32_t, 65536> linear24_of_u16;
extern const std::array<std::uint8_t, 65536> u8_of_linear16;
// The same codes, as common/kernel_contract.h describes.
extern const std::array<std::uint16_t, 4096> srgb_steps;
// In 1/256 codes. The last knot is repeated, because full intensity reads the one after it.
extern const std::array<std::int32_t, 65538> u16_knots;

} // namespace texq
