#pragma once

#include "io/picture/image_file.h"

namespace texq {

// The first levels of files that have one size and format, from the top down, with the first one's
// tags. Each file is a layer, or has layers of its own.
ImageFile read_stack(const std::vector<std::filesystem::path> &paths, ReadOptions options);

} // namespace texq
