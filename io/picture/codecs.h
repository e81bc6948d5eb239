// Each format's reader and writer. Programs call read_image() and OutputFiles instead.
//
// A writer takes texels and tags that its container holds, and returns remarks on what it
// changed or left out. Only EXR's takes more than the picture.
#pragma once

#include "io/picture/image_file.h"

#include <fstream>

namespace texq {

ImageFile read_png(std::istream &in, const ReadOptions &options);
ImageFile read_jpeg(const std::filesystem::path &path, const ReadOptions &options);
ImageFile read_tiff(const std::filesystem::path &path, const ReadOptions &options);
ImageFile read_webp(std::istream &in, const ReadOptions &options);
ImageFile read_tga(std::istream &in, const ReadOptions &options);
ImageFile read_hdr(std::istream &in, const ReadOptions &options);
ImageFile read_ktx2(std::istream &in, const ReadOptions &options);
ImageFile read_dds(std::istream &in, const ReadOptions &options);
ImageFile read_exr(std::ifstream &in, const std::filesystem::path &path,
                   const ReadOptions &options);

Strings write_png(std::ostream &out, const ImageFile &image, const WriteOptions &options);
Strings write_jpeg(std::ostream &out, const ImageFile &image, const WriteOptions &options);
Strings write_webp(std::ostream &out, const ImageFile &image, const WriteOptions &options);
// The file must exist. Premultiplied sRGB must have its codes multiplied, not its light.
Strings write_tiff(const std::filesystem::path &path, const ImageFile &image,
                   const WriteOptions &options);
Strings write_ktx2(std::ostream &out, const ImageFile &image, const WriteOptions &options);
Strings write_dds(std::ostream &out, const ImageFile &image, const WriteOptions &options);
// `path` is only for OpenEXR's messages.
Strings write_exr(std::ofstream &out, const std::filesystem::path &path, const ImageFile &image,
                  const WriteOptions &options);

// Whether the file holds all that its headers point to. They throw if it has no header.
bool is_whole_tiff(const std::filesystem::path &path);
bool is_whole_exr(const std::filesystem::path &path);

// The attributes of an EXR source that only an EXR can hold.
Strings exr_only_attributes(const Tags &tags);

inline void write_bytes(std::ostream &out, const void *from, std::size_t count) {
    out.write(static_cast<const char *>(from), static_cast<std::streamsize>(count));
}

// The `wrapmodes` text that renderers read from EXR and TIFF: the options', else the source's.
std::string wrap_modes(const WriteOptions &options, const Tags &tags);

} // namespace texq
