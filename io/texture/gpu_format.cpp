#include "io/texture/gpu_format.h"

#include <map>
#include <sstream>

namespace texq {

namespace {

std::vector<GpuFormat> plain_formats() {
    constexpr int u8 = TEXQ_TYPE_U8;
    constexpr int u16 = TEXQ_TYPE_U16;
    constexpr int f16 = TEXQ_TYPE_HALF;
    constexpr int f32 = TEXQ_TYPE_FLOAT;
    constexpr int srgb = TEXQ_COLOR_SRGB;
    const auto bc = four_by_four;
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
                                   {140, 81, {f32, 1}, bc(bc4_signed)},
                                   {141, 83, {u8, 2}, bc(bc5)},
                                   {142, 84, {f32, 2}, bc(bc5_signed)},
                                   {143, 95, {f16, 3}, bc(bc6h)},
                                   {144, 96, {f16, 3}, bc(bc6h_signed)},
                                   {145, 98, {u8, 4}, bc(bc7)},
                                   {146, 99, {u8, 4, srgb}, bc(bc7)},
                                   {147, 0, {u8, 3}, bc(etc2_rgb)},
                                   {148, 0, {u8, 3, srgb}, bc(etc2_rgb)},
                                   {149, 0, {u8, 4}, bc(etc2_rgb_a1)},
                                   {150, 0, {u8, 4, srgb}, bc(etc2_rgb_a1)},
                                   {151, 0, {u8, 4}, bc(etc2_rgba)},
                                   {152, 0, {u8, 4, srgb}, bc(etc2_rgba)},
                                   {153, 0, {u16, 1}, bc(eac_r11)},
                                   {154, 0, {f32, 1}, bc(eac_r11_signed)},
                                   {155, 0, {u16, 2}, bc(eac_rg11)},
                                   {156, 0, {f32, 2}, bc(eac_rg11_signed)}};
    for (std::uint32_t index = 0; const auto &[width, height] : astc_sizes) {
        formats.push_back({157 + 2 * index, 0, {u8, 4}, {astc, width, height}});
        formats.push_back({158 + 2 * index, 0, {u8, 4, srgb}, {astc, width, height}});
        formats.push_back({1000066000 + index++, 0, {f16, 4}, {astc_hdr, width, height}});
    }
    return formats;
}

// `layout` names each channel and its bits, from the lowest bit up. X is unused.
GpuFormat laid_out(std::uint32_t vulkan, std::uint32_t dxgi, const std::string &layout,
                   Number kind) {
    std::map<std::size_t, Field> by_channel;
    std::istringstream text(layout);
    int first_bit = 0;
    char letter = 0;
    for (int bits = 0; text >> letter >> bits; first_bit += bits) {
        // These keep their numbers as they are.
        const bool as_it_is = kind == Number::uint && (bits == 8 || bits == 16);
        if (letter != 'X') {
            by_channel[std::string_view("RGBA").find(letter)] = {first_bit, bits,
                                                                 as_it_is ? Number::unorm : kind};
        }
    }
    std::vector<Field> fields(by_channel.size());
    std::ranges::transform(by_channel, fields.begin(), &decltype(by_channel)::value_type::second);
    GpuFormat format = packed_format(fields, first_bit);
    format.vulkan = vulkan;
    format.dxgi = dxgi;
    return format;
}

// Those that are read but never written.
std::vector<GpuFormat> packed_formats() {
    using enum Number;
    std::vector<GpuFormat> formats{laid_out(1, 0, "G4R4", unorm),
                                   laid_out(2, 191, "A4B4G4R4", unorm),
                                   laid_out(3, 0, "A4R4G4B4", unorm),
                                   laid_out(4, 85, "B5G6R5", unorm),
                                   laid_out(5, 0, "R5G6B5", unorm),
                                   laid_out(6, 0, "A1B5G5R5", unorm),
                                   laid_out(7, 0, "A1R5G5B5", unorm),
                                   laid_out(8, 86, "B5G5R5A1", unorm),
                                   laid_out(1000340000, 115, "B4G4R4A4", unorm),
                                   laid_out(1000340001, 0, "R4G4B4A4", unorm),
                                   laid_out(1000470000, 0, "R5G5B5A1", unorm),
                                   laid_out(1000470001, 65, "A8", unorm),
                                   laid_out(0, 24, "R10G10B10A2", unorm),
                                   laid_out(0, 25, "R10G10B10A2", uint),
                                   laid_out(122, 26, "R11G11B10", floating),
                                   laid_out(123, 67, "R9G9B9X5", shared_exponent),
                                   laid_out(124, 55, "R16", unorm),
                                   laid_out(125, 46, "R24X8", unorm),
                                   laid_out(126, 40, "R32", floating),
                                   {57, 0, {TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB}}};
    // Each API numbers a layout's kinds of number in a row.
    const auto add = [&](GpuApi api, std::initializer_list<Number> kinds,
                         const std::map<std::uint32_t, std::string> &firsts) {
        for (const auto &[first, layout] : firsts) {
            for (std::uint32_t number = first; const Number kind : kinds) {
                formats.emplace_back(laid_out(0, 0, layout, kind)).*api = number++;
            }
        }
    };
    add(&GpuFormat::vulkan, {unorm, snorm, uint, sint, uint, sint},
        {{9, "R8"},
         {16, "R8G8"},
         {23, "R8G8B8"},
         {30, "B8G8R8"},
         {37, "R8G8B8A8"},
         {44, "B8G8R8A8"},
         {51, "R8G8B8A8"},
         {58, "B10G10R10A2"},
         {64, "R10G10B10A2"},
         {70, "R16"},
         {77, "R16G16"},
         {84, "R16G16B16"},
         {91, "R16G16B16A16"}});
    add(&GpuFormat::vulkan, {uint, sint, floating},
        {{98, "R32"},
         {101, "R32G32"},
         {104, "R32G32B32"},
         {107, "R32G32B32A32"},
         {110, "R64"},
         {113, "R64G64"},
         {116, "R64G64B64"},
         {119, "R64G64B64A64"}});
    add(&GpuFormat::dxgi, {uint, snorm, sint},
        {{12, "R16G16B16A16"},
         {30, "R8G8B8A8"},
         {36, "R16G16"},
         {50, "R8G8"},
         {57, "R16"},
         {62, "R8"}});
    add(&GpuFormat::dxgi, {uint, sint},
        {{3, "R32G32B32A32"}, {7, "R32G32B32"}, {17, "R32G32"}, {42, "R32"}});
    return formats;
}

std::string name_of_unreadable(GpuApi api, std::uint32_t number) {
    struct Family {
        GpuApi api;
        std::uint32_t first;
        std::uint32_t count;
        const char *name;
    };
    constexpr GpuApi vulkan = &GpuFormat::vulkan;
    constexpr GpuApi dxgi = &GpuFormat::dxgi;
    constexpr const char *stencil = "one with a stencil";
    constexpr const char *video = "one of video's YUV formats";
    for (const Family &family :
         std::initializer_list<Family>{{vulkan, 127, 4, stencil},
                                       {vulkan, 1000054000, 8, "PVRTC"},
                                       {vulkan, 1000156000, 34, video},
                                       {vulkan, 1000288000, 30, "3D ASTC"},
                                       {vulkan, 1000330000, 4, video},
                                       {dxgi, 19, 4, stencil},
                                       {dxgi, 44, 4, stencil},
                                       {dxgi, 66, 1, "one bit of red"},
                                       {dxgi, 68, 2, "RGB with shared red and blue"},
                                       {dxgi, 89, 1, "10-bit colour with an extended range"},
                                       {dxgi, 100, 11, video},
                                       {dxgi, 111, 4, "one with a palette"},
                                       {dxgi, 130, 3, video},
                                       {dxgi, 133, 56, "ASTC in a DDS file"}}) {
        if (family.api == api && number - family.first < family.count) {
            return family.name;
        }
    }
    return api == vulkan ? "one that Vulkan 1.4 does not have"
                         : "one that Direct3D 12 does not have";
}

template <typename Fits> std::optional<GpuFormat> first_format(const Fits &fits) {
    static const std::vector<GpuFormat> formats = [] {
        std::vector<GpuFormat> all = plain_formats();
        std::ranges::move(packed_formats(), std::back_inserter(all));
        return all;
    }();
    const auto found = std::ranges::find_if(formats, fits);
    return found == formats.end() ? std::nullopt : std::optional(*found);
}

} // namespace

void refuse_gpu_format(const std::string &name) {
    throw std::runtime_error("its texel format is " + name + ", which cannot be read");
}

GpuFormat find_gpu_format(GpuApi api, std::uint32_t number) {
    const std::optional<GpuFormat> found =
        first_format([&](const GpuFormat &format) { return number != 0 && format.*api == number; });
    if (!found) {
        refuse_gpu_format(name_of_unreadable(api, number));
    }
    return *found;
}

GpuFormat packed_format(std::vector<Field> fields, int bits) {
    const TexelFormat texel{type_for_fields(fields), static_cast<int>(fields.size())};
    return {.texel = texel, .fields = std::move(fields), .packed_bytes = bits / 8};
}

GpuFormat nearest_format(GpuApi api, const TexelFormat &source, const BlockFormat &block) {
    // A GPU would put R8G8's alpha through the sRGB curve, and DDS cannot say that green is alpha.
    const bool needs_four = source.channels == 2 && (source.color == TEXQ_COLOR_SRGB ||
                                                     api == &GpuFormat::dxgi || block.compressed());
    const int channels = block.compressed() && !source.has_alpha() ? 3 : source.channels;
    for (const int wanted : {needs_four ? 4 : channels, 4}) {
        if (const std::optional<GpuFormat> found = first_format([&](const GpuFormat &format) {
                return format.*api != 0 && format.fields.empty() && format.block == block &&
                       format.texel.type == source.type && format.texel.color == source.color &&
                       (format.texel.channels == wanted || block.traits().channels < 4);
            })) {
            return *found;
        }
    }
    throw std::runtime_error("the format cannot hold these texels");
}

} // namespace texq
