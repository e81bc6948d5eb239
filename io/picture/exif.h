// EXIF, through libexif, and the part of XMP that repeats it.
#pragma once

#include "io/picture/image_file.h"

#include <libexif/exif-data.h>

#include <span>

namespace texq {

// What comes before the TIFF header in a JPEG.
constexpr std::string_view exif_prefix{"Exif\0\0", 6};

class Exif {
  public:
    // With or without the prefix. What is damaged is passed over.
    explicit Exif(std::span<const unsigned char> bytes);
    explicit Exif(ExifByteOrder order);

    // 0 if it is absent.
    [[nodiscard]] double number(ExifIfd directory, ExifTag tag) const;
    // As cameras do, in place of a profile.
    [[nodiscard]] bool names_adobe_rgb() const;

    // `values` are in its byte order.
    void set(ExifIfd directory, ExifTag tag, ExifFormat format,
             std::span<const unsigned char> values);
    void set_number(ExifIfd directory, ExifTag tag, ExifFormat format, double value);
    void set_resolution(const std::array<double, 2> &per_inch);
    void remove(ExifIfd directory, ExifTag tag);
    void remove_thumbnail();
    void make_little_endian();

    // With no prefix.
    [[nodiscard]] Bytes saved() const;

  private:
    std::unique_ptr<ExifData, decltype(&exif_data_unref)> data_;
};

// Keeps it in the tags, takes from it what they lack, and returns its orientation.
int take_exif(std::span<const unsigned char> bytes, const TexelFormat &untagged, Tags &tags);

// Makes EXIF and XMP true of an output with these texels, which is upright.
void refresh_metadata(Tags &tags, const Pixels &output);

} // namespace texq
