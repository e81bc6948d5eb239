// Radiance pictures.
#include "io/image/stb_decoder.h"
#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/rearrange.h"
#include "io/shared/input_file.h"

#include <boost/algorithm/string/trim.hpp>

#include <iterator>
#include <map>
#include <sstream>

namespace texq {

namespace {

struct RadianceHeader {
    // What each channel has been multiplied by.
    std::array<double, 3> gains{1, 1, 1};
    Tags tags{.curve = linear_curve()};

    void take(const std::string &name, const std::string &value) {
        std::istringstream words(value);
        words.imbue(std::locale::classic());
        const std::vector<double> numbers(std::istream_iterator<double>{words}, {});
        // Some programs write zeros for what they do not know.
        const bool positive =
            std::ranges::all_of(numbers, [](double number) { return number > 0; });
        if (name == "FORMAT" && value != "32-bit_rle_rgbe") {
            throw std::runtime_error(value == "32-bit_rle_xyze"
                                         ? "it holds CIE XYZ; convert it to RGB first"
                                         : "it is a Radiance file that holds no RGB picture");
        }
        if (positive && ((name == "EXPOSURE" && numbers.size() == 1) ||
                         (name == "COLORCORR" && numbers.size() == 3))) {
            for (std::size_t channel = 0; channel < gains.size(); ++channel) {
                gains[channel] *= numbers[channel % numbers.size()];
            }
        } else if (name == "PRIMARIES" && numbers.size() == 8 && numbers.back() > 0) {
            std::ranges::copy(numbers, tags.chromaticities.emplace().begin());
        } else if (name == "PIXASPECT" && numbers.size() == 1) {
            tags.metadata.set_resolution(numbers.front(), 1, 0);
        }
    }
};

std::string header_line(std::istream &in) {
    std::string line;
    if (!std::getline(in, line)) {
        throw std::runtime_error("the file is truncated");
    }
    return boost::trim_right_copy_if(line, [](char letter) { return letter == '\r'; });
}

} // namespace

ImageFile read_hdr(std::istream &in, const ReadOptions &options) {
    RadianceHeader header;
    // An indented line tells of a picture that this one was made from, and matches no name.
    for (std::string line; !(line = header_line(in)).empty();) {
        const std::size_t equals = line.find('=');
        header.take(line.substr(0, equals), boost::trim_copy(line.substr(equals + 1)));
    }
    const std::map<std::string, int> as_in_tiff{{"-Y+X", 1}, {"-Y-X", 2}, {"+Y-X", 3}, {"+Y+X", 4},
                                                {"+X-Y", 5}, {"-X-Y", 6}, {"-X+Y", 7}, {"+X+Y", 8}};
    std::string down;
    std::string along;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::istringstream(header_line(in)) >> down >> rows >> along >> columns;
    const auto orientation = as_in_tiff.find(down + along);
    if (orientation == as_in_tiff.end()) {
        throw std::runtime_error(
            "its Radiance header does not end with a size, such as -Y 480 +X 640");
    }
    check_image_size(columns, rows);
    // A run of 127 texels takes two bytes for each of four parts.
    check_claim(columns, rows, columns * rows * 8 / 127, length_of(in));
    const Pixels pixels =
        decode_with_stb("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + std::to_string(rows) +
                            " +X " + std::to_string(columns) + "\n",
                        in, TEXQ_TYPE_FLOAT, options.budget);
    ImageFile image = plain_image({pixels}, header.tags);
    if (header.gains != RadianceHeader().gains) {
        auto *const values = reinterpret_cast<float *>(pixels.data());
        for (std::size_t index = 0; index < pixels.size() / sizeof(float); ++index) {
            values[index] = static_cast<float>(values[index] / header.gains[index % 3]);
        }
        image.remarks.emplace_back("divided its values by the exposure in its header");
    }
    turn_upright(image, orientation->second, options.budget);
    return image;
}

} // namespace texq
