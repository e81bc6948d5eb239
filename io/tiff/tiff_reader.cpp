#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/icc_profile.h"
#include "io/picture/rearrange.h"
#include "io/tiff/tiff_metadata.h"
#include "io/tiff/tiff_texels.h"

#include <utility>

namespace texq {

namespace {

bool is_described_as(const Tiff &tiff, const char *note) {
    const char *description = tiff.field<const char *>(TIFFTAG_IMAGEDESCRIPTION);
    return description != nullptr && std::strstr(description, note) != nullptr;
}

std::optional<Curve> described_curve(const Tiff &tiff) {
    if (is_described_as(tiff, tiff_linear_note)) {
        return linear_curve();
    }
    return is_described_as(tiff, tiff_srgb_note) ? std::optional(Curve{}) : std::nullopt;
}

Tags tags_of(const Tiff &tiff, const std::filesystem::path &path, bool by_texq,
             const TexelFormat &untagged) {
    Tags tags;
    const float *xy = nullptr;
    const float *white = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_PRIMARYCHROMATICITIES, &xy) != 0 &&
        TIFFGetField(tiff.get(), TIFFTAG_WHITEPOINT, &white) != 0) {
        tags.chromaticities = {xy[0], xy[1], xy[2], xy[3], xy[4], xy[5], white[0], white[1]};
    }
    std::uint32_t length = 0;
    const unsigned char *profile = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &profile) != 0) {
        tags.icc_profile.assign(profile, profile + length);
    }
    read_tiff_metadata(tiff, path, untagged, tags);
    // Programs that convert a picture copy its EXIF and its description all the same, so those do
    // not speak for floats, and yield to a profile unless the file is our own.
    const std::optional<Curve> profiles = curve_of_profile(tags.icc_profile);
    const std::optional<Curve> described = described_curve(tiff);
    if (profiles && !(by_texq && described && described->is_linear() != profiles->is_linear())) {
        tags.curve = profiles;
    } else if (described && (!untagged.floating() || described->is_linear())) {
        tags.curve = described;
    }
    return tags;
}

} // namespace

ImageFile read_tiff(const std::filesystem::path &path, const ReadOptions &options) {
    const Tiff tiff(path, "rm");
    const TiffLayout layout(tiff);
    const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
    const bool by_texq = is_texq(tiff.field<const char *>(TIFFTAG_SOFTWARE));
    // OpenImageIO multiplies the codes and may keep the software tag, but it adds a date.
    const bool multiplied_codes = !by_texq ||
                                  tiff.field<const char *>(TIFFTAG_DATETIME) != nullptr ||
                                  is_described_as(tiff, tiff_multiplied_codes_note);
    Tags tags = tags_of(tiff, path, by_texq, layout.format);
    bool rounded = false;
    const bool may_defer =
        options.streams && !layout.inks && !layout.lab && (orientation < 2 || orientation > 8);
    const std::optional<Pixels> base =
        may_defer ? defer_directory(tiff, layout, path, options.streams) : std::nullopt;
    std::vector levels{base ? *base : read_directory(tiff, layout, options.budget, rounded)};
    bool more_pages = false;
    for (auto size = tiff.size(); !more_pages && TIFFLastDirectory(tiff.get()) == 0;) {
        tiff.require(TIFFReadDirectory(tiff.get()) != 0);
        const auto above = std::exchange(size, {std::max<std::int64_t>(size.first / 2, 1),
                                                std::max<std::int64_t>(size.second / 2, 1)});
        more_pages = layout.inks || size == above || tiff.size() != size ||
                     !TiffLayout(tiff).is_stored_like(layout);
        if (!more_pages && options.stored_levels) {
            const TiffLayout own(tiff);
            const std::optional<Pixels> level =
                base ? defer_directory(tiff, own, path, options.streams) : std::nullopt;
            levels.push_back(level ? *level : read_directory(tiff, own, options.budget, rounded));
            levels.back().format = layout.format;
        }
    }
    ImageFile image = layout.inks ? image_from_inks(levels.front(), std::move(tags), options.budget)
                                  : plain_image(std::move(levels), std::move(tags));
    if (layout.lab) {
        convert_from_lab(image);
    }
    Layer &layer = image.parts.front().layers.front();
    layer.alpha_assumed = layout.alpha_assumed;
    layer.multiplied_codes = multiplied_codes;
    if (layout.field.is_unscaled()) {
        image.remarks.push_back("read its " + std::to_string(layout.field.bits) + "-bit " +
                                (layout.field.kind == Number::sint ? "signed " : "") +
                                "integers as float, unscaled");
    }
    if (const int used = layout.samples_used(); layout.samples > used) {
        image.remarks.push_back("left out " + std::to_string(layout.samples - used) + " of its " +
                                std::to_string(layout.samples) + " channels");
    }
    if (more_pages) {
        image.remarks.emplace_back("left out its other pages");
    }
    if (rounded) {
        image.warnings.emplace_back(rounding_warning);
    }
    turn_upright(image, orientation, options.budget);
    return image;
}

bool is_whole_tiff(const std::filesystem::path &path) {
    // Each directory that we write follows its texels.
    const Tiff tiff(path, "rm");
    while (TIFFLastDirectory(tiff.get()) == 0) {
        tiff.require(TIFFReadDirectory(tiff.get()) != 0);
    }
    return !tiff.has_complained();
}

} // namespace texq
