// The command, the examples and the libraries' exports, from outside.
#include "io/output_files.h"
#include "io/shared/sha256.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;

constexpr TexelFormat half_premultiplied{TEXQ_TYPE_HALF, 4, TEXQ_COLOR_LINEAR,
                                         TEXQ_ALPHA_PREMULTIPLIED};

struct Command : Workspace {
    Command() {
        save("ramp.png", make_image(2, 1, srgb_grey, {{0}, {255}}));
        save("edge.png", make_image(2, 1, srgb_straight, {{255, 255, 0, 255}, {}}));
    }

    [[nodiscard]] Pixels warp(const std::string &input, const std::string &flags) const {
        succeed("texq warp " + input + " out.png " + flags);
        return open("out.png");
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(command, Command)

BOOST_AUTO_TEST_CASE(help_has_examples) {
    for (const std::string name : {"sample", "mip", "resize", "warp", "remap", "stmap", "render",
                                   "normals", "demo", "info", "backends", "verify"}) {
        BOOST_TEST(holds(succeed("texq --help"), name));
        BOOST_TEST(holds(succeed("texq " + name + " --help"), "Examples:\n  texq " + name));
    }
    BOOST_TEST(succeed("texq backends").starts_with(texq_backend_name(0)));
}

BOOST_AUTO_TEST_CASE(bad_usage_exits_with_2) {
    BOOST_TEST(fails("texq", 2, "subcommand"));
    BOOST_TEST(fails("texq blur", 2, "blur"));
    BOOST_TEST(fails("texq sample ramp.png", 2, "--at"));
    BOOST_TEST(fails("texq sample ramp.png --at 1", 2, "U,V"));
    BOOST_TEST(fails("texq sample ramp.png --at 0.5,0 --q16", 2, "0.5"));
    BOOST_TEST(fails("texq sample ramp.png --at 0,0 --address spiral", 2, "spiral"));
    BOOST_TEST(fails("texq sample ramp.png --at 0,0 --border 1,2", 2, "1 channels"));
    BOOST_TEST(fails("texq sample ramp.png --at 0,0 --border 300", 2, "300"));
    BOOST_TEST(fails("texq mip ramp.png out.png", 2, "%d"));
    BOOST_TEST(fails("texq mip ramp.png out.gif", 2, "out.gif"));
    BOOST_TEST(fails("texq mip ramp.png out.exr --type u8", 2, "u8"));
    BOOST_TEST(fails("texq warp ramp.png out.png --filter nearest", 2, "--matrix"));
    BOOST_TEST(fails("texq warp ramp.png out.png --scale 2 --matrix 1,0,0,0,1,0", 2, "excludes"));
    BOOST_TEST(fails("texq warp ramp.png out.png --scale 0", 2, "above 0"));
    BOOST_TEST(fails("texq warp ramp.png out.png --rotate 1 --size 0x4", 2, "0x4"));
    BOOST_TEST(fails("texq warp ramp.png out.png --rotate 1 --region 1,0,2,1", 2, "2x1"));
    BOOST_TEST(fails("texq warp ramp.png out.png --rotate 1 --max-anisotropy 17", 2, "17"));
    BOOST_TEST(fails("texq warp ramp.png out.png --corners 0,0,1,1", 2, "eight"));
    BOOST_TEST(fails("texq stmap map.png --size 4x4", 2, ".exr"));
}

BOOST_AUTO_TEST_CASE(a_failed_job_exits_with_1_and_loses_nothing) {
    save_bytes("out.png", "precious");
    BOOST_TEST(fails("texq info missing.png", 1, "missing.png: No such file"));
    BOOST_TEST(fails("texq info .", 1, "directory"));
    BOOST_TEST(fails("texq mip ramp.png nowhere/out.exr", 1, "nowhere/out.exr"));
    BOOST_TEST(
        fails("texq warp ramp.png out.png --filter nearest --matrix 1,1,0,1,1,0", 1, "singular"));
    BOOST_TEST(fails("texq warp ramp.png out.png --filter nearest --rotate 0 --size 99999x99999", 1,
                     "limit"));
    BOOST_TEST(fails("ulimit -f 1; texq warp ramp.png out.png --filter bilinear --scale 2000", 1,
                     "File too large"));
    BOOST_TEST(fails("mkdir level1.png; texq mip ramp.png level%d.png", 1, "level1.png"));
    BOOST_TEST(bytes_of("out.png") == "precious");
    BOOST_TEST(succeed("LC_ALL=C ls -A") ==
               ".err\n.out\nedge.png\nlevel1.png\nout.png\nramp.png\n");
}

BOOST_AUTO_TEST_CASE(sample_prints_a_line_for_each_coordinate) {
    BOOST_TEST(succeed("texq sample ramp.png --at 0.5,0.5 --at -1,0 --at 0,0,1") ==
               "188\n0\n188\n");
    BOOST_TEST(succeed("texq sample ramp.png --at 0.5,0.5 --color linear --alpha data") == "128\n");
    BOOST_TEST(succeed("texq sample ramp.png --at 32768,0 --q16 --type float") == "0.5\n");
    BOOST_TEST(succeed("texq sample ramp.png --at -0.25,9 --address REPEAT,clamp") == "255\n");
    BOOST_TEST(succeed("texq sample edge.png --at 0.5,0.5") == "255,255,0,128\n");
    BOOST_TEST(succeed("texq sample edge.png --at 0.5,0.5 --alpha data") == "188,188,0,128\n");
    BOOST_TEST(succeed("texq sample edge.png --at 5,5 --address border --border 1,2,3,4") ==
               "1,2,3,4\n");
    save_bytes("points.csv", "u,v\n0.25,0\n0.75,0\n");
    BOOST_TEST(succeed("texq sample ramp.png --coords points.csv --threads 2") == "0\n255\n");
}

BOOST_AUTO_TEST_CASE(one_line_says_what_was_converted) {
    BOOST_TEST(holds(run("texq mip edge.png out.exr").err, "converted to half"));
    BOOST_TEST(run("texq mip edge.png out.exr --quiet").err.empty());
}

BOOST_AUTO_TEST_CASE(mip_writes_a_tiled_exr_or_a_file_for_each_level) {
    const Pixels source = Random(14).image(150, 70, half_premultiplied, false);
    save("in.exr", source);
    succeed("texq mip in.exr OUT.EXR");
    BOOST_TEST(holds(succeed("exrheader OUT.EXR"), "mip-map"));
    const Chain chain = reference::mip_chain(open("in.exr"));
    const std::string info = succeed("texq info OUT.EXR");
    BOOST_TEST(holds(info, "levels: 8\n"));
    for (const Pixels &level : chain) {
        BOOST_TEST(holds(info, Sha256().add(level).hex()));
    }
    BOOST_TEST(
        holds(succeed("texq info OUT.EXR --json"), R"("sha256": ")" + Sha256().add(source).hex()));

    succeed("texq mip ramp.png '100%s_%02d.png'");
    BOOST_TEST(first_channel(open("100%s_00.png")) == Values({0, 255}));
    BOOST_TEST(first_channel(open("100%s_01.png")) == Values({188}));
}

BOOST_AUTO_TEST_CASE(sample_uses_the_levels_that_a_file_stores) {
    Chain chain;
    chain.push_back(make_image(2, 2, {TEXQ_TYPE_HALF, 1}, {{0}}));
    chain.push_back(make_image(1, 1, {TEXQ_TYPE_HALF, 1}, {{0x4000}}));
    OutputFiles files;
    files.write(folder / "levels.exr", plain_image(chain), {.texture = true});
    files.commit();
    BOOST_TEST(succeed("texq sample levels.exr --at 0,0,0.75") == "1.5\n");
}

BOOST_AUTO_TEST_CASE(warp_geometry) {
    save("six.png", make_image(3, 2, srgb_grey, {{1}, {2}, {3}, {4}, {5}, {6}}));
    const auto moved = [&](const std::string &flags) {
        return first_channel(warp("six.png", "--filter bilinear " + flags));
    };
    BOOST_TEST(moved("--rotate 90 --size 2x3") == Values({3, 6, 2, 5, 1, 4}));
    BOOST_TEST(moved("--matrix 1,0,1,0,1,0") == Values({0, 1, 2, 0, 4, 5}));
    BOOST_TEST(moved("--matrix 1,0,1,0,1,0 --inverse --border 9") == Values({2, 3, 9, 5, 6, 9}));
    BOOST_TEST(moved("--scale 0.5").size() == 2U);
    BOOST_TEST(first_channel(warp("ramp.png", "--scale 2 --filter bilinear --color linear")) ==
               Values({0, 64, 191, 255, 0, 64, 191, 255}));
    save("white.png", make_image(5, 3, srgb_grey, {{255}}));
    BOOST_TEST(same_texels(warp("white.png", "--scale 1.7 --filter bilinear"),
                           make_image(9, 5, srgb_grey, {{255}})));
}

BOOST_AUTO_TEST_CASE(perspective_by_corners_or_matrix_and_in_regions) {
    save("in.png", Random(15).image(64, 64, srgb_straight, false));
    const Pixels pinned = warp("in.png", "--corners 0,0,64,0,32,32,0,32");
    BOOST_TEST(same_texels(warp("in.png", "--matrix -1,0,0,0,-1,0,0,-0.015625,-1"), pinned));
    BOOST_TEST(
        same_texels(warp("in.png", "--corners 0,0,64,0,32,32,0,32 --filter anisotropic"), pinned));
    BOOST_TEST(reference::load(warp("in.png", "--corners 0,0,64,0,32,32,0,32 --region 9,20,5,4"), 1,
                               2) == reference::load(pinned, 10, 22));
    BOOST_TEST(fails("texq warp in.png out.png --corners 0,0,1,1,2,2,0,9", 1, "one line"));
    BOOST_TEST(fails("texq warp in.png out.png --matrix 1,0,0,0,1,0,inf,0,1", 1, "finite"));
}

BOOST_AUTO_TEST_CASE(the_other_side_of_the_horizon_is_drawn_if_only_it_shows_the_source) {
    save("road.png", make_image(100, 100, srgb_grey, {{200}}));
    const std::string road = "--matrix=.12,.48,-36,0,1.2,-84,0,.016,-1 ";
    const auto at = [&](const std::string &flags, int y) {
        return reference::load(warp("road.png", flags), 30, y)[0];
    };
    for (const std::string &matrix :
         {road, std::string("--matrix=-.12,-.48,36,0,-1.2,84,0,-.016,1 "),
          std::string("--inverse --matrix=.144,-.096,2.88,0,-.12,10.08,0,-.00192,.144 ")}) {
        BOOST_TEST(at(matrix + "--size 60x60", 30) == 200U);
        BOOST_TEST(holds(bytes_of(".err"), "other side of the horizon"));
        BOOST_TEST(at(matrix + "--size 60x60 --horizon CENTER", 30) == 0U);
    }
    BOOST_TEST(at(road + "--size 60x60 --address wrap", 30) == 200U);
    // The sky shows below row 84, so the whole frame and each region of it keep that side.
    BOOST_TEST(at(road + "--size 60x150", 30) == 0U);
    BOOST_TEST(at(road + "--size 60x150 --region 0,0,60,60", 30) == 0U);
    BOOST_TEST(at(road + "--size 60x150 --horizon positive", 30) == 200U);
    BOOST_TEST(at(road + "--size 60x150 --horizon positive", 140) == 0U);
    BOOST_TEST(at(road + "--size 60x150 --horizon both", 140) == 200U);
}

BOOST_AUTO_TEST_CASE(nan_in_a_map_is_named_or_put_in_the_border) {
    const std::uint32_t nan = float_bits(NAN);
    const std::uint32_t far_right = float_bits(0.75);
    save("map.exr", make_image(3, 1, {TEXQ_TYPE_FLOAT, 3},
                               {{far_right, far_right, nan}, {far_right, nan}, {nan, nan}}));
    const std::string job = "texq remap ramp.png map.exr out.png -q --filter nearest --border 7";
    BOOST_TEST(holds(run(job).err, "map.exr: it has NaN in 2 pixels, the first at x=1, y=0"));
    BOOST_TEST(first_channel(open("out.png")) == Values({255, 255, 0}));
    BOOST_TEST(run(job + " --nan-outside").err == "");
    BOOST_TEST(first_channel(open("out.png")) == Values({255, 7, 7}));
}

BOOST_AUTO_TEST_CASE(remap_reads_raw_maps_with_v_up) {
    save("four.png", make_image(2, 2, srgb_grey, {{1}, {2}, {3}, {4}}));
    const auto through = [&](const std::string &map) {
        succeed("texq remap four.png " + map + " out.png");
        return first_channel(open("out.png"));
    };
    succeed("texq stmap up.exr --size 2x2 && texq stmap down.exr --size 2x2 --v-down");
    BOOST_TEST(succeed("texq sample up.exr --at 0,0") == "0.25,0.75,0\n");
    BOOST_TEST(through("up.exr") == Values({1, 2, 3, 4}));
    BOOST_TEST(through("down.exr") == Values({3, 4, 1, 2}));
    BOOST_TEST(through("down.exr --v-down") == Values({1, 2, 3, 4}));
    save("map.png", make_image(1, 1, {TEXQ_TYPE_U16, 3, TEXQ_COLOR_SRGB}, {{49151, 16384}}));
    BOOST_TEST(through("map.png") == Values({4}));
    BOOST_TEST(fails("texq remap four.png four.png out.png", 1, "red and green"));

    save("wide.png", make_image(4096, 1, srgb_grey, {{}}));
    save("half.exr", make_image(1, 1, {TEXQ_TYPE_HALF, 3}, {{}}));
    BOOST_TEST(holds(run("texq remap wide.png half.exr out.png").err, "step by up to 2 texels"));
    BOOST_TEST(run("texq remap wide.png up.exr out.png --quiet").err.empty());
}

BOOST_AUTO_TEST_CASE(sample_takes_derivatives_and_answers_queries) {
    BOOST_TEST(succeed("texq sample ramp.png --at 0,0,1,0,0,0 --at 0,0 --at 0,0,1") ==
               "188\n0\n188\n");
    BOOST_TEST(
        succeed("texq sample ramp.png --at 0,0,8,0,0,0 --texels --query lod --lod-bias -0.5") ==
        "2.5\n");
    BOOST_TEST(succeed("texq sample ramp.png --at 1,0 --at 2,0 --query index --corner-aligned "
                       "--address border") == "1,0\n-1,0\n");
    BOOST_TEST(succeed("texq sample ramp.png --at 0,0 --min-lod 1") == "188\n");
}

BOOST_AUTO_TEST_CASE(conversion_between_png_and_exr) {
    save("soft.png", make_image(1, 1, srgb_straight, {{255, 188, 0, 51}}),
         {{{.7, .3, .2, .7, .1, .05, .3, .3}}, {}, {}});
    const std::string copy = " --rotate 0 --filter nearest";
    succeed("texq warp soft.png soft.exr" + copy);
    BOOST_TEST(succeed("texq sample soft.exr --at 0,0") == "0.19995117,0.10058594,0,0.19995117\n");
    BOOST_TEST(holds(succeed("exrheader soft.exr"), "(0.7 0.3)"));
    BOOST_TEST(warp("soft.exr", copy).format.type == TEXQ_TYPE_U16);
    BOOST_TEST(same_texels(warp("soft.exr", copy + " --type u8"), open("soft.png")));
    BOOST_TEST(read_image(folder / "out.png").parts.front().tags.chromaticities.has_value());

    succeed("texq warp soft.png raw.exr --color linear --alpha data --type float" + copy);
    BOOST_TEST(succeed("texq sample raw.exr --at 0,0") == "1,0.7372549,0,0.2\n");
    BOOST_TEST(reference::load(warp("raw.exr", copy + " --color linear --alpha data --type u8"), 0,
                               0) == Texel({255, 188, 0, 51}));

    succeed("texq warp ramp.png far.exr --filter nearest --matrix 1,0,9,0,1,0 --border 255");
    BOOST_TEST(succeed("texq sample far.exr --at 0,0") == "1\n");
}

BOOST_AUTO_TEST_CASE(both_examples_draw_the_same_floor) {
    const std::string linked = succeed("floor-linked");
    BOOST_TEST(linked.starts_with("P6\n640 240\n255\n"));
    BOOST_TEST(holds(linked, "\xF0\xE6\xD2"));
    BOOST_TEST((linked == succeed(R"(floor-plugin "$TEXQ_BIN/../lib/texq-plugin.so")")));
}

BOOST_AUTO_TEST_CASE(the_ray_tracer_draws_sky_and_both_tiles) {
    const std::string picture = succeed("ray-tracer");
    BOOST_TEST(picture.starts_with("P6\n640 240\n255\n\x96\xC8\xF5"));
    BOOST_TEST((holds(picture, "\xF0\xE6\xD2") && holds(picture, "\x96\x28\x1E")));
}

BOOST_AUTO_TEST_CASE(libraries_export_and_need_only_what_they_should) {
    const std::string exports = R"(nm -D --defined-only --format=just-symbols "$TEXQ_BIN"/../lib/)";
    BOOST_TEST(succeed(exports + "texq-plugin.so") == "texq_plugin_entry\n");
    BOOST_TEST(run(exports + "frei0r-1/texq_stmap.so | grep -v ^f0r_").out.empty());
    setenv("HEADER", TEXQ_SOURCE "/runtime/include/texq/texq.h", 1);
    const auto in_header = [&](const std::string &pattern) {
        return succeed(
            R"(cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only "$HEADER" && cc -E -P "$HEADER" | grep -oP ')" +
            pattern + "' | LC_ALL=C sort");
    };
    const std::string functions = in_header(R"(\btexq_(?!plugin_entry)\K\w+(?=\())");
    BOOST_TEST(succeed(exports + "libtexq.so | sed s/^texq_// | LC_ALL=C sort") == functions);
    BOOST_TEST(
        in_header(
            R"(^    (texq_status|const char|void|int32_t|uint64_t|size_t) \*?\(\*(?!allocate|release|log|run_tasks)\K\w+)") ==
        functions);
    const std::string needed = succeed(R"(readelf -d "$TEXQ_BIN/../lib/libtexq.so" | grep NEEDED)");
    for (const char *heavy : {"Halide", "LLVM", "EXR", "OpenCL", "cuda"}) {
        BOOST_TEST(!holds(needed, heavy));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
