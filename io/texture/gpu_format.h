// The texel formats that KTX2 and DDS share.
#pragma once

#include "io/picture/fields.h"
#include "io/picture/rearrange.h"

namespace texq {

struct GpuFormat {
    std::uint32_t vulkan = 0; // 0 where the API lacks the format
    std::uint32_t dxgi = 0;
    TexelFormat texel; // its alpha mode means nothing
    BlockFormat block{};
    ChannelOrder order{}; // where a reader finds R, G, B and A, if not in the usual places
    // For a format that must be unpacked: a field for each of `texel`'s channels.
    std::vector<Field> fields{};
    int packed_bytes = 0;
    int row_alignment = 1;

    [[nodiscard]] std::size_t block_bytes() const {
        if (block.compressed()) {
            return block.bytes();
        }
        return fields.empty() ? texel.texel_bytes() : packed_bytes;
    }
    [[nodiscard]] std::uint64_t row_bytes(int width) const {
        return (block.across(width) * block_bytes() + row_alignment - 1) / row_alignment *
               row_alignment;
    }
    [[nodiscard]] std::uint64_t level_bytes(int width, int height) const {
        return row_bytes(width) * block.down(height);
    }
};

// &GpuFormat::vulkan or &GpuFormat::dxgi.
using GpuApi = std::uint32_t GpuFormat::*;

// Refuses, by name, one that cannot be read.
GpuFormat find_gpu_format(GpuApi api, std::uint32_t number);

// Its channels are the fields, in their order.
GpuFormat packed_format(std::vector<Field> fields, int bits);

// The one to write these texels in.
GpuFormat nearest_format(GpuApi api, const TexelFormat &source, const BlockFormat &block);

[[noreturn]] void refuse_gpu_format(const std::string &name);

} // namespace texq
