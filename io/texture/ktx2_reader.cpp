#include "io/picture/codecs.h"
#include "io/picture/primaries.h"
#include "io/texture/gpu_format.h"
#include "io/texture/ktx2_layout.h"

#include <map>

namespace texq {

namespace {

GpuFormat format_of(const ktx2::Header &header) {
    if (header.magic != ktx2::identifier) {
        throw std::runtime_error("it is not version 2 of KTX");
    }
    if (header.depth > 1 || header.layers > 1 || header.faces != 1) {
        throw std::runtime_error("it is a volume, array or cube map, and not one 2D texture");
    }
    if (header.vulkan_format == 0 || header.supercompression != 0) {
        throw std::runtime_error(
            "it is supercompressed or in a Basis format; run `ktx extract` on it first");
    }
    const std::optional<GpuFormat> format =
        find_gpu_format(&GpuFormat::vulkan, header.vulkan_format);
    if (!format) {
        throw std::runtime_error("its VkFormat, " + std::to_string(header.vulkan_format) +
                                 ", is not one that can be read");
    }
    return *format;
}

// Values are cut short, since only the brief ones that Khronos defines matter here.
std::map<std::string, std::string> read_pairs(std::istream &in, const ktx2::Header &header) {
    std::map<std::string, std::string> pairs;
    for (std::int64_t at = 0; at + 4 <= header.pairs_bytes;) {
        const auto length = read_plain<std::uint32_t>(in.seekg(header.pairs_offset + at));
        std::array<char, 34> text{};
        read_bytes(in, text.data(), std::min<std::size_t>(length, text.size() - 2));
        if (const std::string key = text.data(); key == "KTXswizzle" || key == "KTXorientation") {
            pairs[key] = &text[key.size() + 1];
        }
        at += 4 + (std::int64_t{length} + 3) / 4 * 4;
    }
    return pairs;
}

// Grey and opaque swizzles become fewer channels.
ChannelOrder swizzled(const GpuFormat &format, const std::string &swizzle) {
    ChannelOrder stored =
        format.order.empty() ? same_channels(format.texel.channels) : format.order;
    stored.resize(std::max<std::size_t>(stored.size(), 3), zero_channel);
    stored.resize(4, opaque_channel);
    stored.insert(stored.end(), {zero_channel, opaque_channel});
    constexpr std::string_view letters = "rgba01";
    if (swizzle.size() != 4 || swizzle.find_first_not_of(letters) != std::string::npos) {
        throw std::runtime_error("its KTXswizzle is not four of r, g, b, a, 0 and 1");
    }
    ChannelOrder order;
    for (const char letter : swizzle) {
        order.push_back(stored[letters.find(letter)]);
    }
    if (order.back() == opaque_channel) {
        order.pop_back();
    }
    if (order[0] == order[1] && order[1] == order[2]) {
        order.erase(order.begin(), order.begin() + 2);
    }
    return order;
}

} // namespace

ImageFile read_ktx2(std::istream &in, const ReadOptions &options) {
    const auto header = read_plain<ktx2::Header>(in);
    GpuFormat format = format_of(header);
    const std::uint32_t height = std::max(header.height, 1U);
    std::vector<std::uint64_t> offsets(checked_level_count(header.width, height, header.levels));
    for (std::uint64_t &offset : offsets) {
        offset = read_plain<ktx2::Level>(in).offset;
    }
    const auto descriptor = read_plain<ktx2::Descriptor>(in.seekg(header.descriptor_offset));
    if (descriptor.transfer == ktx2::srgb_transfer && format.texel.type == TEXQ_TYPE_U16) {
        format.texel.color = TEXQ_COLOR_SRGB;
    }
    std::map<std::string, std::string> pairs = read_pairs(in, header);
    if (pairs.contains("KTXswizzle")) {
        format.order = swizzled(format, pairs["KTXswizzle"]);
    }
    Tags tags;
    for (const NamedPrimaries &named : named_primaries) {
        if (named.number == descriptor.primaries && named.number != srgb_primaries) {
            tags.chromaticities = named.xy;
        }
    }
    const int alpha = (descriptor.flags & ktx2::premultiplied_flag) != 0 ? TEXQ_ALPHA_PREMULTIPLIED
                                                                         : TEXQ_ALPHA_STRAIGHT;
    ImageFile image = plain_image(read_gpu_levels(in, format, alpha, static_cast<int>(header.width),
                                                  static_cast<int>(height), offsets, options),
                                  tags);
    std::map<std::string, int> as_in_tiff{{"ld", 2}, {"lu", 3}, {"ru", 4}};
    turn_upright(image, as_in_tiff[pairs["KTXorientation"]], options.budget);
    return image;
}

} // namespace texq
