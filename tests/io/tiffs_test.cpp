// TIFF's depths, kinds of colour and kinds of alpha.
#include "tests/io/made_files.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

enum TiffTag : std::uint16_t {
    image_width = 256,
    image_length = 257,
    bits_per_sample = 258,
    compression = 259,
    photometric = 262,
    samples_per_pixel = 277,
    colour_map = 320,
    extra_samples = 338,
    sample_format = 339
};

struct Tiffs : Workspace {
    using Given = std::map<std::uint16_t, std::vector<std::uint16_t>>;

    [[nodiscard]] std::string read(const std::string &strip, const Given &given) const {
        save_bytes("in.tif", tiff(strip, given));
        return first_row("in.tif", given.contains(image_width) ? given.at(image_width).front() : 1);
    }

    [[nodiscard]] std::string grey_pair(const std::string &strip, std::uint16_t bits,
                                        std::uint16_t kind = 1) const {
        return read(strip,
                    {{image_width, {2}}, {bits_per_sample, {bits}}, {sample_format, {kind}}});
    }

    [[nodiscard]] bool warns() const { return holds(run("texq info -q in.tif").err, "rounded"); }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(tiffs, Tiffs)

BOOST_AUTO_TEST_CASE(unsigned_samples_of_up_to_16_bits_are_scaled) {
    BOOST_TEST(grey_pair("\x40", 1) == "0 255 ");
    BOOST_TEST(grey_pair("\x3F", 4) == "51 255 ");
    BOOST_TEST(grey_pair("\x83\xF0", 6) == "130 255 ");
    BOOST_TEST(grey_pair("\x80\x3F\xF0", 10) == "32800 65535 ");
    BOOST_TEST(grey_pair("\x12\x3F\xFF", 12) == "4657 65535 ");
    BOOST_TEST(read("\x1F\x80",
                    {{bits_per_sample, {4, 4, 4}}, {samples_per_pixel, {3}}, {photometric, {2}}}) ==
               "17,255,136 ");
    BOOST_TEST(read("\x01\x00"s, {{bits_per_sample, {16}}, {photometric, {0}}}) == "65534 ");
}

BOOST_AUTO_TEST_CASE(other_samples_become_floats_unscaled) {
    BOOST_TEST(grey_pair(stored_as<std::int8_t>({-128, 5}), 8, 2) == "-128 5 ");
    BOOST_TEST(grey_pair("\xFF\xF7\xFF", 12, 2) == "-1 2047 ");
    BOOST_TEST(grey_pair(stored_as<std::int16_t>({-100, 300}), 16, 2) == "-100 300 ");
    BOOST_TEST(grey_pair("\x01\x02\x03\xFF\xFF\xFF", 24) == "197121 16777215 ");
    BOOST_TEST(grey_pair("\x00\x80\x3F\x00\x00\xC1"s, 24, 3) == "1.5 -4 ");
    BOOST_TEST(grey_pair(stored_as<std::int64_t>({-7, 1 << 24}), 64, 2) == "-7 16777216 ");
    BOOST_TEST(grey_pair(stored_as<double>({0.25, NAN}), 64, 3) == "0.25 nan ");
    BOOST_TEST(!warns());
    BOOST_TEST(grey_pair(stored_as<double>({0.1, 2}), 64, 3) == "0.1 2 ");
    BOOST_TEST(warns());
    BOOST_TEST(grey_pair(stored_as<std::uint32_t>({(1 << 24) + 1, 2}), 32) == "16777216 2 ");
    BOOST_TEST(warns());
}

BOOST_AUTO_TEST_CASE(every_layout_of_a_depth_reads_alike) {
    save("in.png", Random(3).image(37, 21, {TEXQ_TYPE_U16, 3, TEXQ_COLOR_SRGB}, false));
    for (const std::string depth : {"uint4", "uint10", "uint12", "int16", "double"}) {
        BOOST_TEST_INFO_SCOPE(depth);
        succeed("oiiotool in.png -d " + depth +
                " --compression none -o plain.tif --tile 16 16 --compression lzw -o tiled.tif "
                "--planarconfig separate -o apart.tif");
        BOOST_TEST(same_texels(open("tiled.tif"), open("plain.tif")));
        BOOST_TEST(same_texels(open("apart.tif"), open("plain.tif")));
    }
}

BOOST_AUTO_TEST_CASE(alpha_is_the_sample_that_is_tagged_so) {
    BOOST_TEST(read("\x01\x02\x03", {{samples_per_pixel, {3}}, {extra_samples, {0, 2}}}) == "1,3 ");
    BOOST_TEST(
        read("\x01\x02", {{samples_per_pixel, {2}}, {extra_samples, {2}}, {photometric, {0}}}) ==
        "254,2 ");
    BOOST_TEST(read("\xC0", {{bits_per_sample, {1, 1}},
                             {samples_per_pixel, {2}},
                             {extra_samples, {2}},
                             {photometric, {3}},
                             {colour_map, {0, 0xFFFF, 0, 0x8080, 0, 0x100}}}) == "255,128,1,255 ");
    BOOST_TEST(read("\xFF\x00\x00\x33\x07"s,
                    {{samples_per_pixel, {5}}, {extra_samples, {2}}, {photometric, {5}}}) ==
               "0,204,204,7 ");
}

BOOST_AUTO_TEST_CASE(associated_alpha_scales_the_codes) {
    BOOST_TEST(read("\x80\x40\x00\x80"s,
                    {{samples_per_pixel, {4}}, {extra_samples, {1}}, {photometric, {2}}}) ==
               "255,128,0,128 ");
    BOOST_TEST(first_row("in.tif --alpha premultiplied") == "128,64,0,128 ");
    BOOST_TEST(first_row("in.tif --color linear") == "128,64,0,128 ");

    save("soft.png", make_image(2, 2, srgb_straight, {{255, 170, 0, 51}}));
    succeed("oiiotool soft.png -o theirs.tif && maketx soft.png -o theirs.tx");
    BOOST_TEST(first_row("theirs.tif") == "255,170,0,51 ");
    BOOST_TEST(succeed("texq sample theirs.tx --at 0,0,1") == "255,170,0,51\n");

    // Half of white's light, which others would take for brighter than white.
    save("light.png", make_image(1, 1, srgb_straight, {{188, 0, 0, 128}}));
    succeed("texq mip light.png ours.tx --alpha premultiplied && oiiotool ours.tx -o seen.png");
    BOOST_TEST(first_row("seen.png") + first_row("ours.tx") == "255,0,0,128 255,0,0,128 ");
    for (const std::string job : {"mip theirs.tif ours.tx", "warp theirs.tx ours.tif --scale 1",
                                  "warp soft.png ours.tif --scale 1"}) {
        const std::string name = holds(job, "ours.tx") ? "ours.tx" : "ours.tif";
        succeed("texq " + job + " && oiiotool " + name + " -o seen.png");
        BOOST_TEST(first_row("seen.png") + first_row(name) == "255,170,0,51 255,170,0,51 ");
    }
}

BOOST_AUTO_TEST_CASE(files_that_other_programs_rewrote) {
    save("soft.png", make_image(2, 2, srgb_straight, {{255, 170, 0, 51}}));
    succeed("texq warp soft.png ours.tif --scale 1 && iconvert ours.tif theirs.tif");
    BOOST_TEST(first_row("theirs.tif") == "255,170,0,51 ");
    python("from PIL import Image\nImage.new('I;16', (4, 4), 300).save('heights.png')");
    succeed("maketx heights.png -o heights.tx");
    BOOST_TEST(open("heights.tx").format.color == TEXQ_COLOR_LINEAR);
}

BOOST_AUTO_TEST_CASE(lab_becomes_srgb) {
    // Middle grey, and then a green that lies outside sRGB.
    BOOST_TEST(read("\x80\0\0\7\xE0\x9C\x64\7"s, {{image_width, {2}},
                                                  {samples_per_pixel, {4}},
                                                  {extra_samples, {2}},
                                                  {photometric, {8}}}) ==
               "119,119,119,7 0,255,0,7 ");
    BOOST_TEST(read("\xFF\xFF\0\0\0\0"s,
                    {{samples_per_pixel, {3}}, {bits_per_sample, {16, 16, 16}}, {photometric, {8}}})
                   .starts_with("6553"));
}

BOOST_AUTO_TEST_CASE(what_is_refused_is_named) {
    for (const auto &[given, name] : std::vector<std::pair<Given, std::string>>{
             {{{sample_format, {6}}, {bits_per_sample, {64}}}, "complex numbers"},
             {{{compression, {34712}}}, "JPEG 2000"},
             {{{photometric, {32803}}}, "raw mosaic"},
             {{{photometric, {0}}, {sample_format, {2}}}, "inverted grey in signed"},
             {{{image_width, {40000}}, {image_length, {40000}}}, "too short for 40000x40000"},
             {{{image_width, {40000}}, {image_length, {40000}}, {compression, {8}}},
              "too short for 40000x40000"}}) {
        save_bytes("in.tif", tiff("12345678", given));
        BOOST_TEST(fails("texq info in.tif --max-memory 1MB", 1, name));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
