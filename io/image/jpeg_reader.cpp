#include "io/picture/codecs.h"
#include "io/picture/rearrange.h"

#include <libexif/exif-data.h>

#include <cstdio>
#include <jpeglib.h>
// After jpeglib.h, whose version it reads.
#include <jerror.h>

namespace texq {

namespace {

[[noreturn]] void throw_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    throw std::runtime_error(message.data());
}

// After these warnings, libjpeg would make up the missing pixels.
void throw_if_damaged(j_common_ptr jpeg, int /*level*/) {
    constexpr std::array damage{JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE,
                                JWRN_MUST_RESYNC};
    if (std::ranges::count(damage, jpeg->err->msg_code) > 0) {
        throw_error(jpeg);
    }
}

int orientation_of(const jpeg_decompress_struct &jpeg) {
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr;
         marker = marker->next) {
        const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
            exif_data_new_from_data(marker->data, marker->data_length), exif_data_unref);
        const ExifEntry *entry =
            exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
        if (entry != nullptr && entry->size == 2) {
            return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
        }
    }
    return 1;
}

Tags tags_of(jpeg_decompress_struct &jpeg) {
    Tags tags;
    JOCTET *profile = nullptr;
    unsigned length = 0;
    if (jpeg_read_icc_profile(&jpeg, &profile, &length) != 0) {
        tags.icc_profile.assign(profile, profile + length);
        std::free(profile);
    }
    return tags;
}

} // namespace

ImageFile read_jpeg(const std::filesystem::path &path, const ReadOptions &options) {
    const std::unique_ptr<FILE, int (*)(FILE *)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) {
        throw std::system_error(errno, std::generic_category());
    }
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    errors.error_exit = throw_error;
    errors.emit_message = throw_if_damaged;
    jpeg_create_decompress(&jpeg);
    const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
        &jpeg, jpeg_destroy_decompress);

    jpeg_stdio_src(&jpeg, file.get());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF); // Exif
    jpeg_save_markers(&jpeg, JPEG_APP0 + 2, 0xFFFF); // ICC
    jpeg_read_header(&jpeg, TRUE);
    if (jpeg.out_color_space != JCS_GRAYSCALE && jpeg.out_color_space != JCS_RGB) {
        throw std::runtime_error("it is CMYK; convert it to RGB first");
    }
    const Pixels pixels = options.budget.allocate(
        jpeg.image_width, jpeg.image_height, untagged_format(TEXQ_TYPE_U8, jpeg.num_components));
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < pixels.height; ++y) {
        auto *row = reinterpret_cast<JSAMPROW>(pixels.row(y));
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    ImageFile image = plain_image({pixels}, tags_of(jpeg));
    turn_upright(image, orientation_of(jpeg), options.budget);
    return image;
}

} // namespace texq
