#pragma once

#include "image_file.h"

#include <fstream>
#include <span>

namespace texq {

// `path` is only for OpenEXR's messages.
ImageFile read_exr(std::ifstream &in, const std::filesystem::path &path);

// Takes half or float texels. A chain is written as mip-mapped tiles, and one level as scan lines.
void write_exr(std::ofstream &out, const std::filesystem::path &path,
               std::span<const Pixels> levels, const Tags &tags, bool chain);

// For compressing and decompressing. 0 means one for each CPU that this process may run on.
void set_exr_threads(int threads);

} // namespace texq
