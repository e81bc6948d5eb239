// Each format's reader and writer. Programs call read_image() and OutputFiles instead.
//
// A writer takes texels in a format that its container holds, and returns remarks on what it
// changed or left out. Only EXR's takes more than the picture.
#pragma once

#include "io/picture/image_file.h"

#include <fstream>

namespace texq {

ImageFile read_png(std::istream &in, const ReadOptions &options);
ImageFile read_jpeg(const std::filesystem::path &path, const ReadOptions &options);
ImageFile read_tiff(const std::filesystem::path &path, const ReadOptions &options);
ImageFile read_tga_or_hdr(std::istream &in, bool hdr, const ReadOptions &options);
ImageFile read_ktx2(std::istream &in, const ReadOptions &options);
ImageFile read_dds(std::istream &in, const ReadOptions &options);
// `path` is only for OpenEXR's messages, in the writer too.
ImageFile read_exr(std::ifstream &in, const std::filesystem::path &path,
                   const ReadOptions &options);

Strings write_png(std::ostream &out, const ImageFile &image, const WriteOptions &options);
Strings write_tiff(const std::filesystem::path &path, const ImageFile &image,
                   const WriteOptions &options);
Strings write_ktx2(std::ostream &out, const ImageFile &image, const WriteOptions &options);
Strings write_dds(std::ostream &out, const ImageFile &image, const WriteOptions &options);
Strings write_exr(std::ofstream &out, const std::filesystem::path &path, const ImageFile &image,
                  const WriteOptions &options);

// The `wrapmodes` text that renderers read from EXR and TIFF: the options', else the source's.
std::string wrap_modes(const WriteOptions &options, const Tags &tags);

} // namespace texq
