// EXR's windows, channels, parts and attributes, through the command.
#include "io/shared/names.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

struct Exr : Workspace {
    // A row of 1, 2, 3 and 4 from x = -1, under a display window of two texels at the origin.
    Exr() {
        save("row.exr",
             make_image(4, 1, {TEXQ_TYPE_HALF, 1}, {{0x3C00}, {0x4000}, {0x4200}, {0x4400}}));
        succeed("oiiotool row.exr --origin -1+0 --fullsize 2x1+0+0 -o overscan.exr");
    }

    [[nodiscard]] std::string at(const std::string &arguments) const {
        return succeed("texq sample --filter nearest " + arguments);
    }

    // Two parts: half colour, float depth and integer IDs; and float normals.
    void save_render() const {
        succeed("oiiotool --pattern "
                "checker:width=1:height=1:color1=0,0,0,1,100,0:color2=1,1,1,1,300,1 4x4 6 "
                "--chnames R,G,B,A,Z,id -d half -d Z=float -d id=uint --attrib name beauty "
                "--attrib owner someone "
                "--compression dwaa -o first.exr");
        succeed("oiiotool --pattern constant:color=0,0.6,0.8 4x4 3 --chnames N.x,N.y,N.z -d float "
                "--attrib name normals -o second.exr");
        succeed("exrmultipart -combine -i first.exr second.exr -o render.exr");
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(exr, Exr)

BOOST_AUTO_TEST_CASE(coordinates_count_from_the_display_window) {
    const std::string points = " --at 0.25,0 --at 0.75,0 --at -0.25,0 --at 1.25,0 --at 9,0";
    BOOST_TEST(at("overscan.exr" + points) == "2\n3\n1\n4\n4\n");
    BOOST_TEST(at("overscan.exr --border 7" + points) == "2\n3\n1\n4\n7\n");
    BOOST_TEST(at("overscan.exr --address wrap" + points) == "2\n3\n3\n2\n2\n");
    succeed("oiiotool row.exr --origin +2+0 --fullsize 8x1+0+0 -o inset.exr");
    BOOST_TEST(at("inset.exr --texels --at 1.5,0 --at 2.5,0 --at 5.5,0 --at 6.5,0 --at 99,0") ==
               "0\n1\n4\n0\n0\n");
}

BOOST_AUTO_TEST_CASE(each_command_writes_its_own_windows) {
    const auto windows = [&](const std::string &job) {
        succeed("texq " + job);
        const Part part = read_image(folder / "out.exr").parts.front();
        return std::vector{part.data.left, part.data.width, part.display.left, part.display.width};
    };
    BOOST_TEST(windows("mip overscan.exr out.exr") == std::vector({-1, 4, 0, 2}));
    BOOST_TEST(holds(succeed("exrheader out.exr"), "mip-map"));
    BOOST_TEST(windows("warp overscan.exr out.exr --matrix 1,0,1,0,1,0") ==
               std::vector({0, 2, 0, 2}));
    BOOST_TEST(at("out.exr --at 0,0 --at 1,0") == "1\n2\n");
    succeed("texq stmap map.exr --size 2x1 && oiiotool map.exr --origin +3+0 --fullsize 9x1+1+0 -o "
            "moved.exr");
    BOOST_TEST(windows("remap overscan.exr moved.exr out.exr") == std::vector({3, 2, 1, 9}));

    BOOST_TEST(holds(run("texq mip overscan.exr out.tx").err, "display window"));
    BOOST_TEST(at("out.tx --at 0,0 --at 1,0") == "2\n3\n");
}

BOOST_AUTO_TEST_CASE(every_part_and_channel_is_carried_in_its_own_type) {
    save_render();
    succeed("texq stmap map.exr --size 2x2");
    for (const std::string job : {"mip render.exr out.exr", "warp render.exr out.exr --scale 0.5",
                                  "remap render.exr map.exr out.exr --address clamp"}) {
        BOOST_TEST_CONTEXT(job) {
            succeed("texq " + job);
            const std::string header = succeed("exrheader out.exr");
            for (const char *fact :
                 {"R, 16-bit float", "Z, 32-bit float", "id, 32-bit unsigned", "N.x, 32-bit float",
                  "\"normals\"", "\"someone\"", "zip, multi"}) {
                BOOST_TEST(holds(header, fact), fact << " is missing");
            }
            BOOST_TEST(!holds(header, "dwaCompressionLevel"));
            BOOST_TEST(succeed("texq sample out.exr --at 0.5,0.5,1 --channels Z") == "200\n");
            BOOST_TEST(succeed("texq sample out.exr --at 0.5,0.5,1 --channels normals") ==
                       "0,0.6,0.8\n");
            const std::string id = succeed("texq sample out.exr --at 0.5,0.5,1 --channels id");
            BOOST_TEST((id == "0\n" || id == "4294967295\n"), id);
        }
    }
}

BOOST_AUTO_TEST_CASE(channels_are_picked_or_named_when_left_out) {
    save_render();
    const std::string said = run("texq mip render.exr out.ktx2").err;
    BOOST_TEST((holds(said, "left out channels Z id") && holds(said, "left out parts normals")),
               said);
    succeed("texq mip render.exr out.exr --channels z,N");
    BOOST_TEST(succeed("exrheader out.exr | grep -c sampling") == "4\n");
    BOOST_TEST(fails("texq mip render.exr out.exr --channels depth", 1, "'depth'"));
    BOOST_TEST(fails("texq mip render.exr out.tx --channels id", 1, "32-bit integers"));
}

BOOST_AUTO_TEST_CASE(compression_and_wrap_modes_are_the_users) {
    const std::string header = succeed(
        "texq mip row.exr out.exr --compression PIZ --address wrap,border && exrheader out.exr");
    BOOST_TEST((holds(header, "piz") && holds(header, "\"periodic,black\"")), header);
    BOOST_TEST(holds(succeed("texq mip row.exr out.exr && exrheader out.exr"), "\"clamp,clamp\""));
}

BOOST_AUTO_TEST_CASE(what_another_format_cannot_hold_is_named) {
    succeed(
        "oiiotool overscan.exr --attrib owner someone --attrib PixelAspectRatio 2.0 -o wide.exr");
    const std::string said = run("texq warp wide.exr out.png --scale 1").err;
    for (const char *name : {"left out its overscan", "owner", "pixelAspectRatio"}) {
        BOOST_TEST(holds(said, name), said);
    }
}

BOOST_AUTO_TEST_CASE(chunks_of_another_size_than_the_header_says_are_refused) {
    for (const auto &[compression, number] : exr_compression_names()) {
        for (const std::string layout :
             {"warp row.exr in.exr --scale 3 --size 12x20", "mip in.exr in.exr --levels 1"}) {
            BOOST_TEST_INFO_SCOPE(compression << ' ' << layout);
            succeed(std::string("texq ") + layout + " --compression " + compression +
                    " && texq info in.exr");
            for (const int side : {0, 1}) {
                std::string bytes = bytes_of("in.exr");
                constexpr int to_last_column = 29;
                bytes[bytes.find("dataWindow") + to_last_column + 4 * side] = 30;
                save_bytes("stretched.exr", bytes);
                BOOST_TEST(
                    fails("texq mip stretched.exr out.exr --keep-nonfinite", 1, "cannot read"));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_rip_map_gives_its_diagonal) {
    succeed("texq warp row.exr flat.exr --scale 20 --size 70x20 --border 1");
    for (const std::string compression : {"none", "zip", "piz", "dwaa"}) {
        succeed("exrmaketiled -r -t 16 16 -z " + compression +
                " flat.exr rip.exr && "
                "exrmultipart -combine -i flat.exr rip.exr::second -o both.exr");
        for (const std::string file : {"rip.exr", "both.exr --channels second"}) {
            const std::string info = succeed("texq info " + file);
            BOOST_TEST((holds(info, "level 1: 35x10") && holds(info, "level 6: 1x1")), info);
        }
    }
}

BOOST_AUTO_TEST_CASE(an_attribute_longer_than_the_file_is_refused) {
    std::string bytes = bytes_of("row.exr");
    bytes[bytes.find("writer") + 17] = 127;
    save_bytes("long.exr", bytes);
    BOOST_TEST(fails("texq info long.exr", 1, "too short for its attribute writer"));
}

BOOST_AUTO_TEST_CASE(deep_files_are_refused) {
    succeed("oiiotool --create 2x2 2 --chnames A,Z -d float --deepen -o deep.exr");
    BOOST_TEST(fails("texq mip deep.exr out.exr", 1, "deep image"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
