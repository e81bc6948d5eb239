#include "io/image/jpeg_codec.h"
#include "io/picture/codecs.h"
#include "io/picture/exif.h"
#include "io/picture/icc_profile.h"
#include "io/picture/rearrange.h"

namespace texq {

namespace {

constexpr int profile_marker = JPEG_APP0 + 2;
constexpr int photoshop_marker = JPEG_APP0 + 13;

// Returns the orientation.
int take_markers(jpeg_decompress_struct &jpeg, Tags &tags) {
    JOCTET *profile = nullptr;
    unsigned length = 0;
    if (jpeg_read_icc_profile(&jpeg, &profile, &length) != 0) {
        tags.icc_profile.assign(profile, profile + length);
        std::free(profile);
    }
    tags.curve = curve_of_profile(tags.icc_profile);
    Metadata &metadata = tags.metadata;
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr;
         marker = marker->next) {
        const std::string text(marker->data, marker->data + marker->data_length);
        if (text.starts_with(exif_prefix) && orientation == 0) {
            orientation = take_exif({marker->data, marker->data_length},
                                    untagged_format(TEXQ_TYPE_U8, 3), tags);
        } else if (text.starts_with(xmp_prefix)) {
            metadata.xmp = text.substr(xmp_prefix.size());
        } else if (text.starts_with("http://ns.adobe.com/xmp/extension/")) {
            metadata.others.emplace_back("extended XMP");
        } else if (text.starts_with("MPF")) {
            metadata.others.emplace_back("further pictures");
        } else if (marker->marker == photoshop_marker) {
            metadata.others.emplace_back("IPTC and Photoshop data");
        } else if (marker->marker == JPEG_COM && !is_texq(text.c_str())) {
            metadata.others.emplace_back("comments");
        }
    }
    if (!metadata.per_inch) {
        // JFIF's units count from one below TIFF's.
        metadata.set_resolution(jpeg.X_density, jpeg.Y_density,
                                inches_in_unit(jpeg.density_unit + 1));
    }
    return orientation;
}

// Each block takes at least a bit, unless it is coded arithmetically.
std::uint64_t least_bytes(const jpeg_decompress_struct &jpeg) {
    const jpeg_component_info &first = jpeg.comp_info[0];
    return jpeg.arith_code != 0 ? 0
                                : std::uint64_t{first.width_in_blocks} * first.height_in_blocks / 8;
}

} // namespace

ImageFile read_jpeg(const std::filesystem::path &path, const ReadOptions &options) {
    const std::unique_ptr<FILE, int (*)(FILE *)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) {
        throw std::system_error(errno, std::generic_category());
    }
    JpegCodec<jpeg_decompress_struct> jpeg;
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file.get());
    for (const int marker : {exif_and_xmp_marker, profile_marker, photoshop_marker, JPEG_COM}) {
        jpeg_save_markers(&jpeg, marker, 0xFFFF);
    }
    jpeg_read_header(&jpeg, TRUE);
    if (jpeg.out_color_space == JCS_UNKNOWN) {
        throw std::runtime_error("it is not grey, RGB or CMYK");
    }
    check_claim(jpeg.image_width, jpeg.image_height, least_bytes(jpeg), file_size(path));
    const Pixels pixels = options.budget.allocate(
        jpeg.image_width, jpeg.image_height, untagged_format(TEXQ_TYPE_U8, jpeg.num_components));
    const bool inks = jpeg.out_color_space == JCS_CMYK;
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < pixels.height; ++y) {
        auto *row = reinterpret_cast<JSAMPROW>(pixels.row(y));
        jpeg_read_scanlines(&jpeg, &row, 1);
        // Only Adobe's files count inks down from full.
        if (inks && jpeg.saw_Adobe_marker == 0) {
            std::transform(row, row + pixels.row_bytes(), row, std::bit_not<>());
        }
    }
    Tags tags;
    const int orientation = take_markers(jpeg, tags);
    ImageFile image =
        inks ? image_from_inks(pixels, tags, options.budget) : plain_image({pixels}, tags);
    turn_upright(image, orientation, options.budget);
    return image;
}

} // namespace texq
