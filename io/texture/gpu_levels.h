// The levels of KTX2 and DDS files, as bytes.
#pragma once

#include "io/block/block_coder.h"
#include "io/texture/gpu_format.h"

#include <iosfwd>

namespace texq {

// Writes levels in the nearest format that an API has.
class LevelWriter {
  public:
    LevelWriter(GpuApi api, const TexelFormat &source, const WriteOptions &options,
                Strings &remarks);

    [[nodiscard]] const GpuFormat &format() const { return format_; }
    void write(std::ostream &out, const Pixels &level) const;

  private:
    GpuFormat format_;
    ChannelOrder order_;
    BlockCoder coder_;
};

struct StoredLevel {
    std::uint64_t offset;
    std::uint64_t bytes; // only for a supercompressed one
};

// In the order of KTX2's schemes.
enum class Supercompression : std::uint8_t { none, basis, zstd, zlib };

struct StoredChain {
    GpuFormat format;
    int alpha;
    int width;
    int height;
    std::vector<StoredLevel> levels{};
    Supercompression supercompression = Supercompression::none;
};

// Checks first that the file holds every level.
ImageFile read_gpu_levels(std::istream &in, const StoredChain &chain, Tags tags,
                          const ReadOptions &options);

// Refuses a size past the limits, or more levels than it has. 0 levels count as 1.
int checked_level_count(std::uint32_t width, std::uint32_t height, std::uint32_t levels);

} // namespace texq
