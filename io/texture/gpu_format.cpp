#include "io/texture/gpu_format.h"

#include "io/shared/parallel.h"

#include <bit>
#include <istream>
#include <ostream>
#include <utility>

namespace texq {

static_assert(std::endian::native == std::endian::little,
              "both containers are read as plain structs");

namespace {

std::vector<GpuFormat> list_formats() {
    constexpr int u8 = TEXQ_TYPE_U8;
    constexpr int u16 = TEXQ_TYPE_U16;
    constexpr int f16 = TEXQ_TYPE_HALF;
    constexpr int f32 = TEXQ_TYPE_FLOAT;
    constexpr int srgb = TEXQ_COLOR_SRGB;
    const auto bc = [](BlockCodec codec) { return BlockFormat{codec, 4, 4}; };
    using enum BlockCodec;
    std::vector<GpuFormat> formats{{9, 61, {u8, 1}},
                                   {16, 49, {u8, 2}},
                                   {23, 0, {u8, 3}},
                                   {37, 28, {u8, 4}},
                                   {15, 0, {u8, 1, srgb}},
                                   {22, 0, {u8, 2, srgb}},
                                   {29, 0, {u8, 3, srgb}},
                                   {43, 29, {u8, 4, srgb}},
                                   {70, 56, {u16, 1}},
                                   {77, 35, {u16, 2}},
                                   {84, 0, {u16, 3}},
                                   {91, 11, {u16, 4}},
                                   {76, 54, {f16, 1}},
                                   {83, 34, {f16, 2}},
                                   {90, 0, {f16, 3}},
                                   {97, 10, {f16, 4}},
                                   {100, 41, {f32, 1}},
                                   {103, 16, {f32, 2}},
                                   {106, 6, {f32, 3}},
                                   {109, 2, {f32, 4}},
                                   {30, 0, {u8, 3}, {}, {2, 1, 0}},
                                   {36, 0, {u8, 3, srgb}, {}, {2, 1, 0}},
                                   {44, 87, {u8, 4}, {}, {2, 1, 0, 3}},
                                   {50, 91, {u8, 4, srgb}, {}, {2, 1, 0, 3}},
                                   {0, 88, {u8, 4}, {}, {2, 1, 0}},
                                   {0, 93, {u8, 4, srgb}, {}, {2, 1, 0}},
                                   {131, 0, {u8, 3}, bc(bc1)},
                                   {132, 0, {u8, 3, srgb}, bc(bc1)},
                                   {133, 71, {u8, 4}, bc(bc1)},
                                   {134, 72, {u8, 4, srgb}, bc(bc1)},
                                   {135, 74, {u8, 4}, bc(bc2)},
                                   {136, 75, {u8, 4, srgb}, bc(bc2)},
                                   {137, 77, {u8, 4}, bc(bc3)},
                                   {138, 78, {u8, 4, srgb}, bc(bc3)},
                                   {139, 80, {u8, 1}, bc(bc4)},
                                   {141, 83, {u8, 2}, bc(bc5)}};
    for (std::uint32_t number = 157; const auto &[width, height] : astc_sizes) {
        formats.push_back({number++, 0, {u8, 4}, {astc, width, height}});
        formats.push_back({number++, 0, {u8, 4, srgb}, {astc, width, height}});
    }
    return formats;
}

template <typename Fits> std::optional<GpuFormat> first_format(const Fits &fits) {
    static const std::vector<GpuFormat> formats = list_formats();
    const auto found = std::ranges::find_if(formats, fits);
    return found == formats.end() ? std::nullopt : std::optional(*found);
}

GpuFormat nearest_format(std::uint32_t GpuFormat::*api, const TexelFormat &source,
                         const BlockFormat &block) {
    // A GPU would put R8G8's alpha through the sRGB curve, and DDS cannot say that green is alpha.
    const bool needs_four = source.channels == 2 && (source.color == TEXQ_COLOR_SRGB ||
                                                     api == &GpuFormat::dxgi || block.compressed());
    const int channels = block.compressed() && !source.has_alpha() ? 3 : source.channels;
    for (const int wanted : {needs_four ? 4 : channels, 4}) {
        if (const std::optional<GpuFormat> found = first_format([&](const GpuFormat &format) {
                return format.*api != 0 && format.block == block &&
                       format.texel.type == source.type && format.texel.color == source.color &&
                       (format.texel.channels == wanted || !block.holds_srgb());
            })) {
            return *found;
        }
    }
    throw std::runtime_error("the format cannot hold these texels");
}

// What is read, written or coded at once: whole rows of blocks, and about a million texels.
Pixels band_for(const GpuFormat &format, const Pixels &level) {
    const int rows =
        std::max(1, (1 << 20) / level.width / format.block.height) * format.block.height;
    return {level.width, std::min(rows, level.height),
            format.block.compressed() ? TexelFormat{} : format.texel};
}

ChannelOrder order_of(const GpuFormat &format) {
    if (!format.order.empty()) {
        return format.order;
    }
    return format.texel.channels == 2 ? ChannelOrder{0, 1, zero_channel}
                                      : same_channels(format.texel.channels);
}

void read_level(std::istream &in, const GpuFormat &format, const BlockCoder &coder,
                const Pixels &level) {
    const Pixels band = band_for(format, level);
    std::vector<std::byte> blocks;
    for (int top = 0; top < level.height; top += band.height) {
        const Pixels stored = band.rows(0, level.height - top);
        if (format.block.compressed()) {
            blocks.resize(format.level_bytes(stored.width, stored.height));
            read_bytes(in, blocks.data(), blocks.size());
            coder.decode(blocks.data(), stored);
        } else {
            read_bytes(in, stored.data(), stored.size());
        }
        copy_channels(stored, order_of(format), level.rows(top, stored.height));
    }
}

} // namespace

std::optional<GpuFormat> find_gpu_format(std::uint32_t GpuFormat::*api, std::uint32_t number) {
    return first_format(
        [&](const GpuFormat &format) { return number != 0 && format.*api == number; });
}

LevelWriter::LevelWriter(std::uint32_t GpuFormat::*api, const TexelFormat &source,
                         const WriteOptions &options, Strings &remarks)
    : format_(nearest_format(api, source, options.blocks)), order_(same_channels(source.channels)),
      coder_(format_.block, source.color == TEXQ_COLOR_SRGB, thread_count(options.threads)) {
    const int kept = format_.texel.channels;
    if (!format_.block.holds_srgb()) {
        order_.resize(4, zero_channel);
    } else if (kept != source.channels || format_.block.compressed()) {
        const bool grey = source.channels < 3;
        order_ = {0, grey ? 0 : 1, grey ? 0 : 2,
                  source.has_alpha() ? source.channels - 1 : opaque_channel};
    }
    if (kept < source.channels) {
        remarks.emplace_back(kept == 1 ? "kept only the first channel, for bc4"
                                       : "kept only the first two channels, for bc5");
    } else if (kept > source.channels) {
        remarks.push_back("stored it with " + std::to_string(kept) + " channels");
    }
    if (format_.block.codec == BlockCodec::bc1 && source.has_alpha()) {
        remarks.emplace_back("cut alpha to one bit, for bc1");
    }
}

void LevelWriter::write(std::ostream &out, const Pixels &level) const {
    const Pixels band = band_for(format_, level);
    std::vector<std::byte> blocks;
    for (int top = 0; top < level.height && out; top += band.height) {
        const Pixels stored = band.rows(0, level.height - top);
        copy_channels(level.rows(top, stored.height), order_, stored);
        if (format_.block.compressed()) {
            blocks.resize(format_.level_bytes(stored.width, stored.height));
            coder_.encode(stored, blocks.data());
            write_bytes(out, blocks.data(), blocks.size());
        } else {
            write_bytes(out, stored.data(), stored.size());
        }
    }
}

std::vector<Pixels> read_gpu_levels(std::istream &in, const GpuFormat &format, int alpha, int width,
                                    int height, const std::vector<std::uint64_t> &offsets,
                                    const ReadOptions &options) {
    TexelFormat texel = format.texel;
    texel.channels = static_cast<int>(order_of(format).size());
    texel.alpha = texel.has_alpha() ? alpha : TEXQ_ALPHA_DATA;
    const auto length = static_cast<std::uint64_t>(in.seekg(0, std::ios::end).tellg());
    std::vector<Pixels> levels;
    for (const std::uint64_t offset : offsets) {
        if (offset > length || format.level_bytes(width, height) > length - offset) {
            throw std::runtime_error("the file is truncated: it is too short for a level of " +
                                     std::to_string(width) + "x" + std::to_string(height));
        }
        if (levels.empty() || options.stored_levels) {
            levels.push_back(options.budget.allocate(width, height, texel));
        }
        width = std::max(1, width / 2);
        height = std::max(1, height / 2);
    }
    const BlockCoder coder(format.block, texel.color == TEXQ_COLOR_SRGB, 0);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        read_level(in.seekg(static_cast<std::streamoff>(offsets[level])), format, coder,
                   levels[level]);
    }
    return levels;
}

int checked_level_count(std::uint32_t width, std::uint32_t height, std::uint32_t levels) {
    check_image_size(width, height);
    if (std::cmp_greater(levels, std::bit_width(std::max(width, height)))) {
        throw std::runtime_error("it claims " + std::to_string(levels) +
                                 " levels, too many for its size");
    }
    return std::max(static_cast<int>(levels), 1);
}

void read_bytes(std::istream &in, void *to, std::size_t count) {
    if (!in.read(static_cast<char *>(to), static_cast<std::streamsize>(count))) {
        throw std::runtime_error("the file is truncated");
    }
}

void write_bytes(std::ostream &out, const void *from, std::size_t count) {
    out.write(static_cast<const char *>(from), static_cast<std::streamsize>(count));
}

} // namespace texq
