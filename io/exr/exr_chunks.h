// Checks that an EXR holds what its headers say. OpenEXR 3.1's C++ reader allocates whatever an
// attribute claims, and takes the rest of a short chunk from uninitialised memory.
#pragma once

#include <ImfForward.h>
#include <openexr.h>

#include <filesystem>
#include <memory>
#include <vector>

namespace texq {

class ExrChunks {
  public:
    using List = std::vector<exr_chunk_info_t>;

    // Refuses a header that is damaged.
    explicit ExrChunks(const std::filesystem::path &path);

    [[nodiscard]] int parts() const;
    // Those of a part's first levels. Refuses any that the file lacks, or that are far too short.
    [[nodiscard]] List find(int part, int levels) const;
    // Refuses any that do not unpack to the size of their texels.
    void check_sizes(int part, const Imf::Header &header, const List &chunks) const;

  private:
    void find_tiles(int part, int levels, List &chunks) const;

    std::shared_ptr<std::remove_pointer_t<exr_context_t>> file_;
};

} // namespace texq
