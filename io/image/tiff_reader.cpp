#include "io/image/tiff_handle.h"
#include "io/picture/codecs.h"
#include "io/picture/rearrange.h"

namespace texq {

namespace {

// How a directory stores its texels, and what they mean.
struct Layout {
    TexelFormat format;
    int samples = 0;
    bool direct = false; // else libtiff expands them to RGBA8

    [[nodiscard]] bool is_stored_like(const Layout &other) const {
        return format.type == other.format.type && samples == other.samples &&
               direct == other.direct;
    }
};

std::optional<int> type_of(const Tiff &tiff) {
    const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int kind = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (kind == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32)) {
        return bits == 16 ? TEXQ_TYPE_HALF : TEXQ_TYPE_FLOAT;
    }
    if ((kind != SAMPLEFORMAT_UINT && kind != SAMPLEFORMAT_VOID) || (bits > 8 && bits != 16)) {
        throw std::runtime_error("its samples are " + std::to_string(bits) + "-bit " +
                                 (kind == SAMPLEFORMAT_INT ? "signed " : "") +
                                 "numbers of a kind other than u8, u16, half and float");
    }
    return bits < 8 ? std::nullopt : std::optional(bits == 8 ? TEXQ_TYPE_U8 : TEXQ_TYPE_U16);
}

int alpha_of(const Tiff &tiff) {
    std::uint16_t count = 0;
    const std::uint16_t *kinds = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) == 0 || count == 0 ||
        kinds[0] == EXTRASAMPLE_UNSPECIFIED) {
        return TEXQ_ALPHA_DATA;
    }
    return kinds[0] == EXTRASAMPLE_ASSOCALPHA ? TEXQ_ALPHA_PREMULTIPLIED : TEXQ_ALPHA_STRAIGHT;
}

bool is_described_as(const Tiff &tiff, const char *note) {
    const char *description = tiff.field<const char *>(TIFFTAG_IMAGEDESCRIPTION);
    return description != nullptr && std::strstr(description, note) != nullptr;
}

Layout layout_of(const Tiff &tiff) {
    int photometric = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_SEPARATED) {
        throw std::runtime_error("it is CMYK; convert it to RGB first");
    }
    if (photometric == PHOTOMETRIC_YCBCR &&
        tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
        tiff.set(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        photometric = PHOTOMETRIC_RGB;
    }
    const std::optional<int> type = type_of(tiff);
    const int colours =
        photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE ? 1 : 3;
    const int samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const bool direct = type && samples >= colours &&
                        (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_RGB);
    if (!direct && type.value_or(TEXQ_TYPE_U8) != TEXQ_TYPE_U8) {
        throw std::runtime_error("its photometric interpretation, " + std::to_string(photometric) +
                                 ", can be read only up to 8 bits");
    }
    TexelFormat format = untagged_format(type.value_or(TEXQ_TYPE_U8),
                                         direct ? std::min(samples, colours + 1) : colours);
    format.alpha = format.has_alpha() ? alpha_of(tiff) : TEXQ_ALPHA_DATA;
    if (is_described_as(tiff, tiff_linear_note)) {
        format.color = TEXQ_COLOR_LINEAR;
    } else if (is_described_as(tiff, tiff_srgb_note) && !format.floating()) {
        format.color = TEXQ_COLOR_SRGB;
    }
    return {format, samples, direct};
}

// Copies `bytes` of each of `count` texels.
void copy_row(const std::byte *from, std::size_t from_step, std::byte *to, std::size_t to_step,
              std::size_t bytes, int count) {
    if (from_step == bytes && to_step == bytes) {
        std::memcpy(to, from, count * bytes);
        return;
    }
    for (int x = 0; x < count; ++x) {
        std::memcpy(to + x * to_step, from + x * from_step, bytes);
    }
}

// Tile by tile or row by row, and plane by plane if the channels are apart.
void read_direct(const Tiff &tiff, const Layout &layout, const Pixels &to,
                 const MemoryBudget &budget) {
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const bool planar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const int stored = planar ? 1 : layout.samples;
    const Pixels piece = budget.allocate(
        tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : to.width,
        tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH) : 1, {to.format.type, stored});
    tiff.require(piece.size() ==
                 (tiled ? TIFFTileSize64(tiff.get()) : TIFFScanlineSize64(tiff.get())));
    const std::size_t bytes = planar ? to.format.channel_bytes() : to.format.texel_bytes();
    for (int plane = 0; plane < (planar ? to.format.channels : 1); ++plane) {
        for (int top = 0; top < to.height; top += piece.height) {
            for (int left = 0; left < to.width; left += piece.width) {
                tiff.require((tiled ? TIFFReadTile(tiff.get(), piece.data(), left, top, 0, plane)
                                    : TIFFReadScanline(tiff.get(), piece.data(), top, plane)) > 0);
                for (int y = 0; y < std::min(piece.height, to.height - top); ++y) {
                    copy_row(piece.row(y), piece.format.texel_bytes(),
                             to.row(top + y) + left * to.format.texel_bytes() + plane * bytes,
                             to.format.texel_bytes(), bytes,
                             std::min(piece.width, to.width - left));
                }
            }
        }
    }
}

void read_expanded(const Tiff &tiff, const Pixels &to, const MemoryBudget &budget) {
    const Pixels rgba = budget.allocate(to.width, to.height, {TEXQ_TYPE_U8, 4});
    // Asking for the file's own orientation leaves the rows as they are stored.
    tiff.require(TIFFReadRGBAImageOriented(tiff.get(), to.width, to.height,
                                           reinterpret_cast<std::uint32_t *>(rgba.data()),
                                           tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
    copy_channels(rgba, same_channels(to.format.channels), to);
}

std::pair<std::int64_t, std::int64_t> size_of(const Tiff &tiff) {
    return {tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
            tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
}

Pixels read_directory(const Tiff &tiff, const Layout &layout, const MemoryBudget &budget) {
    const auto [width, height] = size_of(tiff);
    const Pixels pixels = budget.allocate(width, height, layout.format);
    if (layout.direct) {
        read_direct(tiff, layout, pixels, budget);
    } else {
        read_expanded(tiff, pixels, budget);
    }
    return pixels;
}

Tags tags_of(const Tiff &tiff) {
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
    return tags;
}

} // namespace

ImageFile read_tiff(const std::filesystem::path &path, const ReadOptions &options) {
    const Tiff tiff(path, "rm");
    const Layout layout = layout_of(tiff);
    const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
    ImageFile image = plain_image({read_directory(tiff, layout, options.budget)}, tags_of(tiff));
    if (layout.samples > layout.format.channels) {
        image.remarks.push_back("left out its channels after the first " +
                                std::to_string(layout.format.channels));
    }
    std::vector<Pixels> &levels = image.parts.front().layers.front().levels;
    for (auto size = size_of(tiff); TIFFLastDirectory(tiff.get()) == 0;) {
        tiff.require(TIFFReadDirectory(tiff.get()) != 0);
        const decltype(size) next{std::max<std::int64_t>(size.first / 2, 1),
                                  std::max<std::int64_t>(size.second / 2, 1)};
        if (next == size || size_of(tiff) != next || !layout_of(tiff).is_stored_like(layout)) {
            image.remarks.emplace_back("left out its other pages");
            break;
        }
        size = next;
        if (options.stored_levels) {
            levels.push_back(read_directory(tiff, layout, options.budget));
        }
    }
    turn_upright(image, orientation, options.budget);
    return image;
}

} // namespace texq
