#include "io/texture/dds_formats.h"

#include "io/picture/curves.h"

#include <bit>
#include <map>

namespace texq::dds {

namespace {

// Empty unless all four can be printed.
std::string letters_of(std::uint32_t four_cc) {
    const auto letters = std::bit_cast<std::array<char, 4>>(four_cc);
    const bool printable =
        std::ranges::all_of(letters, [](char letter) { return letter >= ' ' && letter <= '~'; });
    return printable ? std::string(letters.begin(), letters.end()) : "";
}

// NVIDIA's and AMD's tools name a swizzle in place of the bit count, and GIMP a colour model in the
// spare bytes.
void refuse_disguises(const Header &header) {
    const std::string swizzle = letters_of(header.texel_bits);
    if (!swizzle.empty() && swizzle != "A2XY") {
        refuse_gpu_format(letters_of(header.format_code) + " with its channels moved about as " +
                          swizzle);
    }
    const std::string_view spare(header.spare.data(), header.spare.size());
    if (spare.starts_with("GIMP-DDS") && spare.substr(12, 3) == "YCG") {
        refuse_gpu_format("YCoCg");
    }
    if (spare.starts_with("GIMP-DDS") && spare.substr(12, 4) == "AEXP") {
        refuse_gpu_format("one with an exponent in alpha");
    }
}

// Direct3D has no numbers for ETC and EAC, so tools have made up codes. These are Vulkan's numbers.
std::uint32_t etc_format(std::uint32_t four_cc) {
    const std::map<std::string, std::uint32_t> to_vulkan{
        {"ETC ", 147}, {"ETC1", 147}, {"ETC2", 147}, {"ET2 ", 147}, {"ETCS", 148},
        {"ETCP", 149}, {"ETCU", 150}, {"ETCA", 151}, {"ET2A", 151}, {"ETCT", 152},
        {"EAR ", 153}, {"EARG", 155}, {"EArg", 155}};
    const auto found = to_vulkan.find(letters_of(four_cc));
    return found == to_vulkan.end() ? 0 : found->second;
}

GpuFormat coded_format(const Header &header) {
    if (const std::uint32_t number = etc_format(header.format_code); number != 0) {
        return find_gpu_format(&GpuFormat::vulkan, number);
    }
    // The plain numbers are Direct3D 9's formats.
    const std::map<std::uint32_t, std::uint32_t> to_dxgi{{code("DXT1"), 71},
                                                         {code("DXT2"), 74},
                                                         {code("DXT3"), 74},
                                                         {code("DXT4"), 77},
                                                         {code("DXT5"), 77},
                                                         {code("RXGB"), 77},
                                                         {code("ATI1"), 80},
                                                         {code("BC4U"), 80},
                                                         {code("BC4S"), 81},
                                                         {code("ATI2"), 83},
                                                         {code("BC5U"), 83},
                                                         {code("BC5S"), 84},
                                                         {code("BC6H"), 95},
                                                         {code("BC7L"), 98},
                                                         {code({"BC7\0", 4}), 98},
                                                         {code("RGBG"), 68},
                                                         {code("GRGB"), 69},
                                                         {code("YUY2"), 107},
                                                         {code("UYVY"), 107},
                                                         {21, 87},
                                                         {22, 88},
                                                         {23, 85},
                                                         {25, 86},
                                                         {26, 115},
                                                         {31, 24},
                                                         {32, 28},
                                                         {34, 35},
                                                         {36, 11},
                                                         {50, 61},
                                                         {60, 51},
                                                         {63, 31},
                                                         {64, 37},
                                                         {81, 56},
                                                         {110, 13},
                                                         {111, 54},
                                                         {112, 34},
                                                         {113, 10},
                                                         {114, 41},
                                                         {115, 16},
                                                         {116, 2}};
    const auto found = to_dxgi.find(header.format_code);
    if (found == to_dxgi.end()) {
        constexpr std::uint32_t computed_normals = 117;
        const std::string letters = letters_of(header.format_code);
        const std::string other = header.format_code == computed_normals
                                      ? "CxV8U8"
                                      : "a Direct3D 9 format that should have had masks";
        refuse_gpu_format(letters.empty() ? other : "'" + letters + "'");
    }
    refuse_disguises(header);
    GpuFormat format = find_gpu_format(&GpuFormat::dxgi, found->second);
    if (header.format_code == code("RXGB")) {
        format.order = {3, 1, 2};
    }
    return format;
}

// R, G and B, or grey, and then any alpha. Red alone counts as grey.
std::vector<std::uint32_t> masks_of(const Header &header) {
    auto [red, green, blue, alpha] = header.masks;
    if (!header.has(has_colour_masks | has_grey_mask | has_bump_masks | has_bump_and_grey_masks)) {
        return {header.has(has_only_alpha | has_alpha_mask) ? alpha : 0};
    }
    const bool has_alpha =
        alpha != 0 && header.has(has_alpha_mask | has_only_alpha | has_bump_masks);
    const bool grey = !header.has(has_colour_masks) && header.has(has_grey_mask);
    // Pillow's masks for grey lie outside the texel.
    if (grey && header.texel_bits < 32 &&
        (red | (has_alpha ? alpha : 0)) >> header.texel_bits != 0) {
        red = (1U << header.texel_bits / (has_alpha ? 2 : 1)) - 1;
        alpha = red << header.texel_bits / 2;
    }
    std::vector masks{red, green, blue};
    if ((red | green | blue) == 0) {
        masks.clear();
    } else if (grey || (green | blue) == 0 || (red == green && red == blue)) {
        masks = {red};
    }
    if (has_alpha || masks.empty()) {
        masks.push_back(has_alpha ? alpha : 0);
    }
    return masks;
}

GpuFormat masked_format(const Header &header) {
    if (header.has(has_palette)) {
        refuse_gpu_format("one with a palette");
    }
    if (header.has(has_yuv_masks | has_depth)) {
        refuse_gpu_format(header.has(has_yuv_masks) ? "YUV" : "a depth or stencil buffer's");
    }
    if (header.texel_bits % 8 != 0 || header.texel_bits == 0 || header.texel_bits > 32) {
        refuse_gpu_format("one of " + std::to_string(header.texel_bits) + " bits under masks");
    }
    std::vector<Field> fields;
    ChannelOrder order;
    for (const std::uint32_t mask : masks_of(header)) {
        const int first_bit = std::countr_zero(mask);
        const int bits = std::popcount(mask);
        if (mask != 0 && (std::bit_width(mask) > header.texel_bits ||
                          std::countr_one(mask >> first_bit) != bits)) {
            refuse_gpu_format("one with a mask that has gaps or lies outside the texel");
        }
        const bool bump = header.has(has_bump_masks)
                              ? order.size() < 3 || !header.has(has_alpha_mask)
                              : header.has(has_bump_and_grey_masks) && order.size() < 2;
        order.push_back(mask == 0 ? zero_channel : static_cast<int>(fields.size()));
        if (mask != 0) {
            fields.push_back({first_bit, bits, bump ? Number::snorm : Number::unorm});
        }
    }
    if (fields.empty()) {
        refuse_gpu_format("one with no flag or mask that names a channel");
    }
    GpuFormat format = packed_format(fields, static_cast<int>(header.texel_bits));
    format.order = order;
    return format;
}

// By the rule for a PNG with no tags.
void assume_colour(GpuFormat &format) {
    if (format.block.holds_colour()) {
        format.texel.color = untagged_format(format.texel.type, format.texel.channels).color;
    }
}

} // namespace

Texels legacy_texels(const Header &header) {
    const bool coded = header.has(has_code);
    Texels texels{coded ? coded_format(header) : masked_format(header)};
    const bool only_alpha = !coded && (!header.has(has_colour_masks | has_grey_mask) ||
                                       (header.masks[0] | header.masks[1] | header.masks[2]) == 0);
    if (only_alpha || header.has(is_normal_map) || texels.format.texel.floating() ||
        !texels.format.block.holds_colour()) {
        texels.curve = linear_curve();
    } else if (header.has(is_srgb) || texels.format.texel.color == TEXQ_COLOR_SRGB) {
        texels.curve = Curve{};
    } else {
        assume_colour(texels.format);
    }
    if (header.has(is_normal_map)) {
        texels.alpha = TEXQ_ALPHA_DATA;
    } else if (header.has(is_premultiplied) || (coded && (header.format_code == code("DXT2") ||
                                                          header.format_code == code("DXT4")))) {
        texels.alpha = TEXQ_ALPHA_PREMULTIPLIED;
    }
    return texels;
}

Texels dx10_texels(const Dx10Header &header) {
    const std::map<std::uint32_t, std::uint32_t> typeless{
        {1, 2},   {5, 6},   {9, 11},  {15, 16}, {23, 24}, {27, 28}, {33, 35},
        {39, 41}, {48, 49}, {53, 56}, {60, 61}, {70, 71}, {73, 74}, {76, 77},
        {79, 80}, {82, 83}, {90, 87}, {92, 88}, {94, 95}, {97, 98}};
    const auto typed = typeless.find(header.dxgi);
    Texels texels{
        find_gpu_format(&GpuFormat::dxgi, typed == typeless.end() ? header.dxgi : typed->second)};
    GpuFormat &format = texels.format;
    if (typed == typeless.end()) {
        texels.curve = format.texel.color == TEXQ_COLOR_SRGB ? Curve{} : linear_curve();
    } else {
        const std::string floats = format.block.is_hdr() ? "unsigned floats" : "floats";
        texels.remarks = {"assumed that its typeless texels are " +
                          (format.texel.floating() ? floats : "unsigned integers")};
        // Only these have an sRGB form.
        if (format.texel.type == TEXQ_TYPE_U8 && format.texel.channels == 4) {
            assume_colour(format);
        }
    }
    const std::uint32_t mode = header.alpha_mode & 7;
    if (mode >= straight && mode <= custom) {
        texels.alpha = std::array{TEXQ_ALPHA_STRAIGHT, TEXQ_ALPHA_PREMULTIPLIED,
                                  TEXQ_ALPHA_STRAIGHT, TEXQ_ALPHA_DATA}[mode - straight];
    }
    if (mode == opaque && format.texel.channels == 4 && format.order.size() != 3) {
        format.order = format.order.empty() ? same_channels(4) : format.order;
        format.order.back() = opaque_channel;
    }
    return texels;
}

} // namespace texq::dds
