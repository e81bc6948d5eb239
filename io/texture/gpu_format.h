// The texel formats that KTX2 and DDS share, and their levels as bytes.
#pragma once

#include "io/block/block_coder.h"
#include "io/picture/image_file.h"
#include "io/picture/rearrange.h"

#include <iosfwd>

namespace texq {

struct GpuFormat {
    std::uint32_t vulkan = 0; // 0 where the API lacks the format
    std::uint32_t dxgi = 0;
    TexelFormat texel; // its alpha mode means nothing
    BlockFormat block{};
    ChannelOrder order{}; // where a reader finds R, G, B and A, if not in the usual places

    [[nodiscard]] std::size_t block_bytes() const {
        return block.compressed() ? block.bytes() : texel.texel_bytes();
    }
    [[nodiscard]] std::uint64_t level_bytes(int width, int height) const {
        return block.across(width) * block.down(height) * block_bytes();
    }
};

// The format whose `api`, &GpuFormat::vulkan or &GpuFormat::dxgi, is `number`.
std::optional<GpuFormat> find_gpu_format(std::uint32_t GpuFormat::*api, std::uint32_t number);

// Writes levels in the nearest format that an API has.
class LevelWriter {
  public:
    LevelWriter(std::uint32_t GpuFormat::*api, const TexelFormat &source,
                const WriteOptions &options, Strings &remarks);

    [[nodiscard]] const GpuFormat &format() const { return format_; }
    void write(std::ostream &out, const Pixels &level) const;

  private:
    GpuFormat format_;
    ChannelOrder order_;
    BlockCoder coder_;
};

// Reads the levels at `offsets`, after checking that the file holds them.
std::vector<Pixels> read_gpu_levels(std::istream &in, const GpuFormat &format, int alpha, int width,
                                    int height, const std::vector<std::uint64_t> &offsets,
                                    const ReadOptions &options);

// Refuses a size past the limits, or more levels than it has. 0 levels count as 1.
int checked_level_count(std::uint32_t width, std::uint32_t height, std::uint32_t levels);

// Fails if the file ends first.
void read_bytes(std::istream &in, void *to, std::size_t count);

template <typename Plain> Plain read_plain(std::istream &in) {
    Plain value{};
    read_bytes(in, &value, sizeof value);
    return value;
}

void write_bytes(std::ostream &out, const void *from, std::size_t count);

} // namespace texq
