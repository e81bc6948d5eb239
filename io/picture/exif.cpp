#include "io/picture/exif.h"

#include "io/picture/primaries.h"

#include <cmath>

namespace texq {

namespace {

constexpr int exif_srgb = 1;
constexpr int exif_uncalibrated = 0xFFFF;

std::span<const unsigned char> without_prefix(std::span<const unsigned char> bytes) {
    const bool prefixed = bytes.size() >= exif_prefix.size() &&
                          std::ranges::equal(bytes.first(exif_prefix.size()), exif_prefix);
    return bytes.subspan(prefixed ? exif_prefix.size() : 0);
}

void reset_orientation(std::string &xmp) {
    constexpr std::string_view name = "tiff:Orientation";
    for (std::size_t at = xmp.find(name); at != std::string::npos; at = xmp.find(name, at + 1)) {
        const std::size_t value = xmp.find_first_not_of("=>\"' \t\r\n", at + name.size());
        if (value != std::string::npos && xmp[value] >= '2' && xmp[value] <= '8') {
            xmp[value] = '1';
        }
    }
}

} // namespace

Exif::Exif(ExifByteOrder order) : data_(exif_data_new(), exif_data_unref) {
    if (!data_) {
        throw std::bad_alloc();
    }
    // These would add entries that the file lacks, and drop some that it has.
    exif_data_unset_option(data_.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_unset_option(data_.get(), EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
    exif_data_set_byte_order(data_.get(), order);
}

Exif::Exif(std::span<const unsigned char> bytes) : Exif(EXIF_BYTE_ORDER_INTEL) {
    Bytes prefixed(exif_prefix.begin(), exif_prefix.end());
    std::ranges::copy(without_prefix(bytes), std::back_inserter(prefixed));
    exif_data_load_data(data_.get(), prefixed.data(), prefixed.size());
}

double Exif::number(ExifIfd directory, ExifTag tag) const {
    const ExifEntry *const entry = exif_content_get_entry(data_->ifd[directory], tag);
    const ExifByteOrder order = exif_data_get_byte_order(data_.get());
    if (entry == nullptr || entry->components != 1) {
        return 0;
    }
    if (entry->format == EXIF_FORMAT_RATIONAL) {
        const auto [above, below] = exif_get_rational(entry->data, order);
        return below == 0 ? 0 : static_cast<double>(above) / below;
    }
    if (entry->format == EXIF_FORMAT_LONG) {
        return exif_get_long(entry->data, order);
    }
    return entry->size == 2 ? exif_get_short(entry->data, order) : 0;
}

bool Exif::names_adobe_rgb() const {
    const ExifEntry *const entry = exif_content_get_entry(data_->ifd[EXIF_IFD_INTEROPERABILITY],
                                                          EXIF_TAG_INTEROPERABILITY_INDEX);
    return entry != nullptr && entry->size >= 3 && std::memcmp(entry->data, "R03", 3) == 0;
}

void Exif::set(ExifIfd directory, ExifTag tag, ExifFormat format,
               std::span<const unsigned char> values) {
    const std::unique_ptr<ExifEntry, decltype(&exif_entry_unref)> entry(exif_entry_new(),
                                                                        exif_entry_unref);
    if (entry) {
        entry->data = static_cast<unsigned char *>(std::malloc(values.size()));
    }
    if (!entry || entry->data == nullptr) {
        throw std::bad_alloc();
    }
    entry->tag = tag;
    entry->format = format;
    entry->size = values.size();
    entry->components = values.size() / exif_format_get_size(format);
    std::ranges::copy(values, entry->data);
    remove(directory, tag);
    exif_content_add_entry(data_->ifd[directory], entry.get());
}

void Exif::set_number(ExifIfd directory, ExifTag tag, ExifFormat format, double value) {
    const ExifByteOrder order = exif_data_get_byte_order(data_.get());
    const auto whole = [](double number) {
        return static_cast<ExifLong>(std::llround(std::min(number, 4e9)));
    };
    Bytes bytes(exif_format_get_size(format));
    if (format == EXIF_FORMAT_RATIONAL) {
        exif_set_rational(bytes.data(), order, {whole(100 * value), 100});
    } else if (format == EXIF_FORMAT_LONG) {
        exif_set_long(bytes.data(), order, whole(value));
    } else {
        exif_set_short(bytes.data(), order, whole(value));
    }
    set(directory, tag, format, bytes);
}

void Exif::set_resolution(const std::array<double, 2> &per_inch) {
    constexpr int inch = 2;
    set_number(EXIF_IFD_0, EXIF_TAG_X_RESOLUTION, EXIF_FORMAT_RATIONAL, per_inch[0]);
    set_number(EXIF_IFD_0, EXIF_TAG_Y_RESOLUTION, EXIF_FORMAT_RATIONAL, per_inch[1]);
    set_number(EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT, EXIF_FORMAT_SHORT, inch);
}

void Exif::remove(ExifIfd directory, ExifTag tag) {
    exif_content_remove_entry(data_->ifd[directory],
                              exif_content_get_entry(data_->ifd[directory], tag));
}

void Exif::remove_thumbnail() {
    while (data_->ifd[EXIF_IFD_1]->count > 0) {
        remove(EXIF_IFD_1, data_->ifd[EXIF_IFD_1]->entries[0]->tag);
    }
    data_->size = 0;
}

void Exif::make_little_endian() {
    exif_data_set_byte_order(data_.get(), EXIF_BYTE_ORDER_INTEL);
}

Bytes Exif::saved() const {
    unsigned char *bytes = nullptr;
    unsigned length = 0;
    exif_data_save_data(data_.get(), &bytes, &length);
    const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, std::free);
    const std::span plain = without_prefix({bytes, length});
    return {plain.begin(), plain.end()};
}

int take_exif(std::span<const unsigned char> bytes, const TexelFormat &untagged, Tags &tags) {
    const std::span plain = without_prefix(bytes);
    tags.metadata.exif.assign(plain.begin(), plain.end());
    const Exif exif(bytes);
    const double colour_space = exif.number(EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE);
    // Programs stamp sRGB on heights and floats too, so it only confirms what would be assumed.
    if (!tags.curve && colour_space == exif_srgb && untagged.color == TEXQ_COLOR_SRGB) {
        tags.curve = Curve{};
    }
    if (!tags.curve && colour_space == exif_uncalibrated && exif.names_adobe_rgb()) {
        tags.curve = Curve{};
        tags.chromaticities = adobe_primaries.xy;
    }
    const auto of_picture = [&](ExifTag tag) { return exif.number(EXIF_IFD_0, tag); };
    if (!tags.metadata.per_inch) {
        const auto unit = static_cast<int>(std::min(of_picture(EXIF_TAG_RESOLUTION_UNIT), 9.0));
        tags.metadata.set_resolution(of_picture(EXIF_TAG_X_RESOLUTION),
                                     of_picture(EXIF_TAG_Y_RESOLUTION),
                                     unit == 0 ? 1 : inches_in_unit(unit));
    }
    return static_cast<int>(std::min(of_picture(EXIF_TAG_ORIENTATION), 9.0));
}

void refresh_metadata(Tags &tags, const Pixels &output) {
    Metadata &metadata = tags.metadata;
    reset_orientation(metadata.xmp);
    if (metadata.exif.empty()) {
        return;
    }
    Exif exif(metadata.exif);
    exif.remove_thumbnail();
    exif.remove(EXIF_IFD_0, EXIF_TAG_IMAGE_WIDTH);
    exif.remove(EXIF_IFD_0, EXIF_TAG_IMAGE_LENGTH);
    exif.set_number(EXIF_IFD_0, EXIF_TAG_ORIENTATION, EXIF_FORMAT_SHORT, 1);
    exif.set_number(EXIF_IFD_EXIF, EXIF_TAG_PIXEL_X_DIMENSION, EXIF_FORMAT_LONG, output.width);
    exif.set_number(EXIF_IFD_EXIF, EXIF_TAG_PIXEL_Y_DIMENSION, EXIF_FORMAT_LONG, output.height);
    if (output.format.color == TEXQ_COLOR_LINEAR || tags.other_curve() != nullptr) {
        exif.set_number(EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE, EXIF_FORMAT_SHORT, exif_uncalibrated);
    } else if (tags.icc_profile.empty() && !tags.chromaticities &&
               exif.number(EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE) == 0) {
        exif.set_number(EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE, EXIF_FORMAT_SHORT, exif_srgb);
    }
    if (metadata.per_inch) {
        exif.set_resolution(*metadata.per_inch);
    }
    metadata.exif = exif.saved();
}

} // namespace texq
