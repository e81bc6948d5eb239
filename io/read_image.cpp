#include "io/read_image.h"

#include "io/picture/channels.h"
#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/rearrange.h"
#include "io/shared/input_file.h"
#include "io/stream/udim_set.h"

#include <boost/algorithm/string/predicate.hpp>

namespace texq {

namespace {

using namespace std::string_view_literals;

bool has_extension(const std::filesystem::path &path, std::string_view extension) {
    return boost::iequals(path.extension().native(), extension);
}

ImageFile read_one_layer(std::string_view start, std::istream &in,
                         const std::filesystem::path &path, const ReadOptions &options) {
    const std::string_view magic = start.substr(0, 4);
    if (magic == "\x89PNG") {
        return read_png(in, options);
    }
    if (magic.starts_with("\xFF\xD8\xFF")) {
        return read_jpeg(path, options);
    }
    if (magic == "II*\0"sv || magic == "MM\0*"sv || magic == "II+\0"sv || magic == "MM\0+"sv) {
        return read_tiff(path, options);
    }
    if (magic == "\xABKTX") {
        return read_ktx2(in, options);
    }
    if (magic == "DDS ") {
        return read_dds(in, options);
    }
    if (magic == "RIFF" && start.ends_with("WEBP")) {
        return read_webp(in, options);
    }
    if (magic.starts_with("#?")) {
        return read_hdr(in, options);
    }
    if (has_extension(path, ".tga")) {
        return read_tga(in, options);
    }
    throw std::runtime_error(
        magic.empty() ? "it is empty"
                      : "it is not a PNG, JPEG, WebP, TIFF, TGA, HDR, EXR, KTX2 or DDS file");
}

void keep_wanted_channels(ImageFile &image, const ReadOptions &options) {
    Layer &layer = image.parts.front().layers.front();
    ChannelChoice choice(options.channels);
    const Strings wanted = choice.among(layer.names, "");
    choice.require_all_found();
    const Strings names = picture_channels(wanted, true);

    ChannelOrder order;
    for (const std::string &name : names) {
        const auto found = std::ranges::find(layer.names, name);
        order.push_back(found == layer.names.end() ? zero_channel
                                                   : static_cast<int>(found - layer.names.begin()));
    }
    TexelFormat format = layer.format();
    format.channels = static_cast<int>(names.size());
    format.alpha = ends_with_alpha(names) ? format.alpha : TEXQ_ALPHA_DATA;
    if (names == Strings{"A"}) {
        format.color = TEXQ_COLOR_LINEAR;
        Tags &tags = image.parts.front().tags;
        tags.curve = linear_curve();
        tags.icc_profile.clear();
    }
    for (Pixels &level : layer.levels) {
        level =
            derived(level, format, options.budget, [order](const Pixels &from, const Pixels &to) {
                copy_channels(from, order, to);
            });
    }
    layer.names = usual_names(format.channels);
}

} // namespace

ImageFile read_image(const std::filesystem::path &path, const ReadOptions &options) {
    // Every reader seeks, and opening a pipe would wait for a writer.
    if (std::error_code absent; is_other(std::filesystem::status(path, absent))) {
        throw std::runtime_error("cannot read " + path.string() +
                                 ": it is a pipe or a device, not a regular file");
    }
    if (names_udim_set(path) && !exists(path)) {
        throw std::runtime_error("cannot read " + path.string() +
                                 ": only `sample` takes a UDIM set");
    }
    return reading(path, [&](std::ifstream &in) {
        std::string magic(12, '\0');
        magic.resize(in.read(magic.data(), std::ssize(magic)).gcount());
        in.clear();
        in.seekg(0);
        if (magic.starts_with("v/1\x01")) {
            return read_exr(in, path, options);
        }
        ImageFile image = read_one_layer(magic, in, path, options);
        if (!options.channels.empty()) {
            keep_wanted_channels(image, options);
        }
        return image;
    });
}

ImageFile read_st_map(const std::filesystem::path &path, const MemoryBudget &budget,
                      const std::shared_ptr<Streams> &streams) {
    ImageFile map =
        read_image(path, {.budget = budget, .stored_levels = false, .streams = streams});
    if (map.picture().format().channels < 3 || map.picture().ids) {
        throw std::runtime_error(path.string() + " is grey; an ST-map needs red and green");
    }
    return map;
}

bool has_image_extension(const std::filesystem::path &path) {
    return std::ranges::any_of(
        std::array{".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".tx", ".tga", ".hdr", ".exr",
                   ".ktx2", ".dds"},
        [&](const char *extension) { return has_extension(path, extension); });
}

} // namespace texq
