// Recognising an output of our own, without decoding it.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// Whether the file is whole, and was written with this as WriteOptions::software.
bool is_written_by(const std::filesystem::path &path, Container container,
                   const std::string &software);

} // namespace texq
