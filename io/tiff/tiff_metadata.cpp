#include "io/tiff/tiff_metadata.h"

#include "io/picture/exif.h"

#include <boost/algorithm/string/join.hpp>

#include <fstream>
#include <sstream>

namespace texq {

namespace {

// EXIF keeps these in the picture's own directory, under TIFF's numbers.
constexpr std::array tiff_texts{EXIF_TAG_MAKE, EXIF_TAG_MODEL, EXIF_TAG_DATE_TIME, EXIF_TAG_ARTIST,
                                EXIF_TAG_COPYRIGHT};

// Those of that directory that an output has its own values for.
constexpr std::array restated_tags{EXIF_TAG_ORIENTATION,  EXIF_TAG_X_RESOLUTION,
                                   EXIF_TAG_Y_RESOLUTION, EXIF_TAG_RESOLUTION_UNIT,
                                   EXIF_TAG_SOFTWARE,     EXIF_TAG_YCBCR_POSITIONING};

struct ExifEntryBytes {
    ExifTag tag;
    ExifFormat format;
    Bytes values;
};

// Up to the first that is damaged. Only for TIFFs with 32-bit offsets.
std::vector<ExifEntryBytes> entries_at(std::istream &in, std::streamoff offset,
                                       ExifByteOrder order) {
    constexpr std::uint64_t most_bytes = 1 << 16;
    const auto read = [&](std::streamoff at, std::size_t count) {
        Bytes bytes(count);
        in.seekg(at).read(reinterpret_cast<char *>(bytes.data()), std::ssize(bytes));
        return bytes;
    };
    std::vector<ExifEntryBytes> entries;
    std::uint64_t total = 0;
    const int count = offset == 0 ? 0 : exif_get_short(read(offset, 2).data(), order);
    for (std::streamoff at = offset + 2; in && at < offset + 2 + 12 * std::streamoff{count};
         at += 12) {
        const Bytes record = read(at, 12);
        const auto format = static_cast<ExifFormat>(
            std::min<int>(exif_get_short(&record[2], order), EXIF_FORMAT_DOUBLE + 1));
        const std::uint64_t bytes =
            std::uint64_t{exif_format_get_size(format)} * exif_get_long(&record[4], order);
        if (bytes > 0 && total + bytes <= most_bytes) {
            total += bytes;
            entries.push_back(
                {static_cast<ExifTag>(exif_get_short(record.data(), order)), format,
                 read(bytes <= 4 ? at + 8 : exif_get_long(&record[8], order), bytes)});
        }
    }
    return in ? entries : std::vector<ExifEntryBytes>{};
}

void read_tiff_exif(const Tiff &tiff, const std::filesystem::path &path,
                    const TexelFormat &untagged, Tags &tags) {
    const ExifByteOrder order =
        TIFFIsBigEndian(tiff.get()) != 0 ? EXIF_BYTE_ORDER_MOTOROLA : EXIF_BYTE_ORDER_INTEL;
    Exif exif(order);
    bool worth_keeping = false;
    const auto take_text = [&](ExifTag tag) {
        if (const char *const text = tiff.field<const char *>(tag)) {
            exif.set(EXIF_IFD_0, tag, EXIF_FORMAT_ASCII, Bytes(text, text + std::strlen(text) + 1));
            worth_keeping = true;
        }
    };
    std::ranges::for_each(tiff_texts, take_text);
    // texq and OpenImageIO keep tags of their own there.
    if (const char *const caption = tiff.field<const char *>(TIFFTAG_IMAGEDESCRIPTION);
        caption != nullptr && std::strstr(caption, "ColorSpace=") == nullptr &&
        std::strstr(caption, "oiio:") == nullptr) {
        take_text(EXIF_TAG_IMAGE_DESCRIPTION);
    }
    for (const auto &[pointer, directory] :
         {std::pair(TIFFTAG_EXIFIFD, EXIF_IFD_EXIF), std::pair(TIFFTAG_GPSIFD, EXIF_IFD_GPS)}) {
        const auto offset = tiff.field<std::int64_t>(pointer);
        if (offset != 0 && TIFFIsBigTIFF(tiff.get()) != 0) {
            tags.metadata.others.emplace_back("BigTIFF's EXIF");
            continue;
        }
        std::ifstream in(path, std::ios::binary);
        for (const auto &[tag, format, values] : entries_at(in, offset, order)) {
            if (tag != EXIF_TAG_INTEROPERABILITY_IFD_POINTER) {
                exif.set(directory, tag, format, values);
                worth_keeping = worth_keeping || tag != EXIF_TAG_COLOR_SPACE;
            }
        }
    }
    take_exif(exif.saved(), untagged, tags);
    if (!worth_keeping) {
        tags.metadata.exif.clear();
    }
}

// Exif's colour space is the sRGB tag that OpenImageIO reads.
void write_srgb_exif(const Tiff &tiff) {
    std::uint64_t offset = 0;
    TIFFFreeDirectory(tiff.get());
    tiff.require(TIFFCreateEXIFDirectory(tiff.get()) == 0);
    tiff.set(EXIFTAG_COLORSPACE, 1);
    tiff.require(TIFFWriteCustomDirectory(tiff.get(), &offset) != 0);
    TIFFFreeDirectory(tiff.get());
    TIFFCreateDirectory(tiff.get());
    tiff.set(TIFFTAG_EXIFIFD, offset);
}

// EXIF is a small TIFF, so its offsets hold if it lies right after the file's header. Returns
// the names of the tags that it leaves out.
Strings write_whole_exif(const Tiff &tiff, const Bytes &given) {
    constexpr std::streamoff header_bytes = 8;
    Exif exif(given);
    exif.make_little_endian();
    Bytes bytes = exif.saved();
    const tmsize_t rest = std::ssize(bytes) - header_bytes;
    tiff.require(TIFFGetWriteProc(tiff.get())(TIFFClientdata(tiff.get()), &bytes[header_bytes],
                                              rest) == rest);
    Strings left_out;
    std::istringstream in(std::string(bytes.begin(), bytes.end()));
    for (const auto &[tag, format, values] : entries_at(in, header_bytes, EXIF_BYTE_ORDER_INTEL)) {
        if (tag == EXIF_TAG_EXIF_IFD_POINTER || tag == EXIF_TAG_GPS_INFO_IFD_POINTER) {
            tiff.set(tag, std::uint64_t{exif_get_long(values.data(), EXIF_BYTE_ORDER_INTEL)});
        } else if (std::ranges::count(tiff_texts, tag) > 0) {
            tiff.set(tag, std::string(values.begin(), values.end()).c_str());
        } else if (std::ranges::count(restated_tags, tag) == 0) {
            const char *const name = exif_tag_get_name_in_ifd(tag, EXIF_IFD_0);
            left_out.emplace_back(name == nullptr ? "(private)" : name);
        }
    }
    return left_out;
}

std::string tiff_blob(const Tiff &tiff, std::uint32_t tag) {
    std::uint32_t length = 0;
    const char *bytes = nullptr;
    return TIFFGetField(tiff.get(), tag, &length, &bytes) == 0 ? "" : std::string(bytes, length);
}

} // namespace

void read_tiff_metadata(const Tiff &tiff, const std::filesystem::path &path,
                        const TexelFormat &untagged, Tags &tags) {
    Metadata &metadata = tags.metadata;
    metadata.set_resolution(tiff.field<float>(TIFFTAG_XRESOLUTION),
                            tiff.field<float>(TIFFTAG_YRESOLUTION),
                            inches_in_unit(tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT)));
    metadata.xmp = tiff_blob(tiff, TIFFTAG_XMLPACKET);
    if (!(tiff_blob(tiff, TIFFTAG_RICHTIFFIPTC) + tiff_blob(tiff, TIFFTAG_PHOTOSHOP)).empty()) {
        metadata.others.emplace_back("IPTC and Photoshop data");
    }
    constexpr std::uint32_t geo_keys = 34735;
    if (TIFFFindField(tiff.get(), geo_keys, TIFF_ANY) != nullptr) {
        metadata.others.emplace_back("GeoTIFF tags");
    }
    read_tiff_exif(tiff, path, untagged, tags);
}

Strings write_tiff_metadata(const Tiff &tiff, const Metadata &metadata, bool srgb) {
    const bool holds_exif = TIFFIsBigTIFF(tiff.get()) == 0;
    Strings remarks;
    if (!metadata.exif.empty() && !holds_exif) {
        remarks.emplace_back("left out its EXIF, since the output is a BigTIFF");
    }
    if (!metadata.exif.empty() && holds_exif) {
        if (const Strings left_out = write_whole_exif(tiff, metadata.exif); !left_out.empty()) {
            remarks.push_back("left out part of its EXIF (" + boost::join(left_out, " ") + ")");
        }
    } else if (srgb) {
        write_srgb_exif(tiff);
    }
    if (!metadata.xmp.empty()) {
        tiff.set(TIFFTAG_XMLPACKET, static_cast<std::uint32_t>(metadata.xmp.size()),
                 metadata.xmp.data());
    }
    if (metadata.per_inch) {
        tiff.set(TIFFTAG_XRESOLUTION, metadata.per_inch->front());
        tiff.set(TIFFTAG_YRESOLUTION, metadata.per_inch->back());
        tiff.set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    }
    return remarks;
}

} // namespace texq
