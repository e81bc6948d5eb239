// KTX2's fixed records, as they lie in a file.
#pragma once

#include <array>
#include <cstdint>

namespace texq::ktx2 {

using Identifier = std::array<std::uint8_t, 12>;
constexpr Identifier identifier{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};

struct Header {
    Identifier magic = identifier;
    std::uint32_t vulkan_format = 0;
    std::uint32_t type_size = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t depth = 0;
    std::uint32_t layers = 0;
    std::uint32_t faces = 1;
    std::uint32_t levels = 0;
    std::uint32_t supercompression = 0;
    std::uint32_t descriptor_offset = 0;
    std::uint32_t descriptor_bytes = 0;
    std::uint32_t pairs_offset = 0;
    std::uint32_t pairs_bytes = 0;
    std::array<std::uint64_t, 2> supercompression_data{};
};

struct Level {
    std::uint64_t offset;
    std::uint64_t bytes;
    std::uint64_t uncompressed_bytes;
};

constexpr std::uint8_t linear_transfer = 1;
constexpr std::uint8_t srgb_transfer = 2;
constexpr std::uint8_t premultiplied_flag = 1;

// The data format descriptor, which its samples follow.
struct Descriptor {
    std::uint32_t total_bytes = 0;
    std::uint32_t vendor_and_type = 0;
    std::uint16_t version = 2;
    std::uint16_t block_bytes = 0;
    std::uint8_t model = 0;
    std::uint8_t primaries = 0;
    std::uint8_t transfer = 0;
    std::uint8_t flags = 0;
    std::array<std::uint8_t, 4> last_texel{};
    std::array<std::uint8_t, 8> plane_bytes{};
};

struct Sample {
    std::uint16_t first_bit;
    std::uint8_t bits_less_one;
    std::uint8_t channel;
    std::uint32_t position;
    std::uint32_t lowest;
    std::uint32_t highest;
};

static_assert(sizeof(Header) == 80 && sizeof(Descriptor) == 28 && sizeof(Sample) == 16);

} // namespace texq::ktx2
