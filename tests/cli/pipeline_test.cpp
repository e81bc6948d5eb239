// `mip`'s flags, batches of files, and sequences of frames.
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;

constexpr TexelFormat srgb_colour{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB};

struct Pipeline : Workspace {
    Pipeline() {
        succeed("mkdir -p art/stone art/.cache");
        save("art/ramp.png", make_image(2, 1, srgb_grey, {{0}, {255}}));
        save("art/stone/pavé Rough.PNG", open("art/ramp.png"));
        save("art/stone/tilt_n.png",
             make_image(2, 1, srgb_colour, {{218, 128, 218}, {37, 128, 218}}));
        save_bytes("art/notes.txt", "not an image");
        save_bytes("art/.cache/junk.png", "not an image");
    }

    [[nodiscard]] std::string smallest(const std::string &name) const {
        return succeed("texq sample '" + name + "' --at 0,0,99");
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(pipeline, Pipeline)

BOOST_AUTO_TEST_CASE(kernel_address_and_levels_reach_the_library) {
    save("in.png", Random(41).image(24, 10, srgb_straight, false));
    succeed("texq mip in.png out.ktx2 --kernel Lanczos3 --address wrap,mirror --levels 3");
    auto options = tagged<texq_mip_options>();
    options.kernel = TEXQ_KERNEL_LANCZOS3;
    options.address_u = TEXQ_ADDRESS_WRAP;
    options.address_v = TEXQ_ADDRESS_MIRROR;
    options.levels = 3;
    BOOST_TEST((read_image(folder / "out.ktx2").picture().levels ==
                reference::mip_chain(open("in.png"), options)));
    BOOST_TEST(fails("texq mip in.png out.exr --levels 3", 2, "one level or all"));

    const std::string shrink = " --scale 0.5 --filter trilinear --address wrap,mirror";
    succeed("texq warp in.png built.png --kernel lanczos3" + shrink +
            " && texq warp out.ktx2 stored.png" + shrink);
    BOOST_TEST(same_texels(open("built.png"), open("stored.png")));
}

BOOST_AUTO_TEST_CASE(coverage_and_normals) {
    std::vector<Texel> leaves;
    for (const std::uint32_t alpha : {200, 0, 160, 0, 100, 0, 60, 0}) {
        leaves.push_back({9, 9, 9, alpha});
    }
    save("leaves.png", make_image(8, 1, srgb_straight, leaves));
    succeed("texq mip leaves.png out_%d.png --coverage 0.5 && texq mip out_1.png alpha.png "
            "--levels 1 --channels A");
    BOOST_TEST(std::ranges::count_if(first_channel(open("alpha.png")),
                                     [](auto alpha) { return alpha >= 128; }) == 1);
    BOOST_TEST(fails("texq mip leaves.png out.tx --coverage 128", 2, "at most 1"));
    BOOST_TEST(holds(run("texq mip art/stone/tilt_n.png out.tx --coverage 0.5").err, "no alpha"));

    succeed("texq mip art/stone/tilt_n.png out.tx --normal-map");
    BOOST_TEST(smallest("out.tx") == "128,128,255\n");
    BOOST_TEST(open("out.tx").format.color == TEXQ_COLOR_LINEAR);
    BOOST_TEST(fails("texq mip leaves.png out.tx --color srgb --normal-map", 2, "--color linear"));
    BOOST_TEST(fails("texq mip art/ramp.png out.tx --normal-map", 1, "three channels"));

    succeed("oiiotool --pattern checker:width=1:height=1:color1=0.6,0,0.8:color2=-0.6,0,0.8 2x1 3 "
            "-d float -o signed.exr");
    succeed("texq mip signed.exr out.exr --normal-map");
    BOOST_TEST(smallest("out.exr") == "0,0,1\n");
    succeed("texq mip signed.exr out.dds --normal-map --compress bc5");
    BOOST_TEST(first_row("out.dds", 2) == "204,128,0 51,128,0 ");
}

BOOST_AUTO_TEST_CASE(nan_stops_mip_and_makes_a_warp_warn) {
    save("nan.exr",
         make_image(2, 2, {TEXQ_TYPE_HALF, 1}, {{0x4000}, {0x4000}, {0x7E00}, {0x4000}}));
    BOOST_TEST(fails("texq mip nan.exr out.exr", 1, "x=0, y=1 in channel Y"));
    succeed("test ! -e out.exr && texq mip nan.exr out.exr --fix-nonfinite");
    BOOST_TEST(smallest("out.exr") == "2\n");
    succeed("texq mip nan.exr out.exr --keep-nonfinite");
    BOOST_TEST(holds(smallest("out.exr"), "nan"));
    BOOST_TEST(holds(run("texq warp nan.exr out.exr --scale 0.5 --quiet").err,
                     "warning: nan.exr: it has 1 NaN"));
    BOOST_TEST(smallest("out.exr") == "2\n");
}

BOOST_AUTO_TEST_CASE(a_batch_keeps_the_tree_and_follows_rules) {
    const Outcome outcome =
        run("texq mip art --out-dir art/baked --format .KTX2 --rule '*rough*=--color linear' "
            "--rule 'stone/*_n.*=--normal-map --format tx' --rule '*.gif=--levels 1'");
    BOOST_TEST(outcome.status == 0, outcome.err);
    BOOST_TEST(holds(outcome.err, "no file matches the rule for '*.gif'"));
    BOOST_TEST(holds(outcome.err, "passed over 1 file"));
    BOOST_TEST(smallest("art/baked/ramp.ktx2") == "188\n");
    BOOST_TEST(smallest("art/baked/stone/pavé Rough.ktx2") == "128\n");
    BOOST_TEST(smallest("art/baked/stone/tilt_n.tx") == "128,128,255\n");
    succeed("texq mip art/ramp.png alone.ktx2 && cmp alone.ktx2 art/baked/ramp.ktx2");
    BOOST_TEST(holds(run("texq mip art --out-dir art/baked --format dds").err, "converted 3 of 3"));

    BOOST_TEST(fails("texq mip art --out-dir out --format tx --rule '*=--blur'", 2, "--blur"));
    BOOST_TEST(fails("texq mip art --out-dir out", 2, "--format"));
    succeed("cp art/ramp.png '100%d.png' && texq mip 100%d.png --out-dir out --format tx && test "
            "-f out/100%d.tx");
}

BOOST_AUTO_TEST_CASE(update_redoes_only_what_changed) {
    for (const std::string format : {"exr", "tx", "ktx2", "dds", "png"}) {
        BOOST_TEST_CONTEXT(format) {
            const auto converts = [&](const std::string &flags, int count) {
                return holds(
                    run("texq mip art --out-dir out --update --format " + format + flags).err,
                    "converted " + std::to_string(count) + " of 3");
            };
            succeed("touch -d yesterday art/ramp.png");
            BOOST_TEST(converts("", 3));
            BOOST_TEST(converts(" --threads 1", 0));
            BOOST_TEST(converts(" --rule '*_n.*=--normal-map'", 1));
            succeed("touch -d tomorrow art/ramp.png");
            BOOST_TEST(converts(" --rule '*_n.*=--normal-map'", 1));
        }
    }
    succeed("rm out/stone/*Rough_1.png && texq mip art --out-dir out --update --format png && ls "
            "out/stone/*Rough_1.png");
}

BOOST_AUTO_TEST_CASE(a_batch_goes_past_a_bad_file_but_not_a_shared_output) {
    save_bytes("art/broken.png", "not an image");
    const Outcome outcome = run("texq mip art --out-dir out --format tx --quiet --threads 1");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.err.ends_with("1 of 4 files failed: art/broken.png\n"), outcome.err);
    BOOST_TEST(smallest("out/ramp.tx") == "188\n");

    succeed("cp art/ramp.png art/ramp.jpg");
    BOOST_TEST(
        fails("texq mip art --out-dir fresh --format tx -q", 1, "art/ramp.jpg and art/ramp.png"));
    succeed("test ! -e fresh");
    BOOST_TEST(fails("texq mip out --out-dir out --format tx -q", 1, "would overwrite"));
}

BOOST_AUTO_TEST_CASE(only_a_terminal_gets_progress) {
    const std::string batch = "texq mip art --out-dir out --format tx --quiet";
    BOOST_TEST(holds(succeed("script -qec '" + batch + "' /dev/null </dev/null"), "3 of 3 files"));
    BOOST_TEST(run(batch).err.empty());
}

BOOST_AUTO_TEST_CASE(planned_frames_have_the_bytes_of_single_files) {
    succeed("texq demo landscape f1.png && texq stmap map.exr --size 90x70 && for n in 2 3 4; do "
            "texq warp f1.png f$n.png --rotate $n; done && texq warp f1.png f5.png --scale 0.5");
    const auto texels_of = [&](const std::string &name) {
        return succeed("texq info " + name + " | grep -oE '[0-9a-f]{64}'");
    };
    for (const std::string job : {"warp f#.png out#.png --size 90x70 --corners 9,5,60,9,80,60,2,66",
                                  "remap f#.png map.exr out#.png"}) {
        succeed("texq " + job + " --frames 1-5 --threads 1");
        for (const char frame : {'4', '5'}) {
            const std::string planned = texels_of(std::string("out") + frame + ".png");
            std::string alone = job;
            std::ranges::replace(alone, '#', frame);
            succeed("texq " + alone);
            BOOST_TEST(planned == texels_of(std::string("out") + frame + ".png"));
        }
    }
}

BOOST_AUTO_TEST_CASE(frames_take_the_place_of_printfs_numbers) {
    succeed("cp art/ramp.png in0009.png && cp art/stone/tilt_n.png in0010.png && cp art/ramp.png "
            "50%d.png");
    succeed("texq warp in%04d.png out%d.png --frames 9-10 --scale 1");
    BOOST_TEST(same_texels(open("out9.png"), open("in0009.png")));
    BOOST_TEST(same_texels(open("out10.png"), open("in0010.png")));
    succeed("texq warp 50%d.png '50%d_##.png' --frames 9-9 --scale 1");
    BOOST_TEST(same_texels(open("50%d_09.png"), open("50%d.png")));
}

BOOST_AUTO_TEST_CASE(frames_take_the_place_of_hashes) {
    succeed("mkdir 'take#2' && texq stmap flip.exr --size 1x2 --v-down");
    for (const std::uint32_t frame : {9, 10}) {
        save((frame < 10 ? "take#2/in.00" : "take#2/in.0") + std::to_string(frame) + ".png",
             make_image(1, 2, srgb_grey, {{frame}, {0}}));
    }
    const Outcome outcome =
        run("texq remap 'take#2/in.###.png' flip.exr out#.png --frames 9-10 --type u16");
    BOOST_TEST(std::ranges::count(outcome.err, '\n') == 1, outcome.err);
    BOOST_TEST(first_channel(open("out9.png")) == Values({0, 9 * 257}));
    BOOST_TEST(first_channel(open("out10.png")) == Values({0, 10 * 257}));

    BOOST_TEST(holds(run("texq warp 'take#2/in.###.png' w####.png --rotate 180 --frames 8-10").err,
                     "failed: take#2/in.008.png"));
    BOOST_TEST(first_channel(open("w0010.png")) == Values({0, 10}));
    BOOST_TEST(fails("texq warp art/ramp.png out.png --rotate 1 --frames 1-2", 2, "####"));
    BOOST_TEST(fails("texq warp art/ramp.png out#.png --rotate 1 --frames 2-1", 2, "rising"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
