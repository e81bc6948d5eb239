#include "io/picture/codecs.h"

#include <png.h>

namespace texq {

namespace {

[[noreturn]] void throw_error(png_structp /*png*/, png_const_charp message) {
    throw std::runtime_error(message);
}

void ignore_warning(png_structp /*png*/, png_const_charp /*message*/) {}

class Codec {
  public:
    explicit Codec(bool writes)
        : png((writes ? png_create_write_struct : png_create_read_struct)(
              PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning)),
          info(png_create_info_struct(png)), writes_(writes) {
        if (info == nullptr) {
            throw std::bad_alloc();
        }
        // Our own limits give the clearer message, and a flawed colour profile is no reason to
        // stop.
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_benign_errors(png, 1);
    }
    ~Codec() {
        if (writes_) {
            png_destroy_write_struct(&png, &info);
        } else {
            png_destroy_read_struct(&png, &info, nullptr);
        }
    }
    Codec(const Codec &) = delete;
    Codec &operator=(const Codec &) = delete;

    [[nodiscard]] bool has(png_uint_32 chunks) const {
        return png_get_valid(png, info, chunks) != 0;
    }

    png_structp png;
    png_infop info;

  private:
    bool writes_;
};

std::vector<png_bytep> rows_of(const Pixels &pixels) {
    std::vector<png_bytep> rows(pixels.height);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        rows[y] = reinterpret_cast<png_bytep>(pixels.data() + y * pixels.row_bytes());
    }
    return rows;
}

bool is_linear(const Codec &file) {
    png_fixed_point gamma = 0;
    if (png_get_gAMA_fixed(file.png, file.info, &gamma) != 0) {
        return gamma == PNG_GAMMA_LINEAR;
    }
    const bool grey = (png_get_color_type(file.png, file.info) & PNG_COLOR_MASK_COLOR) == 0;
    return grey && png_get_bit_depth(file.png, file.info) == 16 &&
           !file.has(PNG_INFO_sRGB | PNG_INFO_iCCP);
}

Tags read_tags(const Codec &file) {
    Tags tags;
    if (file.has(PNG_INFO_cHRM) && !file.has(PNG_INFO_sRGB)) {
        auto &[red_x, red_y, green_x, green_y, blue_x, blue_y, white_x, white_y] =
            tags.chromaticities.emplace();
        png_get_cHRM(file.png, file.info, &white_x, &white_y, &red_x, &red_y, &green_x, &green_y,
                     &blue_x, &blue_y);
    }
    png_charp name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 length = 0;
    if (png_get_iCCP(file.png, file.info, &name, &compression, &profile, &length) != 0) {
        tags.icc_profile.assign(profile, profile + length);
    }
    return tags;
}

// PNG has no way to write primaries that lie outside the visible triangle, as ACES's do.
bool png_holds(const Chromaticities &xy) {
    for (std::size_t x = 0; x < xy.size(); x += 2) {
        if (!(xy[x] >= 0 && xy[x + 1] > 0 && xy[x] + xy[x + 1] <= 1.000001)) {
            return false;
        }
    }
    return true;
}

Strings write_tags(const Codec &file, const Tags &tags, bool srgb) {
    const bool has_primaries = tags.chromaticities && png_holds(*tags.chromaticities);
    if (srgb && !tags.icc_profile.empty()) {
        png_set_iCCP(file.png, file.info, "ICC profile", 0, tags.icc_profile.data(),
                     tags.icc_profile.size());
    }
    if (srgb && !has_primaries && !file.has(PNG_INFO_iCCP)) {
        png_set_sRGB_gAMA_and_cHRM(file.png, file.info, PNG_sRGB_INTENT_PERCEPTUAL);
    } else if (!file.has(PNG_INFO_iCCP)) {
        constexpr png_fixed_point nearest_to_srgb = 45455;
        png_set_gAMA_fixed(file.png, file.info, srgb ? nearest_to_srgb : PNG_GAMMA_LINEAR);
    }
    Strings remarks;
    if (tags.chromaticities && has_primaries) {
        const auto &xy = *tags.chromaticities;
        png_set_cHRM(file.png, file.info, xy[6], xy[7], xy[0], xy[1], xy[2], xy[3], xy[4], xy[5]);
    } else if (tags.chromaticities) {
        remarks.emplace_back("left out the primaries, which PNG cannot hold");
    }
    if (!tags.icc_profile.empty() && !file.has(PNG_INFO_iCCP)) {
        remarks.emplace_back("left out the ICC profile");
    }
    return remarks;
}

} // namespace

ImageFile read_png(std::istream &in, const ReadOptions &options) {
    const Codec file(false);
    png_set_read_fn(file.png, &in, [](png_structp png, png_bytep to, std::size_t count) {
        auto &stream = *static_cast<std::istream *>(png_get_io_ptr(png));
        if (!stream.read(reinterpret_cast<char *>(to), static_cast<std::streamsize>(count))) {
            png_error(png, "the file is truncated");
        }
    });
    png_read_info(file.png, file.info);
    const png_uint_32 width = png_get_image_width(file.png, file.info);
    const png_uint_32 height = png_get_image_height(file.png, file.info);
    check_image_size(width, height);

    TexelFormat format;
    format.color = is_linear(file) ? TEXQ_COLOR_LINEAR : TEXQ_COLOR_SRGB;
    png_set_expand(file.png);
    png_set_swap(file.png);
    png_set_interlace_handling(file.png);
    png_read_update_info(file.png, file.info);
    format.type = png_get_bit_depth(file.png, file.info) == 16 ? TEXQ_TYPE_U16 : TEXQ_TYPE_U8;
    format.channels = png_get_channels(file.png, file.info);
    format.alpha = format.has_alpha() ? TEXQ_ALPHA_STRAIGHT : TEXQ_ALPHA_DATA;

    const Pixels pixels = options.budget.allocate(width, height, format);
    png_read_image(file.png, rows_of(pixels).data());
    png_read_end(file.png, nullptr);
    return plain_image({pixels}, read_tags(file));
}

Strings write_png(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    const Pixels &pixels = image.picture().levels.front();
    constexpr std::array colour_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                      PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const Codec file(true);
    const auto write = [](png_structp png, png_bytep from, std::size_t count) {
        static_cast<std::ostream *>(png_get_io_ptr(png))
            ->write(reinterpret_cast<char *>(from), static_cast<std::streamsize>(count));
    };
    png_set_write_fn(file.png, &out, write, [](png_structp /*png*/) {});
    png_set_IHDR(file.png, file.info, pixels.width, pixels.height,
                 pixels.format.type == TEXQ_TYPE_U16 ? 16 : 8,
                 colour_types[pixels.format.channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const Strings remarks =
        write_tags(file, image.parts.front().tags, pixels.format.color == TEXQ_COLOR_SRGB);
    std::string key = "Software";
    std::string software = options.software;
    const png_text text{
        PNG_TEXT_COMPRESSION_NONE, key.data(), software.data(), 0, 0, nullptr, nullptr};
    png_set_text(file.png, file.info, &text, 1);
    // Several times faster than the default, for files a few per cent larger.
    png_set_compression_level(file.png, 3);
    png_write_info(file.png, file.info);
    png_set_swap(file.png);
    png_write_image(file.png, rows_of(pixels).data());
    png_write_end(file.png, nullptr);
    return remarks;
}

} // namespace texq
