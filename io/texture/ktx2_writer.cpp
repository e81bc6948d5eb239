#include "io/picture/codecs.h"
#include "io/picture/primaries.h"
#include "io/texture/gpu_levels.h"
#include "io/texture/ktx2_layout.h"

#include <bit>
#include <numeric>

namespace texq {

namespace {

constexpr int alpha_channel = 15;

// The descriptor's numbers for the channels, in the order that they are stored.
std::vector<int> channels_of(const GpuFormat &format) {
    switch (format.block.codec) {
    case BlockCodec::bc1:
        return {format.texel.has_alpha() ? 1 : 0};
    case BlockCodec::bc3:
        return {alpha_channel, 0};
    case BlockCodec::astc:
        return {0};
    default:
        std::vector<int> channels{0, 1, 2, alpha_channel};
        channels.resize(format.texel.channels);
        return channels;
    }
}

std::vector<ktx2::Sample> samples_of(const GpuFormat &format, bool has_curve) {
    constexpr int linear = 0x10;
    constexpr int signed_float = 0xC0;
    const std::vector<int> channels = channels_of(format);
    const std::size_t bits = 8 * format.block_bytes() / channels.size();
    std::vector<ktx2::Sample> samples;
    for (const int channel : channels) {
        ktx2::Sample sample{static_cast<std::uint16_t>(samples.size() * bits),
                            static_cast<std::uint8_t>(bits - 1),
                            static_cast<std::uint8_t>(channel),
                            0,
                            0,
                            bits < 32 ? (1U << bits) - 1 : ~0U};
        if (format.texel.floating()) {
            sample.channel |= signed_float;
            sample.lowest = std::bit_cast<std::uint32_t>(-1.0F);
            sample.highest = std::bit_cast<std::uint32_t>(1.0F);
        } else if (channel == alpha_channel && has_curve) {
            sample.channel |= linear;
        }
        samples.push_back(sample);
    }
    return samples;
}

std::string descriptor_of(const GpuFormat &format, const TexelFormat &source, const Tags &tags) {
    // In the order of BlockCodec.
    constexpr std::array<std::uint8_t, 7> models{1, 128, 129, 130, 131, 132, 162};
    const std::vector<ktx2::Sample> samples = samples_of(format, source.color == TEXQ_COLOR_SRGB);
    const std::size_t sample_bytes = samples.size() * sizeof samples[0];
    ktx2::Descriptor head;
    head.total_bytes = sizeof head + sample_bytes;
    head.block_bytes = head.total_bytes - sizeof head.total_bytes;
    head.model = models[static_cast<int>(format.block.codec)];
    head.primaries = primaries_of(tags).khronos;
    head.transfer =
        format.texel.color == TEXQ_COLOR_SRGB ? ktx2::srgb_transfer : ktx2::linear_transfer;
    if (const Curve *const other = tags.other_curve()) {
        head.transfer = other->khronos;
    }
    head.flags = source.alpha == TEXQ_ALPHA_PREMULTIPLIED && format.block.holds_srgb()
                     ? ktx2::premultiplied_flag
                     : 0;
    head.last_texel[0] = format.block.width - 1;
    head.last_texel[1] = format.block.height - 1;
    head.plane_bytes[0] = format.block_bytes();
    return std::string(reinterpret_cast<const char *>(&head), sizeof head) +
           std::string(reinterpret_cast<const char *>(samples.data()), sample_bytes);
}

std::string pair(const std::string &key, const std::string &value) {
    const auto length = static_cast<std::uint32_t>(key.size() + value.size() + 2);
    std::string bytes =
        std::string(reinterpret_cast<const char *>(&length), sizeof length) + key + '\0' + value;
    bytes.resize(bytes.size() / 4 * 4 + 4);
    return bytes;
}

// Sorted by key, as the format asks.
std::string pairs_of(const GpuFormat &format, const TexelFormat &source,
                     const std::string &software) {
    std::string pairs;
    if (format.texel.channels == source.channels && source.channels < 3) {
        pairs = pair("KTXswizzle", source.has_alpha() ? "rrrg" : "rrr1");
    }
    return pairs + pair("KTXwriter", software);
}

} // namespace

Strings write_ktx2(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    const std::vector<Pixels> &levels = image.picture().levels;
    const Tags &tags = image.parts.front().tags;
    const Stacking &stack = image.parts.front().stack;
    const TexelFormat &source = levels.front().format;
    Strings remarks;
    // Another curve goes with a format that the GPU does not decode.
    TexelFormat stored = source;
    stored.color = tags.other_curve() == nullptr ? source.color : TEXQ_COLOR_LINEAR;
    const LevelWriter writer(&GpuFormat::vulkan, stored, options, remarks);
    const GpuFormat &format = writer.format();
    const std::string descriptor = descriptor_of(format, source, tags);
    const std::string pairs = pairs_of(format, source, options.software);

    std::vector<ktx2::Level> index(levels.size());
    ktx2::Header header;
    header.vulkan_format = format.vulkan;
    header.type_size = format.texel.channel_bytes();
    header.width = levels.front().width;
    header.height = levels.front().height / stack.slices();
    header.faces = stack.faces;
    header.layers = stack.is_array ? stack.layers : 0;
    header.levels = levels.size();
    header.descriptor_offset = sizeof header + index.size() * sizeof index[0];
    header.descriptor_bytes = descriptor.size();
    header.pairs_offset = header.descriptor_offset + header.descriptor_bytes;
    header.pairs_bytes = pairs.size();

    // The smallest level comes first.
    const std::uint64_t alignment = std::lcm(format.block_bytes(), 4);
    std::uint64_t end = header.pairs_offset + header.pairs_bytes;
    for (std::size_t level = levels.size(); level-- > 0;) {
        const std::uint64_t bytes =
            format.level_bytes(levels[level].width, levels[level].height / stack.slices()) *
            stack.slices();
        index[level] = {(end + alignment - 1) / alignment * alignment, bytes, bytes};
        end = index[level].offset + bytes;
    }
    write_bytes(out, &header, sizeof header);
    write_bytes(out, index.data(), index.size() * sizeof index[0]);
    out << descriptor << pairs;
    for (std::size_t level = levels.size(); level-- > 0 && out.flush();) {
        out << std::string(index[level].offset - out.tellp(), '\0');
        for (int slice = 0; slice < stack.slices(); ++slice) {
            writer.write(out, levels[level], stack, slice);
        }
    }
    if (primaries_of(tags).khronos == unspecified_primaries.khronos) {
        remarks.emplace_back("left out the primaries, which KTX2 cannot name");
    }
    return remarks;
}

} // namespace texq
