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

// The bytes in a directory's number of entries, and in an entry's count and its offset.
struct DirectoryWidths {
    std::streamoff entries;
    std::streamoff word;
};
constexpr DirectoryWidths classic_widths{2, 4};
constexpr DirectoryWidths bigtiff_widths{8, 8};

// None if the directory is damaged.
std::vector<ExifEntryBytes> entries_at(std::istream &in, std::streamoff offset, ExifByteOrder order,
                                       DirectoryWidths widths) {
    constexpr std::streamoff most_bytes = 1 << 16;
    constexpr std::streamoff most_entries = 0xFFFF;
    constexpr std::streamoff past_any_file = std::streamoff{1} << 56;
    const auto read = [&](std::streamoff at, std::streamoff count) {
        Bytes bytes(static_cast<std::size_t>(count));
        in.seekg(at).read(reinterpret_cast<char *>(bytes.data()), count);
        return bytes;
    };
    const auto number = [&](std::streamoff at, std::streamoff width, std::uint64_t most) {
        Bytes bytes = read(at, width);
        if (order == EXIF_BYTE_ORDER_INTEL) {
            std::ranges::reverse(bytes);
        }
        std::uint64_t value = 0;
        for (const std::uint8_t byte : bytes) {
            value = value << 8 | byte;
        }
        return static_cast<std::streamoff>(std::min(value, most));
    };
    std::vector<ExifEntryBytes> entries;
    if (offset <= 0 || offset >= past_any_file) {
        return entries;
    }
    std::streamoff total = 0;
    const std::streamoff count = number(offset, widths.entries, most_entries);
    for (std::streamoff index = 0; in && index < count; ++index) {
        const std::streamoff at = offset + widths.entries + index * (4 + 2 * widths.word);
        const auto tag = static_cast<ExifTag>(number(at, 2, 0xFFFF));
        const auto format = static_cast<ExifFormat>(number(at + 2, 2, EXIF_FORMAT_DOUBLE + 1));
        const std::streamoff bytes =
            exif_format_get_size(format) * number(at + 4, widths.word, most_bytes + 1);
        if (bytes > 0 && total + bytes <= most_bytes) {
            total += bytes;
            const std::streamoff field = at + 4 + widths.word;
            const std::streamoff values =
                bytes <= widths.word ? field : number(field, widths.word, past_any_file);
            entries.push_back({tag, format, read(values, bytes)});
        }
    }
    return in ? entries : std::vector<ExifEntryBytes>{};
}

void read_tiff_exif(const Tiff &tiff, const std::filesystem::path &path,
                    const TexelFormat &untagged, Tags &tags) {
    const ExifByteOrder order =
        TIFFIsBigEndian(tiff.get()) != 0 ? EXIF_BYTE_ORDER_MOTOROLA : EXIF_BYTE_ORDER_INTEL;
    const DirectoryWidths widths = TIFFIsBigTIFF(tiff.get()) != 0 ? bigtiff_widths : classic_widths;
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
        std::ifstream in(path, std::ios::binary);
        for (const auto &[tag, format, values] : entries_at(in, offset, order, widths)) {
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
    for (const auto &[tag, format, values] :
         entries_at(in, header_bytes, EXIF_BYTE_ORDER_INTEL, classic_widths)) {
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
