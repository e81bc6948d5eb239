#pragma once

#include <texq/texq.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace texq {

// Outputs hold a hash of these numbers, so new ones go at the end.
enum class BlockCodec : std::uint8_t {
    none,
    bc1,
    bc2,
    bc3,
    bc4,
    bc5,
    astc,
    astc_hdr,
    bc4_signed,
    bc5_signed,
    bc6h,
    bc6h_signed,
    bc7,
    etc2_rgb,
    etc2_rgb_a1,
    etc2_rgba,
    eac_r11,
    eac_r11_signed,
    eac_rg11,
    eac_rg11_signed,
};

struct CodecTraits {
    const char *name;
    int library_format; // TEXQ_BLOCK_*, or 0 for ASTC
    int type;
    int channels;
    std::uint8_t khronos_model = 0; // of those that can be written
};

// In the order of BlockCodec.
constexpr std::array<CodecTraits, 20> codec_traits{
    {{"none", 0, TEXQ_TYPE_U8, 4, 1},
     {"bc1", TEXQ_BLOCK_BC1, TEXQ_TYPE_U8, 4, 128},
     {"bc2", TEXQ_BLOCK_BC2, TEXQ_TYPE_U8, 4},
     {"bc3", TEXQ_BLOCK_BC3, TEXQ_TYPE_U8, 4, 130},
     {"bc4", TEXQ_BLOCK_BC4, TEXQ_TYPE_U8, 1, 131},
     {"bc5", TEXQ_BLOCK_BC5, TEXQ_TYPE_U8, 2, 132},
     {"astc", 0, TEXQ_TYPE_U8, 4, 162},
     {"astc-hdr", 0, TEXQ_TYPE_HALF, 4, 162},
     {"bc4-signed", TEXQ_BLOCK_BC4_SIGNED, TEXQ_TYPE_FLOAT, 1},
     {"bc5-signed", TEXQ_BLOCK_BC5_SIGNED, TEXQ_TYPE_FLOAT, 2},
     {"bc6h", TEXQ_BLOCK_BC6H, TEXQ_TYPE_HALF, 3, 133},
     {"bc6h-signed", TEXQ_BLOCK_BC6H_SIGNED, TEXQ_TYPE_HALF, 3, 133},
     {"bc7", TEXQ_BLOCK_BC7, TEXQ_TYPE_U8, 4, 134},
     {"etc2-rgb", TEXQ_BLOCK_ETC2_RGB, TEXQ_TYPE_U8, 3},
     {"etc2-rgb-a1", TEXQ_BLOCK_ETC2_RGB_A1, TEXQ_TYPE_U8, 4},
     {"etc2-rgba", TEXQ_BLOCK_ETC2_RGBA, TEXQ_TYPE_U8, 4},
     {"eac-r11", TEXQ_BLOCK_EAC_R11, TEXQ_TYPE_U16, 1},
     {"eac-r11-signed", TEXQ_BLOCK_EAC_R11_SIGNED, TEXQ_TYPE_FLOAT, 1},
     {"eac-rg11", TEXQ_BLOCK_EAC_RG11, TEXQ_TYPE_U16, 2},
     {"eac-rg11-signed", TEXQ_BLOCK_EAC_RG11_SIGNED, TEXQ_TYPE_FLOAT, 2}}};

// A GPU's way to compress a texture, or none.
struct BlockFormat {
    BlockCodec codec = BlockCodec::none;
    int width = 1;
    int height = 1;

    bool operator==(const BlockFormat &) const = default;

    [[nodiscard]] const CodecTraits &traits() const {
        return codec_traits[static_cast<int>(codec)];
    }
    [[nodiscard]] bool compressed() const { return codec != BlockCodec::none; }
    [[nodiscard]] bool is_astc() const { return compressed() && traits().library_format == 0; }
    [[nodiscard]] bool is_hdr() const { return traits().type == TEXQ_TYPE_HALF; }
    [[nodiscard]] bool is_unsigned_hdr() const {
        return is_hdr() && codec != BlockCodec::bc6h_signed;
    }
    // The others have one or two channels of data.
    [[nodiscard]] bool holds_colour() const { return traits().channels > 2; }
    // Of a compressed block.
    [[nodiscard]] std::size_t bytes() const {
        return is_astc() ? 16 : texq_compressed_bytes(traits().library_format, 1, 1);
    }
    [[nodiscard]] std::size_t across(int texels) const { return (texels + width - 1) / width; }
    [[nodiscard]] std::size_t down(int texels) const { return (texels + height - 1) / height; }
    // As --compress has it.
    [[nodiscard]] std::string name() const {
        return traits().name +
               (is_astc() ? "-" + std::to_string(width) + "x" + std::to_string(height) : "");
    }
};

constexpr BlockFormat four_by_four(BlockCodec codec) {
    return {codec, 4, 4};
}

// In the order that Vulkan numbers them.
constexpr std::array<std::array<int, 2>, 14> astc_sizes{{{4, 4},
                                                         {5, 4},
                                                         {5, 5},
                                                         {6, 5},
                                                         {6, 6},
                                                         {8, 5},
                                                         {8, 6},
                                                         {8, 8},
                                                         {10, 5},
                                                         {10, 6},
                                                         {10, 8},
                                                         {10, 10},
                                                         {12, 10},
                                                         {12, 12}}};

} // namespace texq
