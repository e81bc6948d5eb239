#include "exr_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfTiledInputPart.h>
#include <ImfTiledOutputFile.h>
#include <boost/algorithm/string.hpp>
#include <sched.h>

namespace texq {

namespace {

using Names = std::vector<std::string>;

Imf::PixelType pixel_type(const TexelFormat &format) {
    return format.type == TEXQ_TYPE_HALF ? Imf::HALF : Imf::FLOAT;
}

Imf::FrameBuffer frame_buffer(const Pixels &pixels, const Names &names, const Imath::V2i &origin) {
    Imf::FrameBuffer buffer;
    const TexelFormat &format = pixels.format;
    for (std::size_t channel = 0; channel < names.size(); ++channel) {
        buffer.insert(names[channel],
                      Imf::Slice::Make(pixel_type(format),
                                       pixels.data() + channel * format.channel_bytes(), origin,
                                       pixels.width, pixels.height, format.texel_bytes(),
                                       pixels.row_bytes()));
    }
    return buffer;
}

// Removes from `stored`, and returns, the channels that make the texture, in our order. A name
// that the file lacks reads as zero.
Names take_texture_channels(Names &stored) {
    const auto take = [&](const char *wanted) {
        const auto found = std::ranges::find_if(
            stored, [&](const std::string &name) { return boost::iequals(name, wanted); });
        std::string name = found == stored.end() ? "" : *found;
        std::erase(stored, name);
        return name;
    };
    const std::string alpha = take("A");
    Names names{take("R"), take("G"), take("B")};
    if (std::ranges::count(names, "") >= 2) {
        std::erase(names, "");
        if (names.empty()) {
            names = {take("Y")};
        }
    }
    if (names == Names{""} && stored.size() == 1) {
        names = std::exchange(stored, {});
    } else if (names == Names{""} && stored.empty()) {
        return {alpha};
    } else if (names == Names{""}) {
        throw std::runtime_error("it has no R, G, B or Y channel, only " +
                                 boost::join(stored, ", "));
    }
    for (std::size_t channel = 0; channel < names.size(); ++channel) {
        names[channel] = names[channel].empty() ? std::string(1, "RGB"[channel]) : names[channel];
    }
    if (!alpha.empty()) {
        names.push_back(alpha);
    }
    return names;
}

TexelFormat format_of(const Imf::ChannelList &channels, const Names &names) {
    TexelFormat format{TEXQ_TYPE_HALF, static_cast<int>(names.size())};
    format.alpha = format.has_alpha() ? TEXQ_ALPHA_PREMULTIPLIED : TEXQ_ALPHA_DATA;
    for (const std::string &name : names) {
        const Imf::Channel *channel = channels.findChannel(name);
        if (channel != nullptr && channel->type == Imf::UINT) {
            throw std::runtime_error("channel " + name +
                                     " holds integer IDs, which cannot be filtered");
        }
        if (channel != nullptr && channel->type == Imf::FLOAT) {
            format.type = TEXQ_TYPE_FLOAT;
        }
    }
    return format;
}

Pixels read_luminance_chroma(Imf::IStream &stream, bool has_alpha) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    const Imath::V2i size = window.size() + Imath::V2i(1);
    Pixels rgba(size.x, size.y, {TEXQ_TYPE_HALF, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_PREMULTIPLIED});
    file.setFrameBuffer(Imf::ComputeBasePointer(reinterpret_cast<Imf::Rgba *>(rgba.data()), window),
                        1, size.x);
    file.readPixels(window.min.y, window.max.y);
    if (has_alpha) {
        return rgba;
    }
    Pixels rgb(size.x, size.y, {TEXQ_TYPE_HALF, 3});
    const std::size_t bytes = rgb.format.texel_bytes();
    for (std::size_t texel = 0; texel < rgb.size() / bytes; ++texel) {
        std::memcpy(rgb.data() + texel * bytes, rgba.data() + texel * sizeof(Imf::Rgba), bytes);
    }
    return rgb;
}

void read_levels(Imf::MultiPartInputFile &file, const Names &names, ImageFile &image) {
    const Imf::Header &header = file.header(0);
    const Imath::Box2i window = header.dataWindow();
    const TexelFormat format = format_of(header.channels(), names);
    if (!header.hasTileDescription()) {
        Imf::InputPart part(file, 0);
        const Pixels &pixels =
            image.levels.emplace_back(window.size().x + 1, window.size().y + 1, format);
        part.setFrameBuffer(frame_buffer(pixels, names, window.min));
        part.readPixels(window.min.y, window.max.y);
        return;
    }
    Imf::TiledInputPart part(file, 0);
    for (int level = 0; level < std::max(part.numXLevels(), part.numYLevels()); ++level) {
        // The diagonal of a rip map is a mip chain.
        const int across = std::min(level, part.numXLevels() - 1);
        const int down = std::min(level, part.numYLevels() - 1);
        if (part.levelWidth(across) != std::max(1, part.levelWidth(0) >> level) ||
            part.levelHeight(down) != std::max(1, part.levelHeight(0) >> level)) {
            image.levels.erase(image.levels.begin() + 1, image.levels.end());
            image.unread.emplace_back("its mip levels, whose sizes round up");
            return;
        }
        const Pixels &pixels =
            image.levels.emplace_back(part.levelWidth(across), part.levelHeight(down), format);
        part.setFrameBuffer(frame_buffer(pixels, names, window.min));
        part.readTiles(0, part.numXTiles(across) - 1, 0, part.numYTiles(down) - 1, across, down);
    }
}

Tags tags_of(const Imf::Header &header) {
    Tags tags;
    tags.origin = {header.dataWindow().min.x, header.dataWindow().min.y};
    if (Imf::hasChromaticities(header)) {
        const auto &[red, green, blue, white] = Imf::chromaticities(header);
        tags.chromaticities = {red.x, red.y, green.x, green.y, blue.x, blue.y, white.x, white.y};
    }
    return tags;
}

Imf::Header make_header(const Pixels &pixels, const Names &names, const Tags &tags) {
    const Imath::V2i origin(tags.origin[0], tags.origin[1]);
    const Imath::Box2i window(origin, origin + Imath::V2i(pixels.width - 1, pixels.height - 1));
    Imf::Header header(window, window);
    for (const std::string &name : names) {
        header.channels().insert(name, Imf::Channel(pixel_type(pixels.format)));
    }
    if (tags.chromaticities) {
        const auto point = [&xy = *tags.chromaticities](int x) {
            return Imath::V2f(Imath::V2d(xy[x], xy[x + 1]));
        };
        Imf::addChromaticities(header, {point(0), point(2), point(4), point(6)});
    }
    return header;
}

} // namespace

ImageFile read_exr(std::ifstream &in, const std::filesystem::path &path) {
    Imf::Header::setMaxImageSize(TEXQ_MAX_SIDE, TEXQ_MAX_SIDE);
    Imf::StdIFStream stream(in, path.c_str());
    Imf::MultiPartInputFile file(stream);
    const Imf::Header &header = file.header(0);
    if (header.hasType() && Imf::isDeepData(header.type())) {
        throw std::runtime_error("it is a deep image; flatten it first");
    }
    const Imath::Box2i window = header.dataWindow();
    check_image_size(window.size().x + 1LL, window.size().y + 1LL);
    if (window != header.displayWindow()) {
        throw std::runtime_error("its data and display windows differ");
    }

    ImageFile image{{}, tags_of(header), {}};
    Names others;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
        others.emplace_back(channel.name());
    }
    const Names names = take_texture_channels(others);
    if (names.front() == "Y" && std::erase(others, "RY") + std::erase(others, "BY") > 0) {
        image.levels.push_back(read_luminance_chroma(stream, names.size() == 2));
    } else {
        read_levels(file, names, image);
    }
    if (!others.empty()) {
        image.unread.push_back("channels " + boost::join(others, " "));
    }
    if (file.parts() > 1) {
        image.unread.emplace_back("every part but the first");
    }
    return image;
}

void write_exr(std::ofstream &out, const std::filesystem::path &path,
               std::span<const Pixels> levels, const Tags &tags, bool chain) {
    const std::array<Names, 4> by_count{{{"Y"}, {"Y", "A"}, {"R", "G", "B"}, {"R", "G", "B", "A"}}};
    const Names &names = by_count[levels.front().format.channels - 1];
    Imf::Header header = make_header(levels.front(), names, tags);
    const Imath::V2i origin = header.dataWindow().min;
    Imf::StdOFStream stream(out, path.c_str());
    if (!chain) {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame_buffer(levels.front(), names, origin));
        file.writePixels(levels.front().height);
        return;
    }
    header.setTileDescription({64, 64, Imf::MIPMAP_LEVELS, Imf::ROUND_DOWN});
    Imf::TiledOutputFile file(stream, header);
    for (int level = 0; level < file.numLevels(); ++level) {
        file.setFrameBuffer(frame_buffer(levels[level], names, origin));
        file.writeTiles(0, file.numXTiles(level) - 1, 0, file.numYTiles(level) - 1, level);
    }
}

void set_exr_threads(int threads) {
    cpu_set_t allowed{};
    if (threads == 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        threads = CPU_COUNT(&allowed);
    }
    // OpenEXR counts workers, and has the caller wait for them.
    Imf::setGlobalThreadCount(threads > 1 ? threads : 0);
}

} // namespace texq
