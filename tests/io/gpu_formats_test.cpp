// The texel formats of DDS and KTX2 files that texq does not write.
#include "tests/io/made_files.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

using Words = std::vector<std::uint32_t>;

enum DdsFlag : std::uint32_t {
    with_alpha = 1,
    only_alpha = 2,
    four_cc = 4,
    paletted = 0x20,
    masked_rgb = 0x40,
    yuv = 0x200,
    luminance = 0x20000,
    bump_luminance = 0x40000,
    bump = 0x80000
};

std::uint32_t code_of(const char *letters) {
    return letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24;
}

// `format` is the flags, the code, the bits and the masks.
std::string dds_of(Words format, const std::string &rest, std::uint32_t rows = 1,
                   std::uint32_t pitch = 0) {
    format.resize(7);
    return "DDS " + stored_as(Words{124, 0x100F, rows, 1, pitch, 0, 0}) + std::string(44, '\0') +
           stored_as(Words{32}) + stored_as(format) + std::string(20, '\0') + rest;
}

std::string dx10_of(std::uint32_t number, const std::string &texel, std::uint32_t alpha_mode = 0) {
    return dds_of({four_cc, code_of("DX10")},
                  stored_as(Words{number, 3, 0, 1, alpha_mode}) + texel);
}

std::string ktx2_of(std::uint32_t number, const std::string &level, std::uint32_t transfer = 1,
                    std::uint32_t scheme = 0, std::uint32_t side = 1) {
    return "\xABKTX 20\xBB\r\n\x1A\n" +
           stored_as(Words{number, 1, side, side, 0, 0, 1, 1, scheme, 104, 28, 0, 0, 0, 0, 0, 0}) +
           stored_as<std::uint64_t>({132, level.size(), 0}) +
           stored_as(Words{28, 0, 2 | 24 << 16, 1 | 1 << 8 | transfer << 16, 0, 0, 0}) + level;
}

struct GpuFormats : Workspace {
    [[nodiscard]] std::string texel_of(const std::string &file) const {
        save_bytes("in", file);
        return first_row("in") + (open("in").format.color == TEXQ_COLOR_SRGB ? "sRGB" : "linear");
    }

    [[nodiscard]] std::string masked(const Words &format, std::uint32_t texel) const {
        return texel_of(dds_of(format, stored_as(Words{texel})));
    }

    [[nodiscard]] auto refuses(const std::string &file, const std::string &name) const {
        save_bytes("in", file);
        return fails("texq info in --max-memory 1MB", 1, name);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(gpu_formats, GpuFormats)

BOOST_AUTO_TEST_CASE(legacy_dds_goes_by_its_flags_and_masks) {
    constexpr std::uint32_t rgba = masked_rgb | with_alpha;
    BOOST_TEST(masked({masked_rgb, 0, 16, 0xF800, 0x7E0, 0x1F}, 0xF81F) == "255,0,255 sRGB");
    BOOST_TEST(masked({rgba, 0, 16, 0x7C00, 0x3E0, 0x1F, 0x8000}, 0x8203) == "0,132,25,255 sRGB");
    BOOST_TEST(masked({masked_rgb, 0, 16, 0xF00, 0xF0, 0xF, 0xF000}, 0x1234) == "34,51,68 sRGB");
    BOOST_TEST(masked({masked_rgb, 0, 8, 0xE0, 0x1C, 0x3}, 0xE5) == "255,36,85 sRGB");
    BOOST_TEST(masked({masked_rgb, 0, 24, 0xFF0000, 0xFF00, 0xFF}, 0x010203) == "1,2,3 sRGB");
    BOOST_TEST(masked({rgba, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0}, 0x010203) == "3,2,1 sRGB");
    BOOST_TEST(masked({rgba, 0, 32, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, 0x400003FF) ==
               "65535,0,0,21845 sRGB");
    BOOST_TEST(masked({masked_rgb, 0, 32, 0xFFFF, 0xFFFF0000}, 0x00020001) == "1,2,0 linear");
    BOOST_TEST(masked({masked_rgb, 0, 8, 0xFF}, 77) == "77 sRGB");
    BOOST_TEST(masked({rgba, 0, 16, 0xFF, 0, 0, 0xFF00}, 0x0201) == "1,2 sRGB");
    BOOST_TEST(masked({luminance | with_alpha, 0, 8, 0xF, 0, 0, 0xF0}, 0x21) == "17,34 sRGB");
    BOOST_TEST(masked({luminance, 0, 16, 0xFFFF}, 300) == "300 linear");
    BOOST_TEST(masked({only_alpha, 0, 8, 0, 0, 0, 0xFF}, 77) == "77 linear");
    BOOST_TEST(masked({bump, 0, 16, 0xFF, 0xFF00}, 0x8064) == "0.78740156,-1,0 linear");
    BOOST_TEST(masked({bump, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}, 0x817F0081) ==
               "-1,0,1,-1 linear");
    BOOST_TEST(masked({bump | with_alpha, 0, 32, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000},
                      0xC0000201) == "-1,0,0,1 linear");
    BOOST_TEST(masked({bump_luminance, 0, 16, 0x1F, 0x3E0, 0xFC00}, 0xFE2F) == "1,-1,1 linear");

    save_bytes("in", dds_of({luminance, 0, 8, 0xFF}, "\1___\2___", 2, 4));
    BOOST_TEST(first_channel(open("in")) == Words({1, 2}));
    python("from PIL import Image\nImage.new('L', (1, 1), 7).save('l.dds')\nImage.new('LA', (1, "
           "1), (7, 9)).save('la.dds')");
    BOOST_TEST(first_row("l.dds") + first_row("la.dds") == "7 7,9 ");
}

BOOST_AUTO_TEST_CASE(packed_and_signed_formats_read_alike_in_both_files) {
    struct Case {
        std::uint32_t vulkan;
        std::uint32_t dxgi;
        Words texel;
        std::string expected;
    };
    for (const auto &[vulkan, dxgi, texel, expected] :
         std::vector<Case>{{4, 85, {0xF800}, "255,0,0"},
                           {8, 86, {0x801F}, "0,0,255,255"},
                           {2, 191, {0x1234}, "17,34,51,68"},
                           {1000340000, 115, {0x1234}, "34,51,68,17"},
                           {64, 24, {0x800003FF}, "65535,0,0,43690"},
                           {68, 25, {0x80000C05}, "5,3,0,2"},
                           {122, 26, {0x3C0U | 0x420U << 11 | 0x1C0U << 22}, "1,3,0.5"},
                           {123, 67, {256U | 384U << 9 | 1U << 18 | 17U << 27}, "2,3,0.0078125"},
                           {10, 63, {0x81}, "-1"},
                           {38, 31, {0x7F00807F}, "1,-1,0,1"},
                           {41, 30, {0x04030201}, "1,2,3,4"},
                           {75, 59, {0xFF9C}, "-100"},
                           {78, 37, {0x7FFF8001}, "-1,1,0"},
                           {101, 17, {70000, 3}, "70000,3,0"},
                           {1000470001, 65, {77}, "77"},
                           // Ends of 127 and -127, and then index 2 of the eight.
                           {140, 81, {0x0002817F, 0}, "0.71428573"},
                           // The other way round there are six, with -1 and 1 after them.
                           {142, 84, {0x00027F81, 0, 0x00060100, 0}, "-0.6,-1,0"}}) {
        BOOST_TEST(texel_of(ktx2_of(vulkan, stored_as(texel))) == expected + " linear");
        BOOST_TEST(texel_of(dx10_of(dxgi, stored_as(texel))) == expected + " linear");
    }
    BOOST_TEST(texel_of(ktx2_of(112, stored_as<double>({0.1}))) == "0.1 linear");
    BOOST_TEST(holds(run("texq info -q in").err, "rounded"));
}

BOOST_AUTO_TEST_CASE(typeless_texels_and_alpha_modes) {
    BOOST_TEST(texel_of(dx10_of(90, "\1\2\3\4")) == "3,2,1,4 sRGB");
    BOOST_TEST(holds(run("texq info in").err, "assumed that its typeless"));
    BOOST_TEST(texel_of(dx10_of(60, "\7")) == "7 linear");
    BOOST_TEST(texel_of(dx10_of(39, stored_as<float>({2.5}))) == "2.5 linear");
    BOOST_TEST(texel_of(dx10_of(28, "\1\2\3\4", 3)) == "1,2,3,255 linear");
}

BOOST_AUTO_TEST_CASE(ktx2_has_its_transfer_function_and_supercompression) {
    BOOST_TEST(texel_of(ktx2_of(23, "\1\2\3", 2)) == "1,2,3 sRGB");
    BOOST_TEST(texel_of(ktx2_of(23, "\1\2\3", 3)) == "1,2,3 sRGB");
    BOOST_TEST(holds(run("texq info in").err, "its curve is BT.709"));
    // A frame of one block, stored as it is.
    const std::string zstd = "\x28\xB5\x2F\xFD\x20\x03\x19\x00\x00\1\2\3"s;
    BOOST_TEST(texel_of(ktx2_of(23, zstd, 1, 2)) == "1,2,3 linear");
    BOOST_TEST(texel_of(ktx2_of(23, deflated("\1\2\3"), 1, 3)) == "1,2,3 linear");
    BOOST_TEST(refuses(ktx2_of(37, zstd, 1, 2), "does not decompress to its size"));
    BOOST_TEST(refuses(ktx2_of(37, deflated("\1\2\3"), 1, 3), "does not decompress to its size"));
    BOOST_TEST(refuses(ktx2_of(37, zstd, 1, 2, 40000), "too short for 40000x40000"));
}

BOOST_AUTO_TEST_CASE(what_is_refused_is_named) {
    const std::string block(16, '\0');
    BOOST_TEST(refuses(dds_of({paletted, 0, 8}, block), "palette"));
    BOOST_TEST(refuses(dds_of({yuv, 0, 24, 0xFF, 0xFF00, 0xFF0000}, block), "YUV"));
    BOOST_TEST(refuses(dds_of({masked_rgb, 0, 16, 0xF0F}, block), "gaps"));
    BOOST_TEST(refuses(dds_of({0, 0, 32}, block), "no flag or mask"));
    BOOST_TEST(refuses(dds_of({four_cc, code_of("UYVY")}, block), "YUV"));
    BOOST_TEST(refuses(dds_of({four_cc, code_of("PTC4")}, block), "'PTC4'"));
    BOOST_TEST(refuses(dds_of({four_cc, code_of("DXT5"), code_of("xGBR")}, block), "xGBR"));
    BOOST_TEST(refuses(dx10_of(111, block), "palette"));
    BOOST_TEST(refuses(ktx2_of(1000054000, block), "PVRTC"));
    BOOST_TEST(refuses(ktx2_of(0, block, 2, 1), "Basis"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
