#pragma once

#include "io/picture/image_file.h"
#include "io/staged_file.h"

namespace texq {

// Goes by the extension, in any letter case.
std::optional<Container> container_for(const std::filesystem::path &path);

// Refuses a size that the format cannot hold.
void check_output_size(Container container, std::int64_t width, std::int64_t height);

// A job's outputs, none of which is in place until commit().
class OutputFiles {
  public:
    // The texels must be in a format that the container holds. Returns remarks on what else it
    // could not hold.
    Strings write(const std::filesystem::path &path, ImageFile image, const WriteOptions &options);
    void write_text(const std::filesystem::path &path, const std::string &text);
    void commit();

  private:
    // fill(stream, temporary name) writes the bytes.
    template <typename Fill> void stage(const std::filesystem::path &path, const Fill &fill);

    std::list<StagedFile> staged_;
};

} // namespace texq
