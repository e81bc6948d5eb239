#include "io/exr/exr_pieces.h"

#include "io/exr/exr_buffers.h"
#include "io/exr/exr_chunks.h"

#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfTiledInputPart.h>

namespace texq {

namespace {

struct ExrDecoder {
    static constexpr int descriptors = 2;

    explicit ExrDecoder(const std::filesystem::path &path) : chunks(path), file(path.c_str(), 0) {}

    ExrChunks chunks;
    Imf::MultiPartInputFile file;
};

// One level of a layer.
struct ExrLevel {
    void operator()(int left, int top, const Pixels &to) const {
        streams->files.use<ExrDecoder>(
            source,
            [](const std::filesystem::path &path) { return std::make_shared<ExrDecoder>(path); },
            [&](ExrDecoder &decoder) { read(decoder, left, top, to); });
    }

    void read(ExrDecoder &decoder, int left, int top, const Pixels &to) const {
        const Imf::Header &header = decoder.file.header(part);
        const Imath::V2i corner = header.dataWindow().min + Imath::V2i(left, top);
        const Imf::FrameBuffer buffer = frame_buffer({layer}, {to}, corner.x, corner.y);
        if (!header.hasTileDescription()) {
            decoder.chunks.check_sizes(part, header,
                                       decoder.chunks.find_rows(part, top, to.height));
            Imf::InputPart lines(decoder.file, part);
            lines.setFrameBuffer(buffer);
            lines.readPixels(corner.y, corner.y + to.height - 1);
            return;
        }
        const int column = left / static_cast<int>(header.tileDescription().xSize);
        const int row = top / static_cast<int>(header.tileDescription().ySize);
        decoder.chunks.check_sizes(part, header,
                                   {decoder.chunks.find_tile(part, column, row, level, level)});
        Imf::TiledInputPart tiles(decoder.file, part);
        tiles.setFrameBuffer(buffer);
        tiles.readTile(column, row, level);
    }

    std::shared_ptr<Streams> streams;
    std::shared_ptr<const OpenFiles::Source> source;
    int part;
    Layer layer;
    int level;
};

} // namespace

bool can_defer_exr(const Imf::Header &header, const Streams &streams) {
    if (!header.hasTileDescription()) {
        return streams.takes_rows();
    }
    const Imf::TileDescription &tiles = header.tileDescription();
    return tiles.mode != Imf::RIPMAP_LEVELS &&
           streams.takes_tiles(tiles.xSize, tiles.ySize, 4 * sizeof(float));
}

std::vector<Pixels> defer_exr_layer(const std::filesystem::path &path, int part,
                                    const Imf::Header &header, const Layer &layer,
                                    const TexelFormat &format, int levels,
                                    const std::shared_ptr<Streams> &streams) {
    const auto source = std::make_shared<const OpenFiles::Source>(
        OpenFiles::Source{KnownFile(path), ExrDecoder::descriptors});
    const Imath::V2i size = header.dataWindow().size() + Imath::V2i(1, 1);
    std::vector<Pixels> chain;
    for (int level = 0; level < levels; ++level) {
        Supply supply{format, ExrLevel{streams, source, part, layer, level}};
        if (!header.hasTileDescription()) {
            return {streams->spilled({supply, size.x, size.y})};
        }
        supply.tile_width = static_cast<int>(header.tileDescription().xSize);
        supply.tile_height = static_cast<int>(header.tileDescription().ySize);
        chain.push_back(
            streams->tiled(std::max(size.x >> level, 1), std::max(size.y >> level, 1), supply));
    }
    return chain;
}

} // namespace texq
