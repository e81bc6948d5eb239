// What the headers of TGA and Radiance files say.
#include "tests/io/made_files.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

// Two texels in a row.
std::string tga(char kind, char bits, char descriptor, const std::string &rest,
                const std::string &palette = std::string(5, '\0')) {
    return std::string{0, char(palette.back() != 0), kind} + palette +
           stored_as<std::uint16_t>({0, 0, 2, 1}) + bits + descriptor + rest;
}

std::string with_footer(const std::string &file, char alpha, std::uint16_t gamma_in_tenths = 0) {
    return file + stored_as<std::uint16_t>({495}) + std::string(476, '\0') +
           stored_as<std::uint16_t>({gamma_in_tenths, 10}) + std::string(12, '\0') + alpha +
           stored_as<std::uint32_t>({std::uint32_t(file.size()), 0}) + "TRUEVISION-XFILE.\0"s;
}

struct TgaAndHdr : Workspace {
    [[nodiscard]] std::string row_of(const std::string &file) const {
        save_bytes("in.tga", file);
        return first_row("in.tga", 2);
    }

    // The texels are 1, 2, 3 and so on, as they are stored.
    void save_hdr(const std::string &lines, const std::string &size, int count) const {
        std::string file = "#?RADIANCE\n" + lines + "\n" + size + "\n";
        for (int texel = 1; texel <= count; ++texel) {
            file += std::string(3, char(16 * texel)) + char(132);
        }
        save_bytes("in.hdr", file);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(tga_and_hdr, TgaAndHdr)

BOOST_AUTO_TEST_CASE(a_tgas_descriptor_and_palette) {
    BOOST_TEST(row_of(tga(3, 8, 0x10, "\12\310")) == "200 10 ");
    BOOST_TEST(row_of(tga(2, 32, 8, "\1\2\3\0\4\5\6\0"s)) == "3,2,1,0 6,5,4,0 ");
    BOOST_TEST(row_of(tga(2, 32, 0, "\1\2\3\0\4\5\6\0"s)) == "3,2,1 6,5,4 ");
    BOOST_TEST(row_of(tga(2, 32, 0, "\1\2\3\7\4\5\6\0"s)) == "3,2,1,7 6,5,4,0 ");
    const std::string words = stored_as<std::uint16_t>({0xFC00, 0x001F});
    BOOST_TEST(row_of(tga(2, 16, 1, words)) == "255,0,0,255 0,0,255,0 ");
    BOOST_TEST(row_of(tga(10, 16, 1, '\1' + words)) == "255,0,0,255 0,0,255,0 ");
    BOOST_TEST(row_of(tga(2, 16, 0, words)) == "255,0,0 0,0,255 ");
    const std::string from_entry_5 = stored_as<std::uint16_t>({5, 2}) + char(24);
    BOOST_TEST(row_of(tga(1, 8, 0, "\1\2\3\4\5\6\6\5", from_entry_5)) == "6,5,4 3,2,1 ");
    BOOST_TEST(row_of(tga(3, 8, 0, "\1\2\3\4\5\6\7\10", from_entry_5)) == "7 8 ");
    save_bytes("in.tga", tga(3, 8, 0x40, "ab"));
    BOOST_TEST(fails("texq info in.tga", 1, "interleaved"));
    save_bytes("in.tga", tga(11, 8, 0, "ab").replace(12, 4, "@@@@"));
    BOOST_TEST(fails("texq info in.tga --max-memory 1MB", 1, "too short for 16448x16448"));
}

BOOST_AUTO_TEST_CASE(a_tgas_footer) {
    const std::string file = tga(2, 32, 8, "\0\x40\x80\x80\1\1\1\xFF"s);
    BOOST_TEST(row_of(with_footer(file, 0)) == "128,64,0 1,1,1 ");
    BOOST_TEST(row_of(with_footer(file, 1)) == "128,64,0 1,1,1 ");
    BOOST_TEST(row_of(with_footer(file, 2)) == "128,64,0,128 1,1,1,255 ");
    BOOST_TEST(open("in.tga").format.alpha == TEXQ_ALPHA_DATA);
    BOOST_TEST(row_of(with_footer(file, 4)) == "255,128,0,128 1,1,1,255 ");
    BOOST_TEST(row_of(with_footer(file, 3, 10)) == "128,64,0,128 1,1,1,255 ");
    BOOST_TEST((open("in.tga").format ==
                TexelFormat{TEXQ_TYPE_U8, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_STRAIGHT}));
    BOOST_TEST(run("texq info in.tga").err == "");
}

BOOST_AUTO_TEST_CASE(radiance_exposures_are_undone) {
    save_hdr("EXPOSURE=2\n\tEXPOSURE=9\nFORMAT=32-bit_rle_rgbe\nEXPOSURE= 2.0e+00\nCOLORCORR=1 0.5 "
             "0.25\n",
             "-Y 1 +X 1", 1);
    BOOST_TEST(first_row("in.hdr") == "0.25,0.5,1 ");
    save_hdr("EXPOSURE=0\r\n\r", "-Y 1 +X 1\r", 1);
    BOOST_TEST(first_row("in.hdr") == "1,1,1 ");
    save_hdr("FORMAT=32-bit_rle_xyze\n", "-Y 1 +X 1", 1);
    BOOST_TEST(fails("texq info in.hdr", 1, "XYZ"));
    save_hdr("", "-Y 40000 +X 30000", 1);
    BOOST_TEST(fails("texq info in.hdr --max-memory 1MB", 1, "too short for 30000x40000"));
}

BOOST_AUTO_TEST_CASE(radiance_has_eight_orientations) {
    for (const auto &[size, expected] :
         std::map<std::string, std::string>{{"-Y 2 +X 3", "123456"},
                                            {"-Y 2 -X 3", "321654"},
                                            {"+Y 2 +X 3", "456123"},
                                            {"+Y 2 -X 3", "654321"},
                                            {"+X 3 -Y 2", "135246"},
                                            {"+X 3 +Y 2", "246135"},
                                            {"-X 3 -Y 2", "531642"},
                                            {"-X 3 +Y 2", "642531"}}) {
        save_hdr("", size, 6);
        const Pixels pixels = open("in.hdr");
        std::string found;
        for (int texel = 0; texel < 6; ++texel) {
            found += std::to_string(int(first_value(pixels, texel)));
        }
        BOOST_TEST((pixels.width == 3 && found == expected), size << " gives " << found);
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
