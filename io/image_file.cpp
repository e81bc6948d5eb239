#include "image_file.h"

#include "exr_file.h"
#include "input_file.h"
#include "png_file.h"

#include <boost/algorithm/string/predicate.hpp>

namespace texq {

ImageFile read_image(const std::filesystem::path &path) {
    return reading(path, [&](std::ifstream &in) {
        std::string magic(4, '\0');
        in.read(magic.data(), std::ssize(magic));
        in.seekg(0);
        if (magic == "\x89PNG") {
            return read_png(in);
        }
        if (magic == "v/1\x01") {
            return read_exr(in, path);
        }
        throw std::runtime_error("it is not a PNG or EXR file");
    });
}

std::optional<Container> container_for(const std::filesystem::path &path) {
    if (boost::iends_with(path.native(), ".png")) {
        return Container::png;
    }
    if (boost::iends_with(path.native(), ".exr")) {
        return Container::exr;
    }
    return std::nullopt;
}

void check_image_size(std::int64_t width, std::int64_t height) {
    if (width > TEXQ_MAX_SIDE || height > TEXQ_MAX_SIDE || width * height > TEXQ_MAX_TEXELS) {
        throw std::runtime_error(std::to_string(width) + "x" + std::to_string(height) +
                                 " is past the limits of " + std::to_string(TEXQ_MAX_SIDE) +
                                 " texels a side and " + std::to_string(TEXQ_MAX_TEXELS) +
                                 " in all");
    }
}

} // namespace texq
