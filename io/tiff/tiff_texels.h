// The texels of a TIFF's current directory, all at once or as they are asked for.
#pragma once

#include "io/tiff/tiff_layout.h"

namespace texq {

// Sets `rounded` if a value does.
Pixels read_directory(const Tiff &tiff, const TiffLayout &layout, const MemoryBudget &budget,
                      bool &rounded);

// Nothing if they are stored in a way that the streams cannot take.
std::optional<Pixels> defer_directory(const Tiff &tiff, const TiffLayout &layout,
                                      const std::filesystem::path &path,
                                      const std::shared_ptr<Streams> &streams);

} // namespace texq
