// Image files, as "Reading" in docs/files.md has them. Failures are exceptions that name the file.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Goes by the file's content, except for TGA, which has no signature.
ImageFile read_image(const std::filesystem::path &path, const ReadOptions &options = {});

// Refuses a file that has no red and green.
ImageFile read_st_map(const std::filesystem::path &path, const MemoryBudget &budget,
                      const std::shared_ptr<Streams> &streams = {});

// Whether the extension is one of a format that read_image() knows.
bool has_image_extension(const std::filesystem::path &path);

} // namespace texq
