#include "io/picture/codecs.h"
#include "io/picture/rearrange.h"
#include "io/shared/parallel.h"
#include "io/tiff/tiff_metadata.h"

#include <span>

namespace texq {

namespace {

constexpr int tile_side = 64;

void describe_texels(const Tiff &tiff, int width, int height, const TexelFormat &format) {
    tiff.set(TIFFTAG_IMAGEWIDTH, width);
    tiff.set(TIFFTAG_IMAGELENGTH, height);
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

// libtiff's own words do not say why, as when the disk is full.
void require_written(const Tiff &tiff, bool succeeded) {
    if (!succeeded && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) {
        throw std::system_error(errno, std::generic_category());
    }
    tiff.require(succeeded);
}

void describe_tiles(const Tiff &tiff) {
    tiff.set(TIFFTAG_TILEWIDTH, tile_side);
    tiff.set(TIFFTAG_TILELENGTH, tile_side);
}

int tiles_along(int side) {
    return (side - 1) / tile_side + 1;
}

// Some of a piece's tiles, in reading order. A TIFF has one coder, so each thread needs its own.
void compress_tiles(const Pixels &piece, int first, std::span<std::string> tiles) {
    std::string written;
    const Tiff coder(written);
    describe_texels(coder, static_cast<int>(tiles.size()) * tile_side, tile_side, piece.format);
    describe_tiles(coder);
    const Pixels tile(tile_side, tile_side, piece.format);
    const int columns = tiles_along(piece.width);
    for (int index = 0; index < std::ssize(tiles); ++index) {
        copy_window(piece, {}, tile,
                    {(first + index) % columns * tile_side, (first + index) / columns * tile_side});
        const std::size_t start = written.size();
        coder.require(TIFFWriteEncodedTile(coder.get(), index, tile.data(), -1) > 0);
        tiles[index] = written.substr(start);
    }
}

void write_tiles(const Tiff &tiff, const Pixels &level, Cutter &cutter, int threads) {
    describe_tiles(tiff);
    std::uint32_t next = 0;
    cutter.cut(
        {level}, {tile_side, false}, [&](const Window &piece, const std::vector<Pixels> &texels) {
            constexpr int group = 16;
            const int count = tiles_along(piece.width) * tiles_along(piece.height);
            std::vector<std::string> tiles(count);
            in_parallel((count - 1) / group + 1, threads, [&](int index) {
                const int first = index * group;
                compress_tiles(texels.front(), first,
                               std::span(tiles).subspan(first, std::min(group, count - first)));
            });
            for (std::string &tile : tiles) {
                require_written(
                    tiff, TIFFWriteRawTile(tiff.get(), next++, tile.data(), std::ssize(tile)) > 0);
            }
        });
}

void write_strips(const Tiff &tiff, const Pixels &level, Cutter &cutter) {
    tiff.set(TIFFTAG_ROWSPERSTRIP, tile_side);
    std::uint32_t next = 0;
    cutter.cut({level}, {tile_side, true},
               [&](const Window &piece, const std::vector<Pixels> &texels) {
                   for (int top = 0; top < piece.height; top += tile_side) {
                       const Pixels strip = texels.front().rows(top, tile_side);
                       require_written(
                           tiff, TIFFWriteEncodedStrip(tiff.get(), next++, strip.data(),
                                                       static_cast<tmsize_t>(strip.size())) > 0);
                   }
               });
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
    Cutter cutter(texels_in(levels), options.piece_bytes, options.progress);
    for (const Pixels &level : levels) {
        describe_texels(tiff, level.width, level.height, level.format);
        tiff.set(TIFFTAG_SOFTWARE, options.software.c_str());
        if (options.texture) {
            tiff.set(TIFFTAG_PIXAR_TEXTUREFORMAT, "Plain Texture");
            tiff.set(TIFFTAG_PIXAR_WRAPMODES, wrap_modes(options, tags).c_str());
        }
        if (!options.texture && has_partial_straight_tiles(level)) {
            write_strips(tiff, level, cutter);
        } else {
            write_tiles(tiff, level, cutter, options.threads);
        }
        require_written(tiff, TIFFWriteDirectory(tiff.get()) != 0);
    }
    return remarks;
}

} // namespace texq
