// 3D textures in files, `resample` and `lut`.
#include "tests/support/manual.h"
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace texq::test {
namespace {

constexpr TexelFormat grey8{TEXQ_TYPE_U8, 1};

// Five slices of 4x2, which are 0, 50, 100, 150 and 200 throughout.
struct Slices : Workspace {
    Slices() {
        for (std::uint32_t slice = 0; slice < 5; ++slice) {
            save("slice" + std::to_string(8 + slice) + ".png",
                 make_image(4, 2, grey8, {{50 * slice}}));
        }
        succeed("texq mip --volume slice*.png ramp.ktx2 --color linear");
        // It swaps red and blue, and halves green.
        save_bytes(
            "look.cube",
            "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 0.5 0\n0 0.5 1\n1 0 0\n1 0 1\n1 0.5 0\n1 0.5 1\n");
    }

    [[nodiscard]] nlohmann::json info(const std::string &name) const {
        return nlohmann::json::parse(succeed("texq info --json " + name));
    }

    [[nodiscard]] double value(const std::string &arguments) const {
        return std::stod(succeed("texq sample " + arguments));
    }

    // The first texel of each slice.
    [[nodiscard]] std::string in_depth(const std::string &name) const {
        std::string command = "texq sample " + name + " --texels --filter nearest";
        for (int slice = 0; slice < info(name)["depth"]; ++slice) {
            command += " --at3 0.5,0.5," + std::to_string(slice + 0.5);
        }
        return succeed(command + " | xargs");
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(volumes, Slices)

BOOST_AUTO_TEST_CASE(the_manuals_commands_run) {
    succeed("texq demo floor photo.png");
    int commands = 0;
    for (const ManualSection &section : manual_sections("volumes.md")) {
        for (const CodeBlock &block : section.blocks) {
            std::istringstream lines(block.text);
            for (std::string line; block.language == "sh" && std::getline(lines, line);) {
                succeed(line.substr(0, line.find('#')));
                ++commands;
            }
        }
    }
    BOOST_TEST(commands >= 6);
}

BOOST_AUTO_TEST_CASE(slices_are_ordered_by_number_unless_their_order_was_chosen) {
    BOOST_TEST(in_depth("ramp.ktx2") == "0 50 100 150 200\n");
    succeed("texq mip --volume slice12.png slice8.png slice10.png own.dds");
    BOOST_TEST(in_depth("own.dds") == "200 0 100\n");
    save("slice13.png", make_image(4, 3, grey8, {{0}}));
    BOOST_TEST(fails("texq mip -q --volume slice*.png out.ktx2", 1, "slice13.png"));
    BOOST_TEST(fails("texq mip -q --volume slice?.png out.png", 2, ".ktx2 or .dds"));
}

BOOST_AUTO_TEST_CASE(a_slices_number_may_be_a_position) {
    const auto stacked = [&](const std::string &names) {
        succeed("rm -f z*; n=8; for z in " + names +
                "; do cp slice$n.png z$z.png; n=$((n + 1)); done");
        const std::string said = run("texq mip -q --volume z*.png out.dds").err;
        return in_depth("out.dds") + said;
    };
    for (const char *const names : {"0.25 0.5 0.75 0.8", "-10 -5 0 5", "-1 -2 -10 -11",
                                    "1.5mm 2mm 10mm 10.25mm", "5 10 15 100", "_a _b _c _d"}) {
        BOOST_TEST(stacked(names) == "0 50 100 150\n", names);
    }
    BOOST_TEST(holds(stacked("1_a 2_b 10_c"), "warning: kept the slices in alphabetical order"));
}

BOOST_AUTO_TEST_CASE(each_container_has_its_own_header_and_order_of_levels) {
    succeed("texq mip ramp.ktx2 ramp.dds");
    const std::string ktx2 = bytes_of("ramp.ktx2");
    const std::string dds = bytes_of("ramp.dds");
    BOOST_TEST(ktx2.substr(20, 24) ==
               std::string("\4\0\0\0\2\0\0\0\5\0\0\0\0\0\0\0\1\0\0\0\3\0\0\0", 24));
    BOOST_TEST(ktx2.substr(ktx2.size() - 9) == "\x96" + std::string(8, '\xC8'));
    BOOST_TEST(dds.substr(24, 8) == std::string("\5\0\0\0\3\0\0\0", 8));
    BOOST_TEST(dds.substr(112, 4) == std::string("\0\0\x20\0", 4));
    BOOST_TEST(dds[132] == 4);
    // Each slice of the second level covers two and a half of the first.
    BOOST_TEST(dds.substr(148 + 39) == "\xC8\x28\x28\xA0\xA0\x64");

    const nlohmann::json described = info("ramp.dds");
    BOOST_TEST((described["height"] == 2 && described["depth"] == 5 && described["layers"] == 1));
    BOOST_TEST((described["levels"][1]["height"] == 1 && described["levels"][1]["depth"] == 2));
    BOOST_TEST(described["levels"] == info("ramp.ktx2")["levels"]);
    BOOST_TEST(holds(succeed("texq info ramp.dds"), "size: 4x2x5\n"));
    BOOST_TEST(info("slice8.png")["depth"] == 1);
}

BOOST_AUTO_TEST_CASE(an_old_dds_may_have_only_its_depth_flag) {
    succeed("texq mip ramp.ktx2 ramp.dds");
    std::string old = bytes_of("ramp.dds").erase(128, 20);
    // Eight bits of luminance, and no more abilities.
    old.replace(80, 16, std::string("\0\0\2\0\0\0\0\0\x08\0\0\0\xFF\0\0\0", 16));
    save_bytes("old.dds", old.replace(112, 4, 4, '\0'));
    BOOST_TEST(info("old.dds")["levels"] == info("ramp.dds")["levels"]);
}

BOOST_AUTO_TEST_CASE(blocks_and_zstd_keep_the_slices_apart) {
    for (const std::string output : {"a.ktx2 --zstd", "b.ktx2 --compress bc4",
                                     "c.dds --compress bc4", "d.ktx2 --compress bc4 --zstd"}) {
        succeed("texq mip ramp.ktx2 " + output);
        BOOST_TEST(info(output.substr(0, output.find(' ')))["levels"] ==
                   info("ramp.ktx2")["levels"]);
    }
    succeed("texq mip ramp.ktx2 level%d.png");
    BOOST_TEST((open("level0.png").height == 10 && open("level1.png").height == 2));
    BOOST_TEST(first_value(open("level2.png"), 0) == 100);
}

BOOST_AUTO_TEST_CASE(a_sample_has_three_coordinates_and_three_modes) {
    BOOST_TEST(value("ramp.ktx2 --at3 0.5,0.5,0.4") == 75);
    BOOST_TEST(value("ramp.ktx2 --at3 0.5,0.5,0.25,1") == 40);
    BOOST_TEST(value("ramp.ktx2 --at3 0.5,0.5,0.25,1.5") == 70);
    BOOST_TEST(value("ramp.ktx2 --at3 0.5,0.5,1") == 200);
    BOOST_TEST(value("ramp.ktx2 --at3 0.5,0.5,1 --address wrap") == 100);
    BOOST_TEST(value("ramp.ktx2 --at3 0,0,1 --address clamp,clamp,border --border 20") == 110);
    BOOST_TEST(value("ramp.ktx2 --at3 0,0,32768 --q16") == 100);
    BOOST_TEST(value("slice9.png --at3 0.5,0.5,0.5") == 50);
    for (const char *table :
         {"0.5,0.5,0.4\n0.5,0.5,0.25,1\n", "W;U;V;LOD\r\n0,4;0,5;0,5;0\r\n0,25;0;0;1\r\n"}) {
        save_bytes("table.csv", table);
        BOOST_TEST(succeed("texq sample ramp.ktx2 --coords table.csv") == "75\n40\n");
    }
}

BOOST_AUTO_TEST_CASE(what_a_3d_texture_cannot_do_is_named) {
    BOOST_TEST(fails("texq sample ramp.ktx2 --at 0,0", 1, "--at3"));
    BOOST_TEST(
        fails("texq sample ramp.ktx2 --at3 0,0,0 --address wrap,wrap", 2, "one mode or three"));
    BOOST_TEST(fails("texq sample slice8.png --at 0,0 --address wrap,wrap,wrap", 2, "3D texture"));
    BOOST_TEST(fails("texq sample ramp.ktx2 --at3 0,0,0 --filter bicubic", 1, "3D texture"));
    BOOST_TEST(fails("texq mip ramp.ktx2 out.ktx2 --kernel kaiser", 1, "box"));
    BOOST_TEST(fails("texq mip ramp.ktx2 out.ktx2 --max-size 2", 2, "texq resample"));
    succeed("texq mip ramp.ktx2 out.ktx2 --max-size 5");
    BOOST_TEST(fails("texq mip ramp.ktx2 out.ktx2 --cube", 1, "3D texture"));
    BOOST_TEST(fails("texq mip ramp.ktx2 out.exr", 1, "3D texture"));
    BOOST_TEST(fails("texq resize ramp.ktx2 out.png --scale 2", 1, "3D texture"));
    BOOST_TEST(fails("texq resample ramp.ktx2 out.ktx2", 2, "--size or --matrix"));
    BOOST_TEST(fails("texq resample ramp.ktx2 out.ktx2 --size 4x4", 2, "WIDTHxHEIGHTxDEPTH"));
    BOOST_TEST(fails("texq resample ramp.ktx2 out.ktx2 --size 4x1024x1024", 1, "262144"));
}

BOOST_AUTO_TEST_CASE(a_volume_is_stretched_or_moved) {
    const auto resampled = [&](const std::string &flags) {
        succeed("texq resample ramp.ktx2 out.ktx2 " + flags);
        return in_depth("out.ktx2");
    };
    BOOST_TEST(resampled("--size 1x1x10") == "0 13 38 63 88 113 138 163 188 200\n");
    BOOST_TEST(resampled("--size 1x1x10 --interpolation nearest") ==
               "0 0 50 50 100 100 150 150 200 200\n");
    BOOST_TEST(resampled("--size 4x2x2 --no-antialias") == "38 163\n");
    BOOST_TEST(resampled("--matrix 1,0,0,0,0,1,0,0,0,0,1,1.5 --border 20") ==
               "75 125 175 110 20\n");
    BOOST_TEST(resampled("--matrix 1,0,0,0,0,1,0,0,0,0,1,2 --boundary mirror") ==
               "100 150 200 150 100\n");
    BOOST_TEST(resampled("--matrix 1,0,0,0,0,1,0,0,0,0,1,0.75 --labels --border 7") ==
               "50 100 150 200 7\n");
    // The output's x runs through the input's slices.
    resampled("--matrix 0,0,1,0,0,1,0,0,1,0,0,0 --size 5x2x4");
    BOOST_TEST(value("out.ktx2 --at3 0.7,0.5,0.5") == 150);
}

BOOST_AUTO_TEST_CASE(a_volume_is_blended_as_light_that_alpha_weights) {
    save("a1.png", make_image(2, 2, srgb_straight, {{255, 0, 0, 255}}));
    save("a2.png", make_image(2, 2, srgb_straight, {{0, 0, 0, 255}}));
    save("b2.png", make_image(2, 2, srgb_straight, {{0, 255, 0, 0}}));
    for (const auto &[second, blend] :
         {std::pair{"a2.png", "188,0,0,255\n"}, {"b2.png", "255,0,0,128\n"}}) {
        succeed(std::string("texq mip --volume a1.png ") + second +
                " two.ktx2 && texq resample two.ktx2 one.ktx2 --size 1x1x1");
        BOOST_TEST(in_depth("one.ktx2") == blend);
    }
}

BOOST_AUTO_TEST_CASE(a_table_grades_the_stored_codes_and_keeps_alpha) {
    save("in.png", make_image(2, 1, srgb_straight, {{10, 100, 200, 77}, {255, 254, 0, 0}}));
    succeed("texq lut in.png look.cube out.png && texq lut slice12.png look.cube grey.png");
    BOOST_TEST(same_texels(open("out.png"),
                           make_image(2, 1, srgb_straight, {{200, 50, 10, 77}, {0, 127, 255, 0}})));
    BOOST_TEST((load(open("grey.png"), 0, 0) == Texel{200, 100, 200}));
    succeed("texq lut in.png look.cube deep.png --type u16");
    BOOST_TEST((load(open("deep.png"), 0, 0) == Texel{200 * 257, 50 * 257, 10 * 257, 77 * 257}));
}

BOOST_AUTO_TEST_CASE(a_change_of_alpha_mode_applies_no_curve_either) {
    save("in.png", make_image(1, 1, srgb_straight, {{128, 52, 200, 128}}));
    succeed(
        "texq lut in.png look.cube once.exr && texq lut once.exr look.cube twice.png --type u8");
    BOOST_TEST((load(open("twice.png"), 0, 0) == Texel{128, 13, 200, 128}));
}

BOOST_AUTO_TEST_CASE(the_two_interpolations_differ_off_the_tables_points) {
    // Only the white corner is lit.
    save_bytes("corner.cube",
               "LUT_3D_SIZE 2\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n1 1 1\n");
    succeed("texq lut slice12.png corner.cube a.png && texq lut slice12.png corner.cube b.png "
            "--interpolation trilinear");
    BOOST_TEST((first_value(open("a.png"), 0) == 200 && first_value(open("b.png"), 0) == 123));
}

BOOST_AUTO_TEST_CASE(a_faulty_table_is_named_with_its_line_and_nothing_is_written) {
    save_bytes("bad.cube", "LUT_1D_SIZE 2\n0 0 0\n1 l 1\n");
    BOOST_TEST(fails("texq lut slice8.png bad.cube out.png", 1, "bad.cube: line 3"));
    BOOST_TEST(fails("texq lut slice8.png slice9.png out.png", 1, "slice9.png"));
    BOOST_TEST(fails("texq lut slice8.png absent.cube out.png", 1, "absent.cube"));
    BOOST_TEST(!std::filesystem::exists(folder / "out.png"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
