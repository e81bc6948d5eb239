#include "io/picture/codecs.h"
#include "io/picture/primaries.h"
#include "io/texture/gpu_format.h"

#include <bit>
#include <map>

namespace texq {

namespace {

constexpr std::uint32_t code(std::string_view letters) {
    return letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24;
}

constexpr std::uint32_t has_alpha_mask = 0x1;
constexpr std::uint32_t has_code = 0x4;
constexpr std::uint32_t has_colour_masks = 0x40;
constexpr std::uint32_t has_grey_mask = 0x20000;

struct Header {
    std::uint32_t magic = code("DDS ");
    std::uint32_t bytes = 124;
    std::uint32_t flags = 0;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t levels = 0;
    std::array<char, 44> spare{};
    std::uint32_t format_bytes = 32;
    std::uint32_t format_flags = has_code;
    std::uint32_t format_code = code("DX10");
    std::uint32_t texel_bits = 0;
    std::array<std::uint32_t, 4> masks{};
    std::array<std::uint32_t, 5> abilities{};
};

enum AlphaMode : std::uint8_t { straight = 1, premultiplied = 2, opaque = 3, custom = 4 };

struct Dx10Header {
    std::uint32_t dxgi = 0;
    std::uint32_t dimension = 3; // 2D
    std::uint32_t flags = 0;
    std::uint32_t layers = 1;
    std::uint32_t alpha_mode = 0;
};

static_assert(sizeof(Header) == 128 && sizeof(Dx10Header) == 20);

[[noreturn]] void refuse_shape() {
    throw std::runtime_error("it is a volume, array or cube map, and not one 2D texture");
}

GpuFormat dxgi_format(std::uint32_t number) {
    const std::optional<GpuFormat> format = find_gpu_format(&GpuFormat::dxgi, number);
    if (!format) {
        throw std::runtime_error("its DXGI format, " + std::to_string(number) +
                                 ", is not one that can be read");
    }
    return *format;
}

GpuFormat coded_format(std::uint32_t format_code) {
    // The plain numbers are Direct3D 9's formats.
    const std::map<std::uint32_t, std::uint32_t> to_dxgi{
        {code("DXT1"), 71}, {code("DXT2"), 74}, {code("DXT3"), 74}, {code("DXT4"), 77},
        {code("DXT5"), 77}, {code("ATI1"), 80}, {code("BC4U"), 80}, {code("ATI2"), 83},
        {code("BC5U"), 83}, {36, 11},           {111, 54},          {112, 34},
        {113, 10},          {114, 41},          {115, 16},          {116, 2}};
    const auto found = to_dxgi.find(format_code);
    if (found == to_dxgi.end()) {
        throw std::runtime_error("its FourCC, " + std::to_string(format_code) +
                                 ", is not one that can be read");
    }
    return dxgi_format(found->second);
}

GpuFormat masked_format(const Header &header) {
    std::vector<std::uint32_t> masks;
    if ((header.format_flags & has_colour_masks) != 0) {
        masks.assign(header.masks.begin(), header.masks.begin() + 3);
    } else if ((header.format_flags & has_grey_mask) != 0) {
        masks = {header.masks[0]};
    }
    if ((header.format_flags & has_alpha_mask) != 0 || masks.empty()) {
        masks.push_back(header.masks[3]);
    }
    const int bits = std::popcount(masks[0]) == 16 ? 16 : 8;
    const int channels = header.texel_bits <= 32 && header.texel_bits % bits == 0
                             ? static_cast<int>(header.texel_bits) / bits
                             : 0;
    GpuFormat format{.texel = {bits == 16 ? TEXQ_TYPE_U16 : TEXQ_TYPE_U8, channels}};
    for (const std::uint32_t mask : masks) {
        const int place = mask == 0 ? 0 : std::countr_zero(mask) / bits;
        if (place >= channels || (mask != 0 && mask != ((1U << bits) - 1) << place * bits)) {
            throw std::runtime_error("its channels are not whole bytes");
        }
        format.order.push_back(mask == 0 ? zero_channel : place);
    }
    return format;
}

GpuFormat legacy_format(const Header &header) {
    GpuFormat format = (header.format_flags & has_code) != 0 ? coded_format(header.format_code)
                                                             : masked_format(header);
    if (format.block.holds_srgb()) {
        format.texel.color = untagged_format(format.texel.type, format.texel.channels).color;
    }
    return format;
}

} // namespace

ImageFile read_dds(std::istream &in, const ReadOptions &options) {
    constexpr std::uint32_t cube_or_volume = 0x200200;
    const auto header = read_plain<Header>(in);
    if ((header.abilities[1] & cube_or_volume) != 0) {
        refuse_shape();
    }
    GpuFormat format;
    int alpha = header.format_code == code("DXT2") || header.format_code == code("DXT4")
                    ? TEXQ_ALPHA_PREMULTIPLIED
                    : TEXQ_ALPHA_STRAIGHT;
    if ((header.format_flags & has_code) != 0 && header.format_code == code("DX10")) {
        constexpr std::uint32_t cube = 0x4;
        const auto extra = read_plain<Dx10Header>(in);
        if (extra.dimension > Dx10Header{}.dimension || extra.layers > 1 ||
            (extra.flags & cube) != 0) {
            refuse_shape();
        }
        format = dxgi_format(extra.dxgi);
        alpha = (extra.alpha_mode & 7) == premultiplied ? TEXQ_ALPHA_PREMULTIPLIED : alpha;
        alpha = (extra.alpha_mode & 7) == custom ? TEXQ_ALPHA_DATA : alpha;
    } else {
        format = legacy_format(header);
    }
    std::vector<std::uint64_t> offsets(
        checked_level_count(header.width, header.height, header.levels), in.tellg());
    const int width = static_cast<int>(header.width);
    const int height = static_cast<int>(header.height);
    for (std::size_t level = 0; level + 1 < offsets.size(); ++level) {
        offsets[level + 1] = offsets[level] + format.level_bytes(std::max(1, width >> level),
                                                                 std::max(1, height >> level));
    }
    return plain_image(read_gpu_levels(in, format, alpha, width, height, offsets, options));
}

Strings write_dds(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    constexpr std::uint32_t has_shape_format_and_levels = 0x21007;
    constexpr std::uint32_t has_pitch = 0x8;
    constexpr std::uint32_t has_size = 0x80000;
    constexpr std::uint32_t is_texture = 0x1000;
    constexpr std::uint32_t is_chain = 0x400008;
    const std::vector<Pixels> &levels = image.picture().levels;
    const Pixels &base = levels.front();
    Strings remarks;
    const LevelWriter writer(&GpuFormat::dxgi, base.format, options, remarks);
    const bool compressed = writer.format().block.compressed();

    Header header;
    header.flags = has_shape_format_and_levels | (compressed ? has_size : has_pitch);
    header.height = base.height;
    header.width = base.width;
    header.pitch_or_size = writer.format().level_bytes(base.width, compressed ? base.height : 1);
    header.levels = levels.size();
    options.software.copy(header.spare.data(), header.spare.size());
    header.abilities[0] = is_texture | (levels.size() > 1 ? is_chain : 0);
    // In the order of TEXQ_ALPHA_*.
    constexpr std::array modes{custom, straight, premultiplied};
    Dx10Header extra{writer.format().dxgi};
    extra.alpha_mode = base.format.has_alpha() && writer.format().texel.channels == 4
                           ? modes[base.format.alpha]
                           : opaque;
    write_bytes(out, &header, sizeof header);
    write_bytes(out, &extra, sizeof extra);
    for (const Pixels &level : levels) {
        writer.write(out, level);
    }
    const Tags &tags = image.parts.front().tags;
    if (primaries_number(tags) != srgb_primaries) {
        remarks.emplace_back("left out the primaries, which DDS cannot hold");
    }
    if (!tags.icc_profile.empty()) {
        remarks.emplace_back("left out the ICC profile");
    }
    return remarks;
}

} // namespace texq
