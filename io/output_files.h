#pragma once

#include "block_format.h"
#include "image_file.h"

namespace texq {

enum class Container : std::uint8_t { png, exr, tiff, ktx2, dds };

// Goes by the extension, in any letter case.
std::optional<Container> container_for(const std::filesystem::path &path);

struct WriteOptions {
    Container container = Container::exr;
    bool texture = false; // tiled, and tagged with its address modes
    std::optional<std::array<int, 2>> address{};
    std::optional<int> exr_compression{}; // an Imf::Compression; by default ZIP
    BlockFormat blocks{};
    std::string software = "texq"; // up to 40 letters
    int threads = 0;
};

// Files that are written under temporary names, and take their real ones only when all are whole.
class OutputFiles {
  public:
    OutputFiles() = default;
    ~OutputFiles();
    OutputFiles(const OutputFiles &) = delete;
    OutputFiles &operator=(const OutputFiles &) = delete;

    // The texels must be in a format that the container holds. Returns remarks on what else it
    // could not hold.
    Strings write(const std::filesystem::path &path, const ImageFile &image,
                  const WriteOptions &options);
    void write_text(const std::filesystem::path &path, const std::string &text);
    void commit();

  private:
    // fill(stream, temporary name) writes the bytes.
    template <typename Fill> void stage(const std::filesystem::path &path, const Fill &fill);

    struct Staged {
        std::filesystem::path temporary;
        std::filesystem::path path;
    };
    std::vector<Staged> staged_;
};

// Whether the file at `path` was written with this as WriteOptions::software.
bool is_written_by(const std::filesystem::path &path, const std::string &software);

// For compressing and decompressing EXR, in the whole process. 0 is as for thread_count().
void set_exr_threads(int threads);

} // namespace texq
