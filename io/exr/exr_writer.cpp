#include "io/exr/exr_buffers.h"
#include "io/picture/codecs.h"

#include <ImfChannelList.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfTiledOutputPart.h>

#include <set>

namespace texq {

namespace {

constexpr int exr_tile_side = 64;

// Whether an attribute of the source is still true of the output.
bool carries_over(const std::string &name, bool texture) {
    static const std::set<std::string> storage{"channels",
                                               "chunkCount",
                                               "compression",
                                               "dataWindow",
                                               "displayWindow",
                                               "dwaCompressionLevel",
                                               "lineOrder",
                                               "maxSamplesPerPixel",
                                               "oiio:AverageColor",
                                               "oiio:ConstantColor",
                                               "oiio:SHA-1",
                                               "tiles",
                                               "type",
                                               "version",
                                               "writer"};
    static const std::set<std::string> geometry{"envmap", "preview", "textureformat", "wrapmodes"};
    return !storage.contains(name) && (texture || !geometry.contains(name));
}

Imath::Box2i box_of(const Window &window) {
    const Imath::V2i corner(window.left, window.top);
    return {corner, corner + Imath::V2i(window.width - 1, window.height - 1)};
}

void add_tags(Imf::Header &header, const Tags &tags, bool texture) {
    if (tags.exr_header) {
        for (auto each = tags.exr_header->begin(); each != tags.exr_header->end(); ++each) {
            if (carries_over(each.name(), texture)) {
                header.insert(each.name(), each.attribute());
            }
        }
    } else if (tags.chromaticities) {
        const auto point = [&xy = *tags.chromaticities](int x) {
            return Imath::V2f(Imath::V2d(xy[x], xy[x + 1]));
        };
        Imf::addChromaticities(header, {point(0), point(2), point(4), point(6)});
    }
}

Imf::Header make_header(const Part &part, const WriteOptions &options) {
    Imf::Header header(box_of(part.display), box_of(part.data));
    header.compression() =
        static_cast<Imf::Compression>(options.exr_compression.value_or(Imf::ZIP_COMPRESSION));
    for (const Layer &layer : part.layers) {
        for (const std::string &name : layer.names) {
            header.channels().insert(name, Imf::Channel(pixel_type(layer, layer.format())));
        }
    }
    add_tags(header, part.tags, options.texture);
    header.insert("writer", Imf::StringAttribute(options.software));
    header.setType(options.texture ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
    if (options.texture) {
        const bool chain = part.layers.front().levels.size() > 1 ||
                           (part.data.width == 1 && part.data.height == 1);
        header.setTileDescription({exr_tile_side, exr_tile_side,
                                   chain ? Imf::MIPMAP_LEVELS : Imf::ONE_LEVEL, Imf::ROUND_DOWN});
        header.erase("wrapmodes");
        Imf::addWrapmodes(header, wrap_modes(options, part.tags));
    }
    return header;
}

int most_chunk_rows(Imf::Compression compression) {
    switch (compression) {
    case Imf::NO_COMPRESSION:
    case Imf::RLE_COMPRESSION:
    case Imf::ZIPS_COMPRESSION:
        return 1;
    case Imf::ZIP_COMPRESSION:
    case Imf::PXR24_COMPRESSION:
        return 16;
    case Imf::DWAB_COMPRESSION:
        return 256;
    default:
        return 32;
    }
}

// For each of its threads, OpenEXR keeps two chunks of whole rows, each in about three copies.
// Together they may take as much as two pieces. With no threads, it keeps one chunk.
int threads_that_fit(const ImageFile &image, Imf::Compression compression,
                     const WriteOptions &options) {
    std::uint64_t row_bytes = 0;
    for (const Part &part : image.parts) {
        for (const Layer &layer : part.layers) {
            row_bytes += layer.levels.front().row_bytes();
        }
    }
    const std::uint64_t fitting =
        options.texture ? UINT64_MAX
                        : options.piece_bytes / (3 * row_bytes * most_chunk_rows(compression));
    return static_cast<int>(std::min<std::uint64_t>(fitting, Imf::globalThreadCount()));
}

Imf::FrameBuffer buffer_for(const Part &part, const Window &piece,
                            const std::vector<Pixels> &texels) {
    return frame_buffer(part.layers, texels, part.data.left + piece.left,
                        part.data.top + piece.top);
}

void write_lines(Imf::OutputPart lines, const Part &part, Cutter &cutter) {
    cutter.cut(layers_at(part, 0), {1, true},
               [&](const Window &piece, const std::vector<Pixels> &texels) {
                   lines.setFrameBuffer(buffer_for(part, piece, texels));
                   lines.writePixels(piece.height);
               });
}

void write_levels(Imf::TiledOutputPart tiles, const Part &part, Cutter &cutter) {
    for (int level = 0; level < tiles.numLevels(); ++level) {
        cutter.cut(layers_at(part, level), {exr_tile_side, false},
                   [&](const Window &piece, const std::vector<Pixels> &texels) {
                       tiles.setFrameBuffer(buffer_for(part, piece, texels));
                       tiles.writeTiles(piece.left / exr_tile_side,
                                        (piece.left + piece.width - 1) / exr_tile_side,
                                        piece.top / exr_tile_side,
                                        (piece.top + piece.height - 1) / exr_tile_side, level);
                   });
    }
}

} // namespace

std::string wrap_modes(const WriteOptions &options, const Tags &tags) {
    if (!options.address && tags.exr_header && Imf::hasWrapmodes(*tags.exr_header)) {
        return Imf::wrapmodes(*tags.exr_header);
    }
    // In the order of TEXQ_ADDRESS_*.
    const Strings names{"clamp", "periodic", "clamp", "mirror", "mirror", "black", "mirror"};
    const auto [across, down] = options.address.value_or(std::array<int, 2>{});
    return names[across] + "," + names[down];
}

Strings exr_only_attributes(const Tags &tags) {
    Strings names;
    if (!tags.exr_header) {
        return names;
    }
    const Imf::Header usual;
    for (auto each = tags.exr_header->begin(); each != tags.exr_header->end(); ++each) {
        const std::string name = each.name();
        const bool stretched =
            name == "pixelAspectRatio" && tags.exr_header->pixelAspectRatio() != 1;
        if (stretched || (carries_over(name, false) && usual.find(name) == usual.end() &&
                          name != "chromaticities" && name != "name")) {
            names.push_back(name);
        }
    }
    return names;
}

Strings write_exr(std::ofstream &out, const std::filesystem::path &path, const ImageFile &image,
                  const WriteOptions &options) {
    std::vector<Imf::Header> headers;
    headers.reserve(image.parts.size());
    for (const Part &part : image.parts) {
        headers.push_back(make_header(part, options));
    }
    Imf::StdOFStream stream(out, path.c_str());
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()), false,
                                  threads_that_fit(image, headers.front().compression(), options));
    std::int64_t texels = 0;
    for (const Part &part : image.parts) {
        texels += texels_in(part.layers.front().levels);
    }
    Cutter cutter(texels, options.piece_bytes, options.progress);
    for (int index = 0; index < file.parts(); ++index) {
        if (options.texture) {
            write_levels(Imf::TiledOutputPart(file, index), image.parts[index], cutter);
        } else {
            write_lines(Imf::OutputPart(file, index), image.parts[index], cutter);
        }
    }
    return {};
}

} // namespace texq
