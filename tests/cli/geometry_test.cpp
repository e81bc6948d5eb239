// `resize`, and the ways in which `warp` frames a picture and lays it on a plate.
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;

struct Geometry : Workspace {
    Geometry() {
        save("in.png", Random(164).image(40, 20, {TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB}, false));
        save("white.png", make_image(40, 20, srgb_grey, {{255}}));
        save("plate.png", make_image(8, 2, srgb_grey, {{0}}));
    }

    [[nodiscard]] Pixels made_by(const std::string &job) const {
        succeed("texq " + job);
        return open("out.png");
    }

    [[nodiscard]] std::string size_from(const std::string &job) const {
        const Pixels made = made_by(job);
        return std::to_string(made.width) + "x" + std::to_string(made.height);
    }

    // The first rows of frames 7 and 8.
    [[nodiscard]] Values tracked(const std::string &table) const {
        save_bytes("track.csv", table);
        succeed(tracking);
        Values both;
        for (const char *name : {"out7.png", "out8.png"}) {
            std::ranges::copy(first_channel(open(name).rows(0, 1)), std::back_inserter(both));
        }
        return both;
    }

    const std::string tracking =
        "texq warp white.png out#.png --over plate.png --corners track.csv --frames 7-8";
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(geometry, Geometry)

BOOST_AUTO_TEST_CASE(each_way_to_give_a_size) {
    for (const auto &[flags, size] : {std::pair("--width 10", "10x5"),
                                      {"--height 7", "14x7"},
                                      {"--scale 0.01", "1x1"},
                                      {"--size 9x30", "9x30"},
                                      {"--size 10x10 --fit contain", "10x5"},
                                      {"--size 10x10 --fit Cover", "10x10"},
                                      {"--size 100x10 --fit pad", "100x10"}}) {
        BOOST_TEST(size_from(std::string("resize in.png out.png ") + flags) == size);
    }
    BOOST_TEST(fails("texq resize in.png out.png", 2, "--size, --width, --height or --scale"));
    BOOST_TEST(fails("texq resize in.png out.png --width 9 --fit pad", 2, "--fit needs --size"));
    BOOST_TEST(fails("texq resize in.png out.png --scale 1e5", 1, "limit"));
}

BOOST_AUTO_TEST_CASE(kernels_reach_the_library_and_sharp_is_a_sharp_warp) {
    auto options = tagged<texq_resize_options>();
    const Pixels expected(12, 6, open("in.png").format);
    reference::resize(open("in.png"), options, expected);
    BOOST_TEST(same_texels(made_by("resize in.png out.png --width 12"), expected));
    BOOST_TEST(same_texels(made_by("warp in.png out.png --scale 0.3 --filter sharp"), expected));
    options.kernel = TEXQ_RESIZE_MITCHELL;
    options.address_u = options.address_v = wrap;
    reference::resize(open("in.png"), options, expected);
    BOOST_TEST(same_texels(
        made_by("resize in.png out.png --width 12 --kernel mitchell --address wrap"), expected));
}

BOOST_AUTO_TEST_CASE(cover_cuts_and_pad_fills_round_the_middle) {
    save("row.png", make_image(4, 1, srgb_grey, {{1}, {2}, {3}, {4}}));
    BOOST_TEST(first_channel(made_by("resize row.png out.png --size 2x1 --fit cover")) ==
               Values({2, 3}));
    BOOST_TEST(first_channel(made_by("resize white.png out.png --size 4x1 --fit pad --border 9")) ==
               Values({9, 255, 255, 9}));
}

BOOST_AUTO_TEST_CASE(an_exr_keeps_its_overscan_and_its_shape) {
    succeed("oiiotool --pattern constant:color=0.5 16x8 1 --origin -4+0 --fullsize 8x8+0+0 -d half "
            "-o wide.exr");
    const std::string header =
        succeed("texq resize wide.exr out.exr --size 4x2 && exrheader out.exr");
    BOOST_TEST(holds(header, "dataWindow (type box2i): (-2 0) - (5 1)"));
    BOOST_TEST(holds(header, "displayWindow (type box2i): (0 0) - (3 1)"));
    BOOST_TEST(holds(header, "pixelAspectRatio (type float): 0.5\n"));
    BOOST_TEST(first_row("out.exr", 4) == "0.5 0.5 0.5 0.5 ");
    BOOST_TEST(holds(succeed("texq resize wide.exr out.exr --width 3 && exrheader out.exr"),
                     "pixelAspectRatio (type float): 1\n"));
}

BOOST_AUTO_TEST_CASE(folders_and_frames) {
    succeed("mkdir -p art/deep && cp in.png art/deep/a.png && cp white.png art/b1.png && cp in.png "
            "art/b2.png");
    const Pixels expected = made_by("resize in.png out.png --width 8");
    succeed("texq resize art --out-dir small --width 8 --format tif && texq resize art/b#.png "
            "c#.png --width 8 --frames 1-2");
    BOOST_TEST(same_texels(open("small/deep/a.tif"), expected));
    BOOST_TEST(open("small/b1.tif").height == 4);
    BOOST_TEST(same_texels(open("c2.png"), expected));
    BOOST_TEST(fails("texq resize art out.png --width 8", 2, "--out-dir"));
}

BOOST_AUTO_TEST_CASE(a_turn_and_a_scale_are_one_resampling) {
    BOOST_TEST(size_from("warp in.png out.png --rotate 30 --scale 0.5") == "20x10");
    const Pixels both = made_by("warp in.png out.png --rotate 90 --scale 0.5 --expand");
    BOOST_TEST(
        same_texels(both, made_by("warp in.png out.png --matrix 0,0.5,0,-0.5,0,20 --size 10x20")));
}

BOOST_AUTO_TEST_CASE(expand_holds_the_picture_and_crop_holds_nothing_else) {
    BOOST_TEST(size_from("warp white.png out.png --rotate 30 --expand") == "45x38");
    for (const auto &[degrees, size] :
         {std::pair("0", "40x20"), {"-90", "20x40"}, {"5", "38x16"}, {"45", "14x14"}}) {
        BOOST_TEST(
            size_from(
                std::string(
                    "warp white.png out.png --crop --filter nearest --address border --rotate ") +
                degrees) == size);
        BOOST_TEST(std::ranges::min(first_channel(open("out.png"))) == 255);
    }
    BOOST_TEST(fails("texq warp in.png out.png --scale 2 --crop", 2, "--rotate"));
}

BOOST_AUTO_TEST_CASE(inverse_corners_flatten_a_page) {
    const Pixels page = made_by("warp in.png out.png --corners 30,4,30,16,10,16,10,4 --inverse");
    BOOST_TEST(same_texels(
        page, made_by("warp in.png out.png --matrix 0,-1,30,1,0,4 --inverse --size 12x20")));
}

BOOST_AUTO_TEST_CASE(over_has_smooth_edges_and_leaves_the_rest_alone) {
    save("dot.png", make_image(1, 1, srgb_grey, {{255}}));
    const Pixels laid =
        made_by("warp dot.png out.png --over plate.png --corners 1.5,0,5.5,0,5.5,2,1.5,2");
    BOOST_TEST(first_channel(laid.rows(1, 1)) == Values({0, 188, 255, 255, 255, 188, 0, 0}));
    save("glass.png", make_image(1, 1, srgb_straight, {{255, 255, 255, 0}}));
    BOOST_TEST(
        same_texels(made_by("warp glass.png out.png --over in.png --corners 3,1,30,4,25,19,2,11"),
                    open("in.png")));
    BOOST_TEST(
        fails("texq warp in.png out.png --over plate.png --rotate 3", 1, "plate.png is grey"));
}

BOOST_AUTO_TEST_CASE(over_ends_at_an_exrs_frame_and_needs_a_plate_of_one_type) {
    succeed(
        "oiiotool --pattern constant:color=1 6x2 1 --origin -2+0 --fullsize 2x2+0+0 -o wide.exr");
    const Pixels laid = made_by("warp wide.exr out.png --over plate.png --corners 3,0,5,0,5,2,3,2");
    BOOST_TEST(first_channel(laid.rows(0, 1)) == Values({0, 0, 0, 255, 255, 0, 0, 0}));
    succeed("oiiotool --pattern constant:color=0 4x4 4 -d half -d A=float -o mixed.exr");
    BOOST_TEST(fails("texq warp in.png out.exr --over mixed.exr --rotate 3", 1, "different types"));
}

BOOST_AUTO_TEST_CASE(a_picture_that_fills_the_frame_has_no_dark_rim) {
    for (const std::string flags :
         {"--rotate 90 --scale 0.25 --expand", "--rotate 180 --scale 4", "--rotate 7 --crop",
          "--corners 0,0,40,0,40,20,0,20 --inverse --size 9x9"}) {
        BOOST_TEST(std::ranges::min(first_channel(
                       made_by("warp white.png out.png --filter sharp " + flags))) == 255,
                   flags);
    }
}

BOOST_AUTO_TEST_CASE(a_track_reads_the_same_however_it_was_saved) {
    const Values expected{0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 0};
    const auto lit = [](Values values) {
        std::ranges::transform(values, values.begin(),
                               [](auto code) { return code > 200 ? 255 : 0; });
        return values;
    };
    const Values clean = tracked("1,0,3,0,3,2,1,2\n4,0,7,0,7,2,4,2\n");
    BOOST_TEST(lit(clean) == expected);
    for (const char *table :
         {"# frame tl_x tl_y tr_x tr_y bl_x bl_y br_x br_y\n7 1 0 3 0 1 2 3 2\n8 4 0 7 0 4 2 7 "
          "2\n9\n",
          "Frame,screen pt1 X "
          "(px),pt2_x,pt3x_,pt4.x,pt1_y,pt2_y,pt3_y,pt4_y\n7,1,3,3,1,0,0,2,2\n8,4,7,7,4,0,0,2,2\n",
          "topLeftX,TOPLEFTY,trx,try,lower left x,lower left "
          "y,x_br,y_br\n1,0,3,0,1,2,3,2\n4,0,7,0,4,2,7,2\n",
          "8 4 0 7 0 7 2 4 2\n\n7 1 0 3 0 3 2 1 2\n9 0 0 1 0 1 1 0 1",
          "\xEF\xBB\xBFShot 12\r\n\r\nFrame;TL x;TL y;TR x;TR y;BR x;BR y;BL "
          "x;BL y\r\n7;1,0;0;3;0;3;2;1;2\r\n;;;;;;;;\r\n8;4;0;7;0;7;2;4;2\r\n",
          "bottom_left_x\tbottom_left_y\ttop_left_x\ttop_left_y\ttop_right_"
          "x\ttop_right_y\tbottom_right_x\tbottom_right_y\terror\n"
          "1\t2\t1\t0\t3\t0\t3\t2\t0.1\n4\t2\t4\t0\t7\t0\t7\t2\t0.3\n"}) {
        BOOST_TEST(tracked(table) == clean, table);
    }
    for (const auto &[table, cause] :
         {std::pair("1,0,3,0,3,2,1,2\n", "1 rows of corners for 2 frames"),
          {"ax,ay,bx,by,dx,dy,cx,cy\n1,0,3,0,1,2,3,2\n", "line 1 does not name"},
          {"1,0,3,0,3,2,1,2\n1,0,3,0,1,2,3,2\n",
           "track.csv: the corners of frame 8 make no convex"},
          {"7,1,0,3,0,3,2,1,2\n", "no row for frame 8"},
          {"1,0,3,0,3,2,1,2\n1,0,3,0,x,2,1,2\n", "line 2"},
          {"7,1,0,3,0,3,2,1,2\n7,1,0,3,0,3,2,1,2\n", "frame 7 a second time"}}) {
        save_bytes("track.csv", table);
        BOOST_TEST(fails(tracking, 1, cause));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
