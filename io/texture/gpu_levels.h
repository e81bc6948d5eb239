// The levels of KTX2 and DDS files, as bytes.
#pragma once

#include "io/block/block_coder.h"
#include "io/texture/gpu_format.h"

#include <iosfwd>

namespace texq {

// Writes levels in the nearest format that an API has.
class LevelWriter {
  public:
    using Sink = std::function<void(const std::byte *bytes, std::size_t count)>;

    // `levels` are all that will be written.
    LevelWriter(GpuApi api, const TexelFormat &source, const std::vector<Pixels> &levels,
                const WriteOptions &options, Strings &remarks);

    [[nodiscard]] const GpuFormat &format() const { return format_; }
    // One face or layer of a level. It stops early if `out` fails, where the sink writes.
    void write(const std::ostream &out, const Sink &sink, const Pixels &level);
    void write(std::ostream &out, const Pixels &level);

  private:
    GpuFormat format_;
    ChannelOrder order_;
    BlockCoder coder_;
    std::function<void(double)> progress_;
    std::uint64_t all_bytes_ = 0;
    std::uint64_t done_bytes_ = 0;
};

struct StoredLevel {
    std::uint64_t offset;
    std::uint64_t bytes;         // only for a supercompressed one
    std::uint64_t slice_gap = 0; // from the end of a face or layer to the start of the next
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
    Stacking stack{};
    bool last_first = false; // for slices that are about to be turned over together

    [[nodiscard]] int slices(int level) const { return stack.on(level).slices(); }
    // Of one face or layer, without supercompression.
    [[nodiscard]] std::uint64_t slice_bytes(int level) const {
        return format.level_bytes(std::max(1, width >> level), std::max(1, height >> level));
    }
};

// Checks first that the file holds every level.
ImageFile read_gpu_levels(std::istream &in, const StoredChain &chain, Tags tags,
                          const ReadOptions &options);

// Refuses what is past the limits, and what the caller cannot use. 0 layers count as 1, and a depth
// of up to 1 is flat.
Stacking checked_stack(const StoredChain &chain, std::uint32_t faces, std::uint32_t layers,
                       std::uint32_t depth, const ReadOptions &options);

// Refuses a size past the limits, or more levels than it has. 0 levels count as 1.
int checked_level_count(std::uint32_t width, std::uint32_t height, std::uint32_t depth,
                        std::uint32_t levels);

} // namespace texq
