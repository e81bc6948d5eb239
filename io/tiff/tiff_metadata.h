// EXIF, XMP and the resolution in a TIFF. libtiff passes on only the EXIF tags that it knows, so
// those directories are moved as bytes.
#pragma once

#include "io/picture/image_file.h"
#include "io/tiff/tiff_handle.h"

namespace texq {

// Of the current directory.
void read_tiff_metadata(const Tiff &tiff, const std::filesystem::path &path,
                        const TexelFormat &untagged, Tags &tags);

// Call it first, on a little-endian file. `srgb` says so even if there is no EXIF to carry.
Strings write_tiff_metadata(const Tiff &tiff, const Metadata &metadata, bool srgb);

} // namespace texq
