// Checks that an EXR holds what its headers say. OpenEXR 3.1's C++ reader allocates whatever an
// attribute claims, and takes the rest of a short chunk from uninitialised memory.
#pragma once

#include <ImfForward.h>
#include <openexr.h>

#include <filesystem>
#include <memory>
#include <vector>

namespace texq {

// Throws with the library's own words.
void require_exr(exr_result_t result);
[[noreturn]] void refuse_chunk();

class ExrChunks {
  public:
    using List = std::vector<exr_chunk_info_t>;

    // Refuses a header that is damaged.
    explicit ExrChunks(const std::filesystem::path &path);

    [[nodiscard]] int parts() const;
    // Those of a part's first levels. Refuses any that the file lacks, or that are far too short.
    [[nodiscard]] List find(int part, int levels) const;
    // The same for one tile, or for the chunks that start in some rows of a scanline part.
    [[nodiscard]] exr_chunk_info_t find_tile(int part, int column, int row, int across,
                                             int down) const;
    [[nodiscard]] List find_rows(int part, int first, int count) const;
    // Refuses any that do not unpack to the size of their texels.
    void check_sizes(int part, const Imf::Header &header, const List &chunks) const;

  private:
    struct TileGrid {
        int width;
        int height;
        int tile_width;
        int tile_height;

        [[nodiscard]] std::int64_t columns() const { return (width - 1) / tile_width + 1; }
        [[nodiscard]] std::int64_t tiles() const {
            return columns() * ((height - 1) / tile_height + 1);
        }
    };

    [[nodiscard]] TileGrid grid_of(int part, int across, int down) const;
    void find_tiles(int part, int levels, List &chunks) const;
    // `chunks` has level 0's already.
    void find_rip_tiles(int part, int across, int down, int levels_across, List &chunks) const;

    std::filesystem::path path_;
    std::uint64_t headers_end_;
    std::shared_ptr<std::remove_pointer_t<exr_context_t>> file_;
};

} // namespace texq
