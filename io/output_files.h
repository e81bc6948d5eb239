#pragma once

#include "image_file.h"

#include <span>

namespace texq {

// Files that are written under temporary names, and take their real ones only when all are whole.
class OutputFiles {
  public:
    OutputFiles() = default;
    ~OutputFiles();
    OutputFiles(const OutputFiles &) = delete;
    OutputFiles &operator=(const OutputFiles &) = delete;

    // `levels` must be in a format that the container holds. Only EXR takes a whole chain.
    void write(const std::filesystem::path &path, Container container,
               std::span<const Pixels> levels, const Tags &tags, bool chain);
    void commit();

  private:
    struct Staged {
        std::filesystem::path temporary;
        std::filesystem::path path;
    };
    std::vector<Staged> staged_;
};

} // namespace texq
