#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/icc_profile.h"
#include "io/picture/rearrange.h"
#include "io/tiff/tiff_layout.h"
#include "io/tiff/tiff_metadata.h"

#include <utility>

namespace texq {

namespace {

// A tile, a row or a strip, of one plane if the samples are apart.
class TiffPiece {
  public:
    TiffPiece(const Tiff &tiff, const TiffLayout &layout, int image_width,
              const MemoryBudget &budget)
        : width(image_width), tiff_(tiff), layout_(layout), tiled_(TIFFIsTiled(tiff.get()) != 0),
          texel_bits_(std::size_t{1} * layout.field.bits * (layout.planar ? 1 : layout.samples)) {
        if (tiled_) {
            width = tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH);
            height = tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH);
        }
        // Its decoder takes only whole strips, which may be the whole image.
        if (!tiled_ && tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JBIG) {
            height = std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                              tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        }
        check_image_size(width, height);
        tiff.require(row_bytes() == (tiled_ ? TIFFTileRowSize64 : TIFFScanlineSize64)(tiff.get()) &&
                     (!tiled_ || row_bytes() * height == TIFFTileSize64(tiff.get())));
        bytes_ = budget.allocate_bytes(row_bytes() * height);
    }

    // Returns whether a value rounded.
    [[nodiscard]] bool read(int left, int top, int plane, const Pixels &to) const {
        tiff_.require(decode(left, top, plane) > 0);
        const int count = static_cast<int>(std::min<std::int64_t>(width, to.width - left));
        const std::size_t step = to.format.texel_bytes();
        const bool as_stored = texel_bits_ == 8 * step &&
                               (!layout_.planar || to.format.channels == 1) &&
                               std::ranges::all_of(layout_.channels, &FieldReader::copies,
                                                   &TiffLayout::Channel::reader);
        bool rounded = false;
        for (int y = 0; y < std::min<std::int64_t>(height, to.height - top); ++y) {
            const std::byte *const from = bytes_.get() + y * row_bytes();
            std::byte *channel = to.row(top + y) + left * step;
            if (as_stored) {
                std::memcpy(channel, from, count * step);
                continue;
            }
            for (const auto &[sample, reader] : layout_.channels) {
                if (!layout_.planar || sample == plane) {
                    rounded = reader.read(from, texel_bits_, count, channel, step) || rounded;
                }
                channel += to.format.channel_bytes();
            }
        }
        return rounded;
    }

    std::int64_t width;
    std::int64_t height = 1;

  private:
    [[nodiscard]] tmsize_t decode(int left, int top, int plane) const {
        TIFF *const file = tiff_.get();
        if (tiled_) {
            return TIFFReadTile(file, bytes_.get(), left, top, 0, plane);
        }
        return height == 1 ? TIFFReadScanline(file, bytes_.get(), top, plane)
                           : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, top, plane),
                                                  bytes_.get(), -1);
    }

    [[nodiscard]] std::uint64_t row_bytes() const { return (texel_bits_ * width + 7) / 8; }

    const Tiff &tiff_;
    const TiffLayout &layout_;
    bool tiled_;
    std::size_t texel_bits_;
    std::shared_ptr<std::byte[]> bytes_;
};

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

// Sets `rounded` if a value does.
Pixels read_directory(const Tiff &tiff, const TiffLayout &layout, const MemoryBudget &budget,
                      bool &rounded) {
    check_stored_bytes(tiff, TIFFGetSizeProc(tiff.get())(TIFFClientdata(tiff.get())));
    const auto [width, height] = size_of(tiff);
    const Pixels pixels = budget.allocate(width, height, layout.format);
    if (layout.channels.empty()) {
        read_expanded(tiff, pixels, budget);
        return pixels;
    }
    const TiffPiece piece(tiff, layout, pixels.width, budget);
    for (int plane = 0; plane <= (layout.planar ? layout.channels.back().sample : 0); ++plane) {
        for (int top = 0; top < height; top += static_cast<int>(piece.height)) {
            for (int left = 0; left < width; left += static_cast<int>(piece.width)) {
                rounded = piece.read(left, top, plane, pixels) || rounded;
            }
        }
    }
    return pixels;
}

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
    std::vector levels{read_directory(tiff, layout, options.budget, rounded)};
    bool more_pages = false;
    for (auto size = size_of(tiff); !more_pages && TIFFLastDirectory(tiff.get()) == 0;) {
        tiff.require(TIFFReadDirectory(tiff.get()) != 0);
        const auto above = std::exchange(size, {std::max<std::int64_t>(size.first / 2, 1),
                                                std::max<std::int64_t>(size.second / 2, 1)});
        more_pages = layout.inks || size == above || size_of(tiff) != size ||
                     !TiffLayout(tiff).is_stored_like(layout);
        if (!more_pages && options.stored_levels) {
            levels.push_back(read_directory(tiff, TiffLayout(tiff), options.budget, rounded));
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
