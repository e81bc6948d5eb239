#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/primaries.h"
#include "io/shared/input_file.h"
#include "io/texture/gpu_levels.h"
#include "io/texture/ktx2_layout.h"

#include <map>

namespace texq {

namespace {

GpuFormat format_of(const ktx2::Header &header) {
    if (header.magic != ktx2::identifier) {
        throw std::runtime_error("it is not version 2 of KTX");
    }
    const auto basis = static_cast<std::uint32_t>(Supercompression::basis);
    if (header.vulkan_format == 0 || header.supercompression == basis) {
        throw std::runtime_error("it is in a Basis Universal format, or another that Vulkan lacks; "
                                 "run `ktx transcode` on it first");
    }
    if (header.supercompression > static_cast<std::uint32_t>(Supercompression::zlib)) {
        throw std::runtime_error(
            "it is supercompressed by a vendor's own scheme, and not by zstd or zlib");
    }
    return find_gpu_format(&GpuFormat::vulkan, header.vulkan_format);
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
    constexpr std::uint32_t only_alpha = 1000470001;
    if (format.vulkan == only_alpha) {
        stored.insert(stored.begin(), 3, zero_channel);
    }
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
    const std::uint32_t height = std::max(header.height, 1U);
    StoredChain chain{format_of(header), TEXQ_ALPHA_STRAIGHT, static_cast<int>(header.width),
                      static_cast<int>(height)};
    chain.supercompression = static_cast<Supercompression>(header.supercompression);
    chain.levels.resize(checked_level_count(header.width, height, header.depth, header.levels));
    chain.stack = checked_stack(chain, header.faces, header.layers, header.depth, options);
    chain.stack.is_array = chain.stack.faces * chain.stack.layers > 1 && header.layers > 0;
    for (int index = 0; StoredLevel &level : chain.levels) {
        const auto stored = read_plain<ktx2::Level>(in);
        const std::uint64_t level_bytes = chain.slice_bytes(index) * chain.slices(index);
        ++index;
        if (chain.stack.slices() > 1 && chain.supercompression == Supercompression::none &&
            stored.bytes != level_bytes) {
            throw std::runtime_error(
                "the file is damaged: a level's length does not fit its faces, layers or depth");
        }
        level = {stored.offset, stored.bytes};
    }
    const auto descriptor = read_plain<ktx2::Descriptor>(in.seekg(header.descriptor_offset));
    if ((descriptor.flags & ktx2::premultiplied_flag) != 0) {
        chain.alpha = TEXQ_ALPHA_PREMULTIPLIED;
    }
    std::map<std::string, std::string> pairs = read_pairs(in, header);
    if (pairs.contains("KTXswizzle")) {
        chain.format.order = swizzled(chain.format, pairs["KTXswizzle"]);
    }
    // A GPU decodes an sRGB format whatever the descriptor says.
    Tags tags{.curve = chain.format.texel.color == TEXQ_COLOR_SRGB
                           ? Curve{}
                           : khronos_curve(descriptor.transfer)};
    set_primaries(tags, &NamedPrimaries::khronos, descriptor.primaries);
    std::map<std::string, int> as_in_tiff{{"l", 2}, {"ld", 2}, {"lu", 3}, {"ru", 4}};
    const int orientation = as_in_tiff[pairs["KTXorientation"].substr(0, 2)];
    if (orientation != 0 && chain.stack.faces > 1) {
        throw std::runtime_error("it is a cube whose KTXorientation is not rd, which KTX2 forbids");
    }
    // Slices usually run inwards.
    chain.last_first =
        (orientation > 2) != (chain.stack.depth > 0 && pairs["KTXorientation"].ends_with('o'));
    ImageFile image = read_gpu_levels(in, chain, tags, options);
    turn_upright(image, orientation, options.budget);
    return image;
}

} // namespace texq
