#include "io/picture/codecs.h"
#include "io/picture/primaries.h"
#include "io/texture/gpu_levels.h"
#include "io/texture/ktx2_layout.h"

#include <zstd.h>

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
    case BlockCodec::astc_hdr:
    case BlockCodec::bc6h:
    case BlockCodec::bc6h_signed:
    case BlockCodec::bc7:
        return {0};
    default:
        std::vector<int> channels{0, 1, 2, alpha_channel};
        channels.resize(format.texel.channels);
        return channels;
    }
}

std::vector<ktx2::Sample> samples_of(const GpuFormat &format, bool has_curve) {
    constexpr int linear = 0x10;
    constexpr int is_signed = 0x40;
    constexpr int is_float = 0x80;
    const bool has_sign = format.block.codec != BlockCodec::bc6h;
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
            sample.channel |= is_float | (has_sign ? is_signed : 0);
            sample.lowest = std::bit_cast<std::uint32_t>(has_sign ? -1.0F : 0.0F);
            sample.highest = std::bit_cast<std::uint32_t>(1.0F);
        } else if (channel == alpha_channel && has_curve) {
            sample.channel |= linear;
        }
        samples.push_back(sample);
    }
    return samples;
}

std::string descriptor_of(const GpuFormat &format, const TexelFormat &source, const Tags &tags) {
    const std::vector<ktx2::Sample> samples = samples_of(format, source.color == TEXQ_COLOR_SRGB);
    const std::size_t sample_bytes = samples.size() * sizeof samples[0];
    ktx2::Descriptor head;
    head.total_bytes = sizeof head + sample_bytes;
    head.block_bytes = head.total_bytes - sizeof head.total_bytes;
    head.model = format.block.traits().khronos_model;
    head.primaries = primaries_of(tags).khronos;
    head.transfer =
        format.texel.color == TEXQ_COLOR_SRGB ? ktx2::srgb_transfer : ktx2::linear_transfer;
    if (const Curve *const other = tags.other_curve()) {
        head.transfer = other->khronos;
    }
    head.flags = source.alpha == TEXQ_ALPHA_PREMULTIPLIED && format.block.traits().channels == 4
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

// A level is one frame, with all its faces and layers.
void write_zstd_level(std::ostream &out, LevelWriter &writer, const Pixels &level,
                      const Stacking &stack, std::uint64_t bytes, int effort) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> stream(ZSTD_createCCtx(),
                                                                      ZSTD_freeCCtx);
    if (!stream) {
        throw std::bad_alloc();
    }
    const auto checked = [](std::size_t result) {
        if (ZSTD_isError(result) != 0) {
            throw std::runtime_error(std::string("zstd failed: ") + ZSTD_getErrorName(result));
        }
        return result;
    };
    // In the order of TEXQ_EFFORT_*.
    constexpr std::array strengths{9, 3, 19};
    checked(ZSTD_CCtx_setParameter(stream.get(), ZSTD_c_compressionLevel, strengths.at(effort)));
    checked(ZSTD_CCtx_setPledgedSrcSize(stream.get(), bytes));
    std::vector<std::byte> packed(ZSTD_CStreamOutSize());
    const auto sink = [&](const std::byte *from, std::size_t count) {
        bytes -= count;
        ZSTD_inBuffer given{from, count, 0};
        for (std::size_t left = 1; bytes == 0 ? left > 0 : given.pos < count;) {
            ZSTD_outBuffer made{packed.data(), packed.size(), 0};
            left = checked(ZSTD_compressStream2(stream.get(), &made, &given,
                                                bytes == 0 ? ZSTD_e_end : ZSTD_e_continue));
            write_bytes(out, packed.data(), made.pos);
        }
    };
    for (int slice = 0; slice < stack.slices(); ++slice) {
        writer.write(out, sink, slice_of(level, stack, slice));
    }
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
    LevelWriter writer(&GpuFormat::vulkan, stored, levels, options, remarks);
    const GpuFormat &format = writer.format();
    const std::string descriptor = descriptor_of(format, source, tags);
    const std::string pairs = pairs_of(format, source, options.software);

    std::vector<ktx2::Level> index(levels.size());
    ktx2::Header header;
    header.vulkan_format = format.vulkan;
    header.type_size = format.block.compressed() ? 1 : format.texel.channel_bytes();
    header.supercompression =
        static_cast<std::uint32_t>(options.zstd ? Supercompression::zstd : Supercompression::none);
    header.width = levels.front().width;
    header.height = levels.front().height / stack.slices();
    header.depth = stack.depth;
    header.faces = stack.faces;
    header.layers = stack.is_array ? stack.layers : 0;
    header.levels = levels.size();
    header.descriptor_offset = sizeof header + index.size() * sizeof index[0];
    header.descriptor_bytes = descriptor.size();
    header.pairs_offset = header.descriptor_offset + header.descriptor_bytes;
    header.pairs_bytes = pairs.size();

    write_bytes(out, &header, sizeof header);
    write_bytes(out, index.data(), index.size() * sizeof index[0]);
    out << descriptor << pairs;
    // The smallest level comes first.
    const std::uint64_t alignment = options.zstd ? 1 : std::lcm(format.block_bytes(), 4);
    for (std::size_t number = levels.size(); number-- > 0 && out.flush();) {
        const Pixels &level = levels[number];
        const Stacking own = stack.on(number);
        const std::uint64_t bytes =
            format.level_bytes(level.width, level.height / own.slices()) * own.slices();
        const std::uint64_t end = out.tellp();
        const std::uint64_t start = (end + alignment - 1) / alignment * alignment;
        out << std::string(start - end, '\0');
        if (options.zstd) {
            write_zstd_level(out, writer, level, own, bytes, options.compressing.effort);
        } else {
            for (int slice = 0; slice < own.slices(); ++slice) {
                writer.write(out, slice_of(level, own, slice));
            }
        }
        index[number] = {start, static_cast<std::uint64_t>(out.tellp()) - start, bytes};
    }
    write_bytes(out.seekp(sizeof header), index.data(), index.size() * sizeof index[0]);
    if (primaries_of(tags).khronos == unspecified_primaries.khronos) {
        remarks.emplace_back("left out the primaries, which KTX2 cannot name");
    }
    return remarks;
}

} // namespace texq
