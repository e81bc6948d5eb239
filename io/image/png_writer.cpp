#include "io/image/png_codec.h"
#include "io/picture/codecs.h"
#include "io/picture/primaries.h"

namespace texq {

namespace {

// PNG has no way to write primaries that lie outside the visible triangle, as ACES's do.
bool png_holds(const Chromaticities &xy) {
    for (std::size_t x = 0; x < xy.size(); x += 2) {
        if (!(xy[x] >= 0 && xy[x + 1] > 0 && xy[x] + xy[x + 1] <= 1.000001)) {
            return false;
        }
    }
    return true;
}

void set_cicp(const PngCodec &file, const Tags &tags, const Curve &curve) {
    constexpr png_byte rgb = 0;
    std::array<png_byte, 4> fields{primaries_of(tags).cicp, curve.cicp, rgb,
                                   static_cast<png_byte>(!curve.narrow_range)};
    const png_unknown_chunk chunk{"cICP", fields.data(), fields.size(), PNG_HAVE_IHDR};
    png_set_unknown_chunks(file.png, file.info, &chunk, 1);
}

Strings set_colour(const PngCodec &file, const Tags &tags, bool srgb) {
    constexpr png_fixed_point nearest_to_srgb = 45455;
    const bool has_primaries = tags.chromaticities && png_holds(*tags.chromaticities);
    if (!tags.icc_profile.empty()) {
        png_set_iCCP(file.png, file.info, "ICC profile", 0, tags.icc_profile.data(),
                     tags.icc_profile.size());
    }
    const Curve *const other = tags.other_curve();
    if (other != nullptr && other->cicp != 0) {
        set_cicp(file, tags, *other);
    } else if (other != nullptr && other->gamma > 0) {
        png_set_gAMA(file.png, file.info, 1 / other->gamma);
    } else if (!srgb) {
        png_set_gAMA_fixed(file.png, file.info, PNG_GAMMA_LINEAR);
    } else if (!file.has(PNG_INFO_iCCP) && has_primaries) {
        png_set_gAMA_fixed(file.png, file.info, nearest_to_srgb);
    } else if (!file.has(PNG_INFO_iCCP)) {
        png_set_sRGB_gAMA_and_cHRM(file.png, file.info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    Strings remarks;
    if (tags.chromaticities && has_primaries) {
        const auto &xy = *tags.chromaticities;
        png_set_cHRM(file.png, file.info, xy[6], xy[7], xy[0], xy[1], xy[2], xy[3], xy[4], xy[5]);
    } else if (tags.chromaticities) {
        remarks.emplace_back("left out the primaries, which PNG cannot hold");
    }
    if (!tags.icc_profile.empty() && !file.has(PNG_INFO_iCCP)) {
        remarks.emplace_back("left out the ICC profile, which is flawed");
    }
    return remarks;
}

void set_text(const PngCodec &file, int kind, std::string key, std::string value) {
    const png_text text{kind, key.data(), value.data(), 0, 0, nullptr, nullptr};
    png_set_text(file.png, file.info, &text, 1);
}

void set_metadata(const PngCodec &file, Metadata metadata) {
    if (!metadata.exif.empty()) {
        png_set_eXIf_1(file.png, file.info, metadata.exif.size(), metadata.exif.data());
    }
    if (!metadata.xmp.empty()) {
        set_text(file, PNG_ITXT_COMPRESSION_NONE, png_xmp_key, metadata.xmp);
    }
    if (metadata.per_inch) {
        const auto per_metre = [&per_inch = *metadata.per_inch](int axis) {
            return static_cast<png_uint_32>(
                std::lround(std::min(per_inch[axis] * inches_in_metre, 2e9)));
        };
        png_set_pHYs(file.png, file.info, per_metre(0), per_metre(1), PNG_RESOLUTION_METER);
    }
}

} // namespace

Strings write_png(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    const Pixels &pixels = image.picture().levels.front();
    constexpr std::array colour_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                      PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const PngCodec file(true);
    const auto write = [](png_structp png, png_bytep from, std::size_t count) {
        static_cast<std::ostream *>(png_get_io_ptr(png))
            ->write(reinterpret_cast<char *>(from), static_cast<std::streamsize>(count));
    };
    png_set_write_fn(file.png, &out, write, [](png_structp /*png*/) {});
    png_set_IHDR(file.png, file.info, pixels.width, pixels.height,
                 pixels.format.type == TEXQ_TYPE_U16 ? 16 : 8,
                 colour_types[pixels.format.channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const Tags &tags = image.parts.front().tags;
    const Strings remarks = set_colour(file, tags, pixels.format.color == TEXQ_COLOR_SRGB);
    set_text(file, PNG_TEXT_COMPRESSION_NONE, "Software", options.software);
    set_metadata(file, tags.metadata);
    // Several times faster than the default, for files a few per cent larger.
    png_set_compression_level(file.png, 3);
    png_write_info(file.png, file.info);
    png_set_swap(file.png);
    png_write_image(file.png, png_rows(pixels).data());
    png_write_end(file.png, nullptr);
    return remarks;
}

} // namespace texq
