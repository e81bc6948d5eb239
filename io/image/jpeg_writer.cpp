#include "io/image/jpeg_codec.h"
#include "io/picture/codecs.h"
#include "io/picture/exif.h"
#include "io/picture/rearrange.h"

#include <cmath>

namespace texq {

namespace {

class StreamDestination : public jpeg_destination_mgr {
  public:
    explicit StreamDestination(std::ostream &out) : jpeg_destination_mgr{}, out_(out) {
        init_destination = [](j_compress_ptr jpeg) { of(jpeg).send(0); };
        empty_output_buffer = [](j_compress_ptr jpeg) {
            of(jpeg).send(capacity);
            return boolean{TRUE};
        };
        term_destination = [](j_compress_ptr jpeg) {
            of(jpeg).send(capacity - jpeg->dest->free_in_buffer);
        };
    }

  private:
    static constexpr std::size_t capacity = 1 << 14;

    static StreamDestination &of(j_compress_ptr jpeg) {
        return *static_cast<StreamDestination *>(jpeg->dest);
    }

    void send(std::size_t bytes) {
        write_bytes(out_, buffer_.data(), bytes);
        next_output_byte = buffer_.data();
        free_in_buffer = capacity;
    }

    std::ostream &out_;
    std::array<JOCTET, capacity> buffer_{};
};

Strings write_markers(jpeg_compress_struct &jpeg, const Tags &tags, const std::string &software) {
    Strings remarks;
    const auto write = [&](int marker, const std::string &name, std::string_view prefix,
                           const auto &content) {
        constexpr std::size_t longest = 65533;
        Bytes bytes(prefix.begin(), prefix.end());
        bytes.insert(bytes.end(), content.begin(), content.end());
        if (bytes.size() > longest) {
            remarks.push_back("left out its " + name + ", which is too long for JPEG");
        } else if (!content.empty()) {
            jpeg_write_marker(&jpeg, marker, bytes.data(), bytes.size());
        }
    };
    write(exif_and_xmp_marker, "EXIF", exif_prefix, tags.metadata.exif);
    write(exif_and_xmp_marker, "XMP", xmp_prefix, tags.metadata.xmp);
    write(JPEG_COM, "software", "", software);
    if (!tags.icc_profile.empty()) {
        jpeg_write_icc_profile(&jpeg, tags.icc_profile.data(), tags.icc_profile.size());
    }
    return remarks;
}

} // namespace

Strings write_jpeg(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    const Pixels &pixels = image.picture().levels.front();
    const Tags &tags = image.parts.front().tags;
    const int colours = pixels.format.channels < 3 ? 1 : 3;
    StreamDestination destination(out);
    JpegCodec<jpeg_compress_struct> jpeg;
    jpeg_create_compress(&jpeg);
    jpeg.dest = &destination;
    jpeg.image_width = pixels.width;
    jpeg.image_height = pixels.height;
    jpeg.input_components = colours;
    jpeg.in_color_space = colours == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, options.quality, TRUE);
    jpeg.optimize_coding = TRUE;
    // At such a quality, halving the chroma would be the largest loss.
    if (options.quality >= default_quality) {
        jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    }
    if (const auto &per_inch = tags.metadata.per_inch) {
        const auto density = [](double value) {
            return static_cast<UINT16>(std::lround(std::clamp(value, 1.0, 65535.0)));
        };
        jpeg.density_unit = 1;
        jpeg.X_density = density(per_inch->front());
        jpeg.Y_density = density(per_inch->back());
    }
    jpeg_start_compress(&jpeg, TRUE);
    Strings remarks = write_markers(jpeg, tags, options.software);
    const Pixels line(pixels.width, 1, {TEXQ_TYPE_U8, colours});
    for (int y = 0; y < pixels.height; ++y) {
        copy_channels(pixels.rows(y, 1), same_channels(colours), line);
        auto *row = reinterpret_cast<JSAMPROW>(line.data());
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    if (pixels.format.has_alpha()) {
        remarks.emplace_back(
            pixels.format.alpha == TEXQ_ALPHA_DATA
                ? "left out alpha, which JPEG cannot hold"
                : "left out alpha, which JPEG cannot hold, and laid the picture on black");
    }
    return remarks;
}

} // namespace texq
