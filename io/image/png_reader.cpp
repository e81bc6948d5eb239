#include "io/image/png_codec.h"
#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/exif.h"
#include "io/picture/icc_profile.h"
#include "io/picture/primaries.h"
#include "io/picture/rearrange.h"
#include "io/shared/input_file.h"

#include <boost/algorithm/hex.hpp>

#include <sstream>

namespace texq {

namespace {

std::span<const png_byte> unknown_chunk(const PngCodec &file, std::string_view name) {
    png_unknown_chunkp chunks = nullptr;
    const int count = png_get_unknown_chunks(file.png, file.info, &chunks);
    for (const png_unknown_chunk &chunk : std::span(chunks, count)) {
        if (name == reinterpret_cast<const char *>(chunk.name)) {
            return {chunk.data, chunk.size};
        }
    }
    return {};
}

// ImageMagick and GIMP keep EXIF in a text: a name, a length, and then lines of hexadecimal.
Bytes raw_profile(const char *text) {
    std::istringstream words(text);
    std::string word;
    words >> word >> word;
    Bytes bytes;
    while (words >> word && word.size() % 2 == 0 &&
           word.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos) {
        boost::algorithm::unhex(word, std::back_inserter(bytes));
    }
    return bytes;
}

struct PngTexts {
    explicit PngTexts(const PngCodec &file) {
        png_textp texts = nullptr;
        const int count = png_get_text(file.png, file.info, &texts, nullptr);
        for (const png_text &text : std::span(texts, count)) {
            const std::string_view key = text.key;
            if (key == png_xmp_key) {
                metadata.xmp = text.text;
            } else if (key == "Software") {
                by_texq = is_texq(text.text);
            } else if (key == "Raw profile type exif" || key == "Raw profile type APP1") {
                exif = raw_profile(text.text);
            } else {
                metadata.others = {"text chunks"};
            }
        }
    }

    Metadata metadata;
    Bytes exif;
    bool by_texq = false;
};

// The chunks rank as the format says: cICP, iCCP, sRGB, and then gAMA and cHRM.
Tags colour_tags(const PngCodec &file, const PngTexts &texts) {
    Tags tags{.metadata = texts.metadata};
    if (const std::span cicp = unknown_chunk(file, "cICP"); cicp.size() == 4) {
        tags.curve = cicp_curve(cicp[1], cicp[3] == 0);
        set_primaries(tags, &NamedPrimaries::cicp, cicp[0]);
    } else if (file.has(PNG_INFO_cHRM) && !file.has(PNG_INFO_sRGB)) {
        auto &[red_x, red_y, green_x, green_y, blue_x, blue_y, white_x, white_y] =
            tags.chromaticities.emplace();
        png_get_cHRM(file.png, file.info, &white_x, &white_y, &red_x, &red_y, &green_x, &green_y,
                     &blue_x, &blue_y);
    }
    double encoding = 0;
    png_get_gAMA(file.png, file.info, &encoding);
    png_charp name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 length = 0;
    if (png_get_iCCP(file.png, file.info, &name, &compression, &profile, &length) != 0) {
        tags.icc_profile.assign(profile, profile + length);
    }
    const std::optional<Curve> profiles = curve_of_profile(tags.icc_profile);
    if (tags.curve && profiles && profiles->kind != tags.curve->kind &&
        (tags.other_curve() == nullptr || profiles->is_linear())) {
        tags.metadata.others.emplace_back("overruled ICC profile");
        tags.icc_profile.clear();
    }
    tags.curve = tags.curve ? tags.curve : profiles;
    // Release 220dc44 wrote sRGB under any profile. Our linear files all have a gAMA chunk.
    if (texts.by_texq && tags.curve && tags.curve->is_linear() && encoding == 0) {
        tags.curve = Curve{};
    }
    if (!tags.curve) {
        tags.curve =
            file.has(PNG_INFO_sRGB) ? Curve{} : gamma_curve(encoding > 0 ? 1 / encoding : 0);
    }
    return tags;
}

void take_resolution(const PngCodec &file, Metadata &metadata) {
    png_uint_32 across = 0;
    png_uint_32 down = 0;
    int unit = 0;
    png_get_pHYs(file.png, file.info, &across, &down, &unit);
    metadata.set_resolution(across, down, unit == PNG_RESOLUTION_METER ? inches_in_metre : 0);
}

} // namespace

ImageFile read_png(std::istream &in, const ReadOptions &options) {
    const PngCodec file(false);
    png_set_read_fn(file.png, &in, [](png_structp png, png_bytep to, std::size_t count) {
        read_bytes(*static_cast<std::istream *>(png_get_io_ptr(png)), to, count);
    });
    png_read_info(file.png, file.info);
    const png_uint_32 width = png_get_image_width(file.png, file.info);
    const png_uint_32 height = png_get_image_height(file.png, file.info);
    check_claim(width, height, png_get_rowbytes(file.png, file.info) * height / deflate_ratio,
                length_of(in));

    png_set_expand(file.png);
    png_set_swap(file.png);
    png_set_interlace_handling(file.png);
    png_read_update_info(file.png, file.info);
    const int type = png_get_bit_depth(file.png, file.info) == 16 ? TEXQ_TYPE_U16 : TEXQ_TYPE_U8;
    const Pixels pixels = options.budget.allocate(
        width, height, untagged_format(type, png_get_channels(file.png, file.info)));
    png_read_image(file.png, png_rows(pixels).data());
    // Texts and EXIF may follow the texels.
    png_read_end(file.png, file.info);

    const PngTexts texts(file);
    Tags tags = colour_tags(file, texts);
    take_resolution(file, tags.metadata);
    png_bytep exif = nullptr;
    png_uint_32 length = 0;
    png_get_eXIf_1(file.png, file.info, &length, &exif);
    // Browsers go by the chunk alone, and a text's orientation is often stale.
    const int orientation = take_exif(
        length > 0 ? std::span<const png_byte>(exif, length) : texts.exif, pixels.format, tags);
    ImageFile image = plain_image({pixels}, tags);
    if (!unknown_chunk(file, "acTL").empty()) {
        image.remarks.emplace_back("left out its other frames");
    }
    turn_upright(image, length > 0 ? orientation : 1, options.budget.unlimited());
    return image;
}

} // namespace texq
