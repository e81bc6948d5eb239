#include "io/picture/codecs.h"
#include "io/picture/rearrange.h"
#include "io/tiff/tiff_metadata.h"

namespace texq {

namespace {

constexpr int tile_side = 64;

void describe_texels(const Tiff &tiff, const Pixels &pixels) {
    const TexelFormat &format = pixels.format;
    tiff.set(TIFFTAG_IMAGEWIDTH, pixels.width);
    tiff.set(TIFFTAG_IMAGELENGTH, pixels.height);
    tiff.set(TIFFTAG_SAMPLESPERPIXEL, format.channels);
    tiff.set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * format.channel_bytes()));
    tiff.set(TIFFTAG_SAMPLEFORMAT, format.floating() ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    tiff.set(TIFFTAG_PHOTOMETRIC, format.channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    tiff.set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    tiff.set(TIFFTAG_PREDICTOR, format.floating() ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL);
    tiff.set(TIFFTAG_ZIPQUALITY, 1);
    const char *const srgb_note =
        format.alpha == TEXQ_ALPHA_PREMULTIPLIED ? tiff_multiplied_codes_note : tiff_srgb_note;
    tiff.set(TIFFTAG_IMAGEDESCRIPTION,
             format.color == TEXQ_COLOR_SRGB ? srgb_note : tiff_linear_note);
    if (format.has_alpha()) {
        // In the order of TEXQ_ALPHA_*.
        constexpr std::array<std::uint16_t, 3> kinds{
            EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_UNASSALPHA, EXTRASAMPLE_ASSOCALPHA};
        tiff.set(TIFFTAG_EXTRASAMPLES, 1, &kinds[format.alpha]);
    }
}

Strings write_tags(const Tiff &tiff, const Tags &tags, bool srgb) {
    Strings remarks =
        write_tiff_metadata(tiff, tags.metadata, srgb && tags.other_curve() == nullptr);
    if (tags.chromaticities && std::ranges::all_of(*tags.chromaticities, [](double value) {
            return value >= 0 && value <= 1;
        })) {
        std::array<float, 8> xy{};
        std::ranges::transform(*tags.chromaticities, xy.begin(),
                               [](double value) { return static_cast<float>(value); });
        tiff.set(TIFFTAG_PRIMARYCHROMATICITIES, xy.data());
        tiff.set(TIFFTAG_WHITEPOINT, &xy[6]);
    } else if (tags.chromaticities) {
        remarks.emplace_back("left out the primaries, which TIFF cannot hold");
    }
    if (!tags.icc_profile.empty()) {
        tiff.set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(tags.icc_profile.size()),
                 tags.icc_profile.data());
    }
    return remarks;
}

void write_tiles(const Tiff &tiff, const Pixels &pixels) {
    tiff.set(TIFFTAG_TILEWIDTH, tile_side);
    tiff.set(TIFFTAG_TILELENGTH, tile_side);
    const Pixels tile(tile_side, tile_side, pixels.format);
    for (int top = 0; top < pixels.height; top += tile_side) {
        for (int left = 0; left < pixels.width; left += tile_side) {
            copy_window(pixels, {}, tile, {left, top});
            tiff.require(TIFFWriteTile(tiff.get(), tile.data(), left, top, 0, 0) > 0);
        }
    }
}

void write_strips(const Tiff &tiff, const Pixels &pixels) {
    tiff.set(TIFFTAG_ROWSPERSTRIP, tile_side);
    for (int top = 0; top < pixels.height; top += tile_side) {
        const Pixels strip = pixels.rows(top, tile_side);
        tiff.require(TIFFWriteEncodedStrip(tiff.get(), top / tile_side, strip.data(),
                                           static_cast<tmsize_t>(strip.size())) > 0);
    }
}

// In reading a whole image, OpenImageIO multiplies such tiles by straight alpha twice.
bool has_partial_straight_tiles(const Pixels &pixels) {
    return pixels.format.alpha == TEXQ_ALPHA_STRAIGHT &&
           (pixels.width % tile_side != 0 || pixels.height % tile_side != 0);
}

} // namespace

Strings write_tiff(const std::filesystem::path &path, const ImageFile &image,
                   const WriteOptions &options) {
    const std::vector<Pixels> &levels = image.picture().levels;
    const Tags &tags = image.parts.front().tags;
    const bool srgb = levels.front().format.color == TEXQ_COLOR_SRGB;
    const bool may_pass_4_gb = levels.front().size() > (std::size_t{2} << 30);
    const Tiff tiff(path, may_pass_4_gb ? "wl8" : "wl");
    const Strings remarks = write_tags(tiff, tags, srgb);
    for (const Pixels &level : levels) {
        describe_texels(tiff, level);
        tiff.set(TIFFTAG_SOFTWARE, options.software.c_str());
        if (options.texture) {
            tiff.set(TIFFTAG_PIXAR_TEXTUREFORMAT, "Plain Texture");
            tiff.set(TIFFTAG_PIXAR_WRAPMODES, wrap_modes(options, tags).c_str());
        }
        (!options.texture && has_partial_straight_tiles(level) ? write_strips : write_tiles)(tiff,
                                                                                             level);
        tiff.require(TIFFWriteDirectory(tiff.get()) != 0);
    }
    return remarks;
}

} // namespace texq
