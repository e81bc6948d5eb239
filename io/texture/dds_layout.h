// DDS's fixed records, as they lie in a file.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace texq::dds {

constexpr std::uint32_t code(std::string_view letters) {
    return letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24;
}

// Of Header::format_flags.
constexpr std::uint32_t has_alpha_mask = 0x1;
constexpr std::uint32_t has_only_alpha = 0x2;
constexpr std::uint32_t has_code = 0x4;
constexpr std::uint32_t has_palette = 0x1838;
constexpr std::uint32_t has_colour_masks = 0x40;
constexpr std::uint32_t has_yuv_masks = 0x200;
constexpr std::uint32_t has_depth = 0x6400;
constexpr std::uint32_t is_premultiplied = 0x8000;
constexpr std::uint32_t has_grey_mask = 0x20000;
constexpr std::uint32_t has_bump_and_grey_masks = 0x40000;
constexpr std::uint32_t has_bump_masks = 0x80000;
// NVIDIA's tools add these two.
constexpr std::uint32_t is_srgb = 0x40000000;
constexpr std::uint32_t is_normal_map = 0x80000000;

// Of Header::flags.
constexpr std::uint32_t has_pitch = 0x8;

struct Header {
    std::uint32_t magic = code("DDS ");
    std::uint32_t bytes = 124;
    std::uint32_t flags = 0;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t levels = 0;
    std::array<char, 44> spare{};
    std::uint32_t format_bytes = 32;
    std::uint32_t format_flags = has_code;
    std::uint32_t format_code = code("DX10");
    std::uint32_t texel_bits = 0;
    std::array<std::uint32_t, 4> masks{};
    std::array<std::uint32_t, 5> abilities{};

    [[nodiscard]] bool has(std::uint32_t format_flag) const {
        return (format_flags & format_flag) != 0;
    }
};

enum AlphaMode : std::uint8_t { straight = 1, premultiplied = 2, opaque = 3, custom = 4 };

struct Dx10Header {
    std::uint32_t dxgi = 0;
    std::uint32_t dimension = 3; // 2D
    std::uint32_t flags = 0;
    std::uint32_t layers = 1;
    std::uint32_t alpha_mode = 0;
};

static_assert(sizeof(Header) == 128 && sizeof(Dx10Header) == 20);

} // namespace texq::dds
