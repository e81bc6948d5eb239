#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Goes by the extension, in any letter case.
std::optional<Container> container_for(const std::filesystem::path &path);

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
