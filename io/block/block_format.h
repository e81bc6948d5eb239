#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace texq {

enum class BlockCodec : std::uint8_t { none, bc1, bc2, bc3, bc4, bc5, astc };

// A GPU's way to compress a texture, or none.
struct BlockFormat {
    BlockCodec codec = BlockCodec::none;
    int width = 1;
    int height = 1;

    bool operator==(const BlockFormat &) const = default;

    [[nodiscard]] bool compressed() const { return codec != BlockCodec::none; }
    [[nodiscard]] bool holds_srgb() const {
        return codec != BlockCodec::bc4 && codec != BlockCodec::bc5;
    }
    // Of a compressed block.
    [[nodiscard]] std::size_t bytes() const {
        return codec == BlockCodec::bc1 || codec == BlockCodec::bc4 ? 8 : 16;
    }
    [[nodiscard]] std::size_t across(int texels) const { return (texels + width - 1) / width; }
    [[nodiscard]] std::size_t down(int texels) const { return (texels + height - 1) / height; }
};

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
