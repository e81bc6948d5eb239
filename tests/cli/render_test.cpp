// `texq render` and `texq normals`, and OBJ files as people save them.
#include "io/mesh/obj_file.h"
#include "tests/support/mesh_calls.h"
#include "tests/support/workspace.h"

#include <span>

#include <boost/algorithm/string.hpp>

namespace texq::test {
namespace {

constexpr TexelFormat srgb{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB};
constexpr const char *corners = "v -0.5 -0.5 0\nv 0.5 -0.5 0\nv 0.5 0.5 0\nv -0.5 0.5 0\n"
                                "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

struct Studio : Workspace {
    Studio() {
        save("noise.png", Random(110).image(16, 16, srgb, false));
        save("white.png", make_image(1, 1, srgb, {{255, 255, 255}}));
        save("hills.png", Random(111).image(8, 8, grey8, false));
    }

    [[nodiscard]] Pixels render(const std::string &mesh, const std::string &flags = "",
                                const std::string &texture = "noise.png") const {
        succeed("texq render " + mesh + " out.png --size 48x32 --texture " + texture + " " + flags);
        return open("out.png");
    }

    [[nodiscard]] const char *drawing(const std::string &obj) const {
        save_bytes("mesh.obj", obj);
        return "texq render mesh.obj out.png --size 48x32 --texture noise.png";
    }

    const std::string square = std::string(corners) + "f 1/1 2/2 3/3\nf 1/1 3/3 4/4\n";
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(render, Studio)

BOOST_AUTO_TEST_CASE(the_default_view_holds_the_whole_mesh) {
    save_bytes("far.obj", "v 900 5 0\nv 1300 5 0\nv 1100 300 90\nvt 0 0\nf 1/1 2/1 3/1\n");
    for (const char *mesh : {"plane", "cube", "Sphere", "far.obj"}) {
        const std::vector drawn = first_channel(render(mesh, "--unlit", "white.png"));
        BOOST_TEST(drawn[16 * 48 + 24] == 255);
        BOOST_TEST(std::ranges::count(drawn, 255) > 100);
        BOOST_TEST(std::count(drawn.begin(), drawn.begin() + 48, 0) == 48);
        BOOST_TEST(std::count(drawn.end() - 48, drawn.end(), 0) == 48);
    }
}

BOOST_AUTO_TEST_CASE(a_plane_seen_square_on_is_the_texture_upright) {
    succeed("texq render plane out.png --texture noise.png --size 16x16 --eye 0,0,0.5 --fov 90 "
            "--unlit");
    BOOST_TEST(same_texels(open("out.png"), open("noise.png")));
    save_bytes("warp.obj",
               "v 0 16 0\nv 16 16 0\nv 16 0 0\nv 0 0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
               "f 1/1 2/2 3/3 4/4\n");
    succeed("texq render warp.obj flat.png --texture noise.png --2d");
    BOOST_TEST(same_texels(open("flat.png"), open("noise.png")));
}

BOOST_AUTO_TEST_CASE(camera_light_and_background_flags) {
    const auto middle = [&](const std::string &flags) {
        return load(render("cube", flags, "white.png"), 24, 16)[0];
    };
    BOOST_TEST(middle("--orbit 90,0 --light 1,0,0") == 255);
    BOOST_TEST(middle("--orbit -90,0 --light 1,0,0 --ambient 0.5") == 188);
    BOOST_TEST(middle("--orbit 0,90 --light 0,1e30,0") == 255);
    BOOST_TEST(middle("--eye 0,-4,0 --light 0,1,0 --ambient 0") == 0);
    BOOST_TEST(middle("--eye 0,0,4 --target 0,0,9 --background 7,8,9") == 7);
}

BOOST_AUTO_TEST_CASE(coordinates_past_1_tile_by_default) {
    save_bytes("tiles.obj", boost::replace_all_copy(square, "vt 1", "vt 3"));
    BOOST_TEST(same_texels(render("tiles.obj"), render("tiles.obj", "--address wrap,clamp")));
    BOOST_TEST(!same_texels(render("tiles.obj"), render("tiles.obj", "--address clamp")));
}

BOOST_AUTO_TEST_CASE(remap_draws_the_same_picture_through_its_st_map) {
    succeed("texq render cube uv.exr --stmap --size 48x32");
    succeed("texq remap noise.png uv.exr remapped.png --filter nearest");
    BOOST_TEST(same_texels(open("remapped.png"), render("cube", "--unlit --filter nearest")));
}

BOOST_AUTO_TEST_CASE(maps_are_raw_data_whatever_their_tags_say) {
    succeed("texq normals hills.png normals.png --scale 0.2");
    for (const std::string name : {"hills.png", "normals.png"}) {
        Pixels tagged_srgb = open(name);
        BOOST_TEST(tagged_srgb.format.color == TEXQ_COLOR_LINEAR);
        tagged_srgb.format.color = TEXQ_COLOR_SRGB;
        save("srgb_" + name, tagged_srgb);
    }
    for (const std::string flags : {"--normals @normals.png", "--heights @hills.png --parallax 0.1",
                                    "--heights @hills.png --displace 0.2 --subdivide 8"}) {
        const Pixels raw = render("plane", boost::erase_all_copy(flags, "@"));
        BOOST_TEST(same_texels(render("plane", boost::replace_all_copy(flags, "@", "srgb_")), raw));
        BOOST_TEST(!same_texels(render("plane"), raw));
    }
    succeed("texq normals srgb_hills.png again.png --scale 0.2");
    BOOST_TEST(bytes_of("again.png") == bytes_of("normals.png"));
}

BOOST_AUTO_TEST_CASE(normal_maps_come_in_many_forms) {
    save("rgb.png", make_image(4, 4, srgb, {{153, 204, 226}}));
    const Pixels expected = render("plane", "--normals rgb.png", "white.png");
    const auto stored = [](double value) { return floating_bits(value, TEXQ_TYPE_FLOAT); };
    save("down.png", make_image(4, 4, srgb, {{153, 51, 226}}));
    save("no_blue.png", make_image(4, 4, srgb, {{153, 204, 0}}));
    save("two.png", make_image(4, 4, {TEXQ_TYPE_U8, 2}, {{153, 204}}));
    save("biased.exr",
         make_image(4, 4, {TEXQ_TYPE_FLOAT, 3}, {{stored(0.6), stored(0.8), stored(0.887)}}));
    save("signed.exr",
         make_image(4, 4, {TEXQ_TYPE_FLOAT, 3}, {{stored(0.2), stored(0.6), stored(0.775)}}));
    save("signed_xy.exr", make_image(4, 4, {TEXQ_TYPE_FLOAT, 3}, {{stored(0.2), stored(-0.6), 0}}));
    succeed("texq mip rgb.png bc5.dds --compress bc5");
    for (const std::string map : {"down.png --green-down", "no_blue.png", "two.png", "biased.exr",
                                  "signed.exr", "signed_xy.exr --green-down", "bc5.dds"}) {
        BOOST_TEST(largest_difference(render("plane", "--normals " + map, "white.png"), expected) <=
                       1,
                   map);
    }
}

BOOST_AUTO_TEST_CASE(normals_honours_its_flags) {
    save("ramp.png", make_image(4, 1, grey8, {{0}, {51}, {102}, {153}}));
    const auto normals = [&](const std::string &flags) {
        succeed("texq normals ramp.png out.png --scale 0.9375 " + flags);
        return open("out.png");
    };
    BOOST_TEST(first_channel(normals("")) == std::vector({83U, 51U, 51U, 83U}));
    BOOST_TEST(first_channel(normals("--address wrap")) == std::vector({204U, 51U, 51U, 204U}));
    BOOST_TEST(load(normals("--address border,clamp --border 51"), 0, 0)[0] == 128);
    BOOST_TEST(load(normals("--type u16"), 1, 0)[0] == 13107);
    succeed("texq normals hills.png up.png && texq normals hills.png down.exr --green-down");
    BOOST_TEST(std::abs(value_at(open("up.png"), 3, 3, 1) / 255 +
                        value_at(open("down.exr"), 3, 3, 1) - 1) < 0.003);
}

BOOST_AUTO_TEST_CASE(obj_files_as_people_save_them) {
    const Pixels expected = render("plane");
    for (const std::string &text :
         {square, "\xEF\xBB\xBF" + boost::replace_all_copy(square, "\n", "\r\n\r\n"),
          boost::replace_all_copy(square, "\n", "\r"), boost::to_upper_copy(square),
          boost::replace_all_copy(square, " ", " \t"), boost::replace_all_copy(square, ".", ","),
          boost::replace_all_copy(square, "\n", " # note\n"),
          boost::replace_all_copy(square, "/1 ", "/1 \\\n"),
          "My square\nmtllib absent.mtl\no a\nusemtl none\ns 1\n" + square + "l 1 2",
          std::string(corners) +
              "vn 0 0 2\nf -4/-4/1 -3/-3/1 -2/-2/1\ng b\nf 1/1/1 3/3/1 4/4/1\n"}) {
        succeed(drawing(text));
        BOOST_TEST(same_texels(open("out.png"), expected), text);
    }
}

BOOST_AUTO_TEST_CASE(concave_polygons_keep_their_shape_from_any_corner) {
    using Outline = std::vector<std::pair<int, int>>;
    Outline repetitive(300, {0, 0});
    repetitive.insert(repetitive.end(), {{10, 0}, {10, 8}, {0, 8}});
    const Outline horseshoe{{0, 0}, {10, 0}, {10, 10}, {8, 10}, {8, 2}, {2, 2}, {2, 10}, {0, 10}};
    const Outline dart{{0, 0}, {2, 6}, {4, 0}, {2, 18}};
    for (auto [outline, area] : {std::pair(horseshoe, 52), {dart, 24}, {repetitive, 80}}) {
        for (int turn = 0; turn < 8; ++turn) {
            std::ranges::rotate(outline, outline.begin() + 1);
            std::string text = "vt 0 0\n";
            std::string face = "f";
            for (int index = 1; const auto &[x, y] : outline) {
                text += "v " + std::to_string(turn % 2 == 0 ? x : 10 - x) + " " +
                        std::to_string(y) + " 0\n";
                face += " " + std::to_string(index++) + "/1";
            }
            save_bytes("shape.obj", text + face);
            BOOST_TEST(std::ranges::count(first_channel(render("shape.obj", "--2d", "white.png")),
                                          255) == area);
        }
    }
}

BOOST_AUTO_TEST_CASE(an_obj_with_no_texture_coordinates_gets_them_from_a_box) {
    // Two sides of a box that is half as high as it is wide and deep.
    save_bytes("bare.obj",
               "v 0 0 4\nv 4 0 4\nv 4 2 4\nv 0 2 4\nv 4 0 0\nv 4 2 0\nf 1 2 3 4\nf 2 5 6 3\n");
    const TriangleMesh::PerVertex<2> upright{{0, 0.25}, {1, 0.25}, {1, 0.75}, {0, 0.75}};
    const TriangleMesh::PerVertex<2> uvs = read_obj(folder / "bare.obj").mesh.uvs;
    BOOST_REQUIRE(uvs.size() == 8U);
    BOOST_TEST(std::ranges::equal(std::span(uvs).first(4), upright));
    BOOST_TEST(std::ranges::equal(std::span(uvs).last(4), upright));
    const Outcome drawn = run(drawing(bytes_of("bare.obj")));
    BOOST_TEST((drawn.status == 0 && holds(drawn.err, "sides of a box")), drawn.err);
}

BOOST_AUTO_TEST_CASE(faults_in_an_obj_file_are_named) {
    const std::string lists = corners;
    BOOST_TEST(fails(drawing(""), 1, "no faces"));
    BOOST_TEST(fails(drawing(lists + "f 1/1 2/2 9/3\n"), 1, "vertex 9 of 4"));
    BOOST_TEST(fails(drawing(square + "f 1/1 2/2 3/3 9/4\n"), 1, "vertex"));
    BOOST_TEST(fails(drawing(lists + "f 1/1 2/2 3/7\n"), 1, "texture coordinate 7 of 4"));
    BOOST_TEST(fails(drawing(lists + "f 0/1 2/2 3/3\n"), 1, "line 9 has '0/1'"));
    BOOST_TEST(fails(drawing(lists + "f 1/1 2/2 -9/3\n"), 1, "before the first"));
    BOOST_TEST(fails(drawing(lists + "f 1/1 2/2 3/-5\n"), 1, "before the first"));
    BOOST_TEST(fails(drawing(lists + "f 1/1 2/2 4294967299/3\n"), 1, "4294967299"));
    BOOST_TEST(fails(drawing(square + "v 1 nan 0\n"), 1, "line 11 has 'nan'"));
    BOOST_TEST(fails("texq render absent.obj out.png --texture noise.png", 1, "absent.obj"));
    BOOST_TEST(run("test -e out.png").status == 1);

    const Outcome flawed = run(drawing(square + "f 1/1 1/1 2/2\nf 1 2 3\n"));
    BOOST_TEST(flawed.status == 0);
    BOOST_TEST(holds(flawed.err, "nothing to draw, in 1 of 4 faces"));
    BOOST_TEST(holds(flawed.err, "missing from 1 of 4 faces"));
}

BOOST_AUTO_TEST_CASE(flags_that_do_not_fit_are_named) {
    const std::string cube = "texq render cube out.png --texture noise.png ";
    BOOST_TEST(fails("texq render cube out.png", 2, "--texture"));
    BOOST_TEST(fails("texq render cube out.png --stmap", 2, ".exr"));
    BOOST_TEST(fails(cube + "--heights hills.png", 2, "--parallax or --displace"));
    BOOST_TEST(fails(cube + "--displace 1", 2, "--heights"));
    BOOST_TEST(fails(cube + "--heights hills.png --displace 1 --parallax 0.1", 2, "excludes"));
    BOOST_TEST(fails(cube + "--heights hills.png --displace 1 --subdivide 4096", 1, "limit"));
    BOOST_TEST(fails(cube + "--normals hills.png", 1, "texq normals"));
    BOOST_TEST(fails(cube + "--normals noise.png --unlit", 2, "excludes"));
    BOOST_TEST(fails(cube + "--eye 0,0,0", 2, "--eye"));
    BOOST_TEST(fails(cube + "--normals white.png", 1, "is grey"));
    BOOST_TEST(fails(cube + "--eye 1e200,0,0", 2, "--eye"));
    BOOST_TEST(fails(cube + "--light 0,0,0", 2, "--light"));
    BOOST_TEST(fails(cube + "--background 300", 2, "background"));
    BOOST_TEST(fails(cube + "--2d", 2, "OBJ"));
}

BOOST_AUTO_TEST_CASE(the_example_draws_a_mesh_on_its_background) {
    const std::string picture = succeed("pyramid");
    BOOST_TEST(picture.starts_with("P6\n256 256\n255\n\x96\xC8\xF5"));
    BOOST_TEST(picture.substr(picture.size() - 3 * (127 * 256 + 128), 3) != "\x96\xC8\xF5");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
