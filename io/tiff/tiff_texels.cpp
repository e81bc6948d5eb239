#include "io/tiff/tiff_texels.h"

#include "io/picture/rearrange.h"
#include "io/shared/input_file.h"

namespace texq {

namespace {

// Whether its decoder takes only whole strips, which may be the whole image.
bool has_whole_strips(const Tiff &tiff) {
    return tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JBIG;
}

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
        if (!tiled_ && has_whole_strips(tiff)) {
            height = std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                              tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        }
        check_image_size(width, height);
        tiff.require(row_bytes() == (tiled_ ? TIFFTileRowSize64 : TIFFScanlineSize64)(tiff.get()) &&
                     (!tiled_ || row_bytes() * height == TIFFTileSize64(tiff.get())));
        bytes_ = budget.allocate_bytes(row_bytes() * height);
    }

    // `to` starts at `corner` in the image. Returns whether a value rounded.
    [[nodiscard]] bool read(int left, int top, int plane, const Pixels &to,
                            const Window &corner) const {
        tiff_.require(decode(left, top, plane) > 0);
        left -= corner.left;
        top -= corner.top;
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

int planes_of(const TiffLayout &layout) {
    return layout.planar ? layout.channels.back().sample + 1 : 1;
}

// Fills `to`, which starts at one of the piece's corners, with one plane. Returns whether a value
// rounded.
bool read_plane(const TiffPiece &piece, int plane, const Pixels &to, const Window &corner) {
    bool rounded = false;
    for (int y = 0; y < to.height; y += static_cast<int>(piece.height)) {
        for (int x = 0; x < to.width; x += static_cast<int>(piece.width)) {
            rounded = piece.read(corner.left + x, corner.top + y, plane, to, corner) || rounded;
        }
    }
    return rounded;
}

// With the file open at one directory.
struct TiffDecoder {
    // It reads the offsets of only the tiles that it is asked for.
    TiffDecoder(const std::filesystem::path &path, std::uint64_t directory)
        : tiff(path, "rmO"), layout(at(directory)),
          piece(tiff, layout, static_cast<int>(tiff.size().first), MemoryBudget()) {}

    [[nodiscard]] const Tiff &at(std::uint64_t directory) const {
        tiff.require(TIFFCurrentDirOffset(tiff.get()) == directory ||
                     TIFFSetSubDirectory(tiff.get(), directory) != 0);
        return tiff;
    }

    void read(int plane, const Pixels &to, const Window &corner, Streams &streams) const {
        if (read_plane(piece, plane, to, corner)) {
            streams.warn(rounding_warning);
        }
    }

    Tiff tiff;
    TiffLayout layout;
    TiffPiece piece;
};

Supply::Fill tiles_of(const std::filesystem::path &path, std::uint64_t directory,
                      const std::shared_ptr<Streams> &streams) {
    const auto source =
        std::make_shared<const OpenFiles::Source>(OpenFiles::Source{KnownFile(path), 1});
    return [=](int left, int top, const Pixels &to) {
        streams->files.use<TiffDecoder>(
            source,
            [&](const std::filesystem::path &file) {
                return std::make_shared<TiffDecoder>(file, directory);
            },
            [&](const TiffDecoder &decoder) {
                for (int plane = 0; plane < planes_of(decoder.layout); ++plane) {
                    decoder.read(plane, to, {left, top}, *streams);
                }
            });
    };
}

// A strip can only be read from its start, so each plane keeps its own place in the file.
Supply::Fill rows_of(const std::filesystem::path &path, std::uint64_t directory, int planes,
                     const std::shared_ptr<Streams> &streams) {
    std::vector<std::shared_ptr<TiffDecoder>> decoders(planes);
    std::ranges::generate(decoders, [&] { return std::make_shared<TiffDecoder>(path, directory); });
    return [=](int /*left*/, int top, const Pixels &to) {
        naming_failures(path, [&] {
            for (int plane = 0; plane < planes; ++plane) {
                decoders[plane]->read(plane, to, {0, top}, *streams);
            }
        });
    };
}

void check_directory(const Tiff &tiff) {
    check_stored_bytes(tiff, TIFFGetSizeProc(tiff.get())(TIFFClientdata(tiff.get())));
}

} // namespace

Pixels read_directory(const Tiff &tiff, const TiffLayout &layout, const MemoryBudget &budget,
                      bool &rounded) {
    check_directory(tiff);
    const auto [width, height] = tiff.size();
    const Pixels pixels = budget.allocate(width, height, layout.format);
    if (layout.channels.empty()) {
        read_expanded(tiff, pixels, budget);
        return pixels;
    }
    const TiffPiece piece(tiff, layout, pixels.width, budget);
    for (int plane = 0; plane < planes_of(layout); ++plane) {
        rounded = read_plane(piece, plane, pixels, {}) || rounded;
    }
    return pixels;
}

std::optional<Pixels> defer_directory(const Tiff &tiff, const TiffLayout &layout,
                                      const std::filesystem::path &path,
                                      const std::shared_ptr<Streams> &streams) {
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const auto tile_width = tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH);
    const auto tile_height = tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH);
    if (layout.channels.empty() ||
        !(tiled ? streams->takes_tiles(tile_width, tile_height, layout.format.texel_bytes())
                : streams->takes_rows() && !has_whole_strips(tiff))) {
        return std::nullopt;
    }
    check_directory(tiff);
    const auto width = static_cast<int>(tiff.size().first);
    const auto height = static_cast<int>(tiff.size().second);
    const std::uint64_t directory = TIFFCurrentDirOffset(tiff.get());
    if (!tiled) {
        return streams->spilled(
            {Supply{layout.format, rows_of(path, directory, planes_of(layout), streams)}, width,
             height});
    }
    return streams->tiled(width, height,
                          {layout.format, tiles_of(path, directory, streams),
                           static_cast<int>(tile_width), static_cast<int>(tile_height)});
}

} // namespace texq
