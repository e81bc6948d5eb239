#include "io/exr/exr_buffers.h"
#include "io/exr/exr_chunks.h"
#include "io/exr/exr_pieces.h"
#include "io/picture/channels.h"
#include "io/picture/codecs.h"
#include "io/picture/curves.h"

#include <ImfChannelList.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfTiledInputPart.h>
#include <boost/algorithm/string/join.hpp>

#include <bit>

namespace texq {

namespace {

Window window_of(const Imath::Box2i &box) {
    const auto side = [](std::int64_t first, std::int64_t last) { return last - first + 1; };
    check_image_sides(side(box.min.x, box.max.x), side(box.min.y, box.max.y));
    return {box.min.x, box.min.y, box.size().x + 1, box.size().y + 1};
}

Tags tags_of(const Imf::Header &header) {
    Tags tags{.exr_header = std::make_shared<Imf::Header>(header), .curve = linear_curve()};
    if (Imf::hasChromaticities(header)) {
        const auto &[red, green, blue, white] = Imf::chromaticities(header);
        tags.chromaticities = {red.x, red.y, green.x, green.y, blue.x, blue.y, white.x, white.y};
    }
    return tags;
}

// OpenEXR allocates tables for the size that a header claims, as soon as it opens the file.
void check_claimed_size(Imf::IStream &stream, std::uint64_t length, const ReadOptions &options) {
    int version = 0;
    stream.seekg(sizeof version);
    stream.read(reinterpret_cast<char *>(&version), sizeof version);
    Imf::Header first;
    first.readFrom(stream, version);
    const Window data = window_of(first.dataWindow());
    if (!options.streams || !can_defer_exr(first, *options.streams)) {
        std::ignore = options.budget.allocate(data.width, data.height, {TEXQ_TYPE_HALF, 1});
    } else if (first.hasTileDescription()) {
        const Imf::TileDescription &tile = first.tileDescription();
        check_claim_of_pieces(
            data.width, data.height,
            sizeof(std::uint64_t) * (data.width / tile.xSize) * (data.height / tile.ySize), length);
    }
    stream.seekg(0);
}

class PartReader {
  public:
    PartReader(Imf::IStream &stream, Imf::MultiPartInputFile &file, int index,
               const ReadOptions &options, Strings &remarks)
        : stream_(stream), file_(file), index_(index), header_(file.header(index)),
          options_(options), remarks_(remarks),
          has_chroma_(index == 0 && has("Y") && (has("RY") || has("BY")) && !has("R") &&
                      !has("G") && !has("B")) {}

    [[nodiscard]] std::string name() const {
        return header_.hasName() ? header_.name() : std::to_string(index_);
    }

    // The channels on offer, with luminance and chroma as R, G and B.
    Strings channels() {
        Strings names = has_chroma_ ? usual_names(3) : Strings{};
        for (auto each = header_.channels().begin(); each != header_.channels().end(); ++each) {
            const std::string name = each.name();
            if (has_chroma_ && (name == "Y" || name == "RY" || name == "BY")) {
                continue;
            }
            if (each.channel().xSampling == 1 && each.channel().ySampling == 1) {
                names.push_back(name);
            } else {
                remarks_.push_back("left out the subsampled channel " + name);
            }
        }
        return names;
    }

    Part read(const Strings &wanted, const ExrChunks &stored, const std::filesystem::path &path) {
        if (header_.hasType() && Imf::isDeepData(header_.type())) {
            throw std::runtime_error(
                file_.parts() == 1
                    ? "it is a deep image; flatten it first"
                    : "part " + name() + " is deep; flatten it, or pick others with --channels");
        }
        Part part{{},
                  window_of(header_.dataWindow()),
                  window_of(header_.displayWindow()),
                  tags_of(header_)};
        const int levels =
            options_.stored_levels && part.data == part.display ? level_count(part) : 1;
        const bool defers =
            options_.streams && !has_chroma_ && can_defer_exr(header_, *options_.streams);
        const ExrChunks::List chunks = defers ? ExrChunks::List{} : stored.find(index_, levels);
        for (const Strings &names :
             options_.all_layers ? layers_of(wanted) : std::vector<Strings>{picture_of(wanted)}) {
            Layer &layer =
                part.layers.emplace_back(Layer{names, {}, type_of(names.back()) == Imf::UINT});
            const TexelFormat format = layer.ids ? TexelFormat{} : format_of(names);
            layer.levels = defers ? defer_exr_layer(path, index_, header_, layer, format, levels,
                                                    options_.streams)
                                  : std::vector{options_.budget.allocate(part.data.width,
                                                                         part.data.height, format)};
        }
        if (defers) {
            return part;
        }
        stored.check_sizes(index_, header_, chunks);
        if (header_.hasTileDescription()) {
            read_tiles(part, levels);
        } else {
            Imf::InputPart lines(file_, index_);
            lines.setFrameBuffer(frame_buffer(part, 0));
            lines.readPixels(header_.dataWindow().min.y, header_.dataWindow().max.y);
        }
        if (has_chroma_) {
            read_chroma(part);
        }
        return part;
    }

  private:
    [[nodiscard]] bool has(const char *channel) const {
        return header_.channels().findChannel(channel) != nullptr;
    }

    [[nodiscard]] Imf::PixelType type_of(const std::string &name) const {
        const Imf::Channel *channel = header_.channels().findChannel(name);
        return channel == nullptr ? Imf::HALF : channel->type;
    }

    [[nodiscard]] Strings of_type(Strings names, Imf::PixelType type) const {
        std::erase_if(names, [&](const std::string &name) { return type_of(name) != type; });
        return names;
    }

    [[nodiscard]] Strings without_ids(Strings names) const {
        std::erase_if(names, [&](const std::string &name) { return type_of(name) == Imf::UINT; });
        return names;
    }

    [[nodiscard]] TexelFormat format_of(const Strings &names) const {
        return {of_type(names, Imf::FLOAT).empty() ? TEXQ_TYPE_HALF : TEXQ_TYPE_FLOAT,
                static_cast<int>(names.size()), TEXQ_COLOR_LINEAR,
                ends_with_alpha(names) ? TEXQ_ALPHA_PREMULTIPLIED : TEXQ_ALPHA_DATA};
    }

    [[nodiscard]] std::vector<Strings> layers_of(const Strings &wanted) const {
        std::vector<Strings> layers;
        for (const Strings &group : group_channels(without_ids(wanted))) {
            const Imf::PixelType first = type_of(group.front());
            layers.push_back(of_type(group, first));
            layers.push_back(of_type(group, first == Imf::HALF ? Imf::FLOAT : Imf::HALF));
        }
        std::erase(layers, Strings{});
        for (const std::string &name : of_type(wanted, Imf::UINT)) {
            layers.push_back({name});
        }
        return layers;
    }

    Strings picture_of(Strings wanted) {
        const Strings filterable = without_ids(wanted);
        const Strings picture = filterable.empty()
                                    ? Strings{wanted.front()}
                                    : picture_channels(filterable, !options_.channels.empty());
        std::erase_if(
            wanted, [&](const std::string &name) { return std::ranges::count(picture, name) > 0; });
        if (!wanted.empty()) {
            remarks_.push_back("left out channels " + boost::join(wanted, " "));
        }
        return picture;
    }

    int level_count(const Part &part) {
        if (!header_.hasTileDescription() || header_.tileDescription().mode == Imf::ONE_LEVEL) {
            return 1;
        }
        const auto width = static_cast<unsigned>(part.data.width);
        const auto height = static_cast<unsigned>(part.data.height);
        if (header_.tileDescription().roundingMode == Imf::ROUND_UP &&
            !(std::has_single_bit(width) && std::has_single_bit(height))) {
            remarks_.emplace_back("left out its mip levels, whose sizes round up");
            return 1;
        }
        return static_cast<int>(std::bit_width(std::max(width, height)));
    }

    void read_tiles(Part &part, int count) {
        Imf::TiledInputPart tiles(file_, index_);
        for (int level = 0; level < count; ++level) {
            // The diagonal of a rip map is a mip chain.
            const int across = std::min(level, tiles.numXLevels() - 1);
            const int down = std::min(level, tiles.numYLevels() - 1);
            for (Layer &layer : part.layers) {
                if (level > 0) {
                    layer.levels.push_back(options_.budget.allocate(
                        tiles.levelWidth(across), tiles.levelHeight(down), layer.format()));
                }
            }
            tiles.setFrameBuffer(frame_buffer(part, level));
            tiles.readTiles(0, tiles.numXTiles(across) - 1, 0, tiles.numYTiles(down) - 1, across,
                            down);
        }
    }

    // Only OpenEXR's RGBA interface rebuilds colour. It writes each row over the last.
    void read_chroma(const Part &part) {
        stream_.seekg(0);
        Imf::RgbaInputFile file(stream_);
        const Pixels rgba(part.data.width, 1, {TEXQ_TYPE_HALF, 4});
        Imf::Rgba *const row =
            Imf::ComputeBasePointer(reinterpret_cast<Imf::Rgba *>(rgba.data()),
                                    Imath::V2i(part.data.left, 0), part.data.width);
        file.setFrameBuffer(row, 1, 0);
        for (int y = 0; y < part.data.height; ++y) {
            file.readPixels(part.data.top + y);
            for (const Layer &layer : part.layers) {
                copy_colour(reinterpret_cast<const half *>(rgba.data()), layer, y);
            }
        }
    }

    static void copy_colour(const half *rgba, const Layer &layer, int y) {
        const Pixels &to = layer.levels.front();
        for (int channel = 0; channel < to.format.channels && !layer.ids; ++channel) {
            const std::string &name = layer.names[channel];
            const std::size_t source =
                name.size() == 1 ? std::string_view("RGB").find(name) : std::string_view::npos;
            for (int x = 0; source != std::string_view::npos && x < to.width; ++x) {
                if (to.format.type == TEXQ_TYPE_HALF) {
                    reinterpret_cast<half *>(to.row(y))[x * to.format.channels + channel] =
                        rgba[4 * x + source];
                } else {
                    reinterpret_cast<float *>(to.row(y))[x * to.format.channels + channel] =
                        rgba[4 * x + source];
                }
            }
        }
    }

    Imf::IStream &stream_;
    Imf::MultiPartInputFile &file_;
    int index_;
    const Imf::Header &header_;
    const ReadOptions &options_;
    Strings &remarks_;
    bool has_chroma_;
};

} // namespace

ImageFile read_exr(std::ifstream &in, const std::filesystem::path &path,
                   const ReadOptions &options) {
    [[maybe_unused]] static const bool limited = [] {
        Imf::Header::setMaxImageSize(TEXQ_MAX_SIDE, TEXQ_MAX_SIDE);
        return true;
    }();
    const ExrChunks chunks(path);
    Imf::StdIFStream stream(in, path.c_str());
    check_claimed_size(stream, file_size(path), options);
    Imf::MultiPartInputFile file(stream);

    ImageFile image;
    ChannelChoice choice(options.channels);
    Strings unread;
    for (int index = 0; index < file.parts(); ++index) {
        PartReader reader(stream, file, index, options, image.remarks);
        const Strings wanted = choice.among(reader.channels(), reader.name());
        if (!wanted.empty() && (options.all_layers || image.parts.empty())) {
            image.parts.push_back(reader.read(wanted, chunks, path));
        } else if (!wanted.empty()) {
            unread.push_back(reader.name());
        }
    }
    choice.require_all_found();
    if (image.parts.empty()) {
        throw std::runtime_error("it has no channel with a value for every pixel");
    }
    if (!unread.empty()) {
        image.remarks.push_back("left out parts " + boost::join(unread, " "));
    }
    return image;
}

} // namespace texq
