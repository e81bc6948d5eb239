// `reproject`, `prefilter`, and cubes and arrays in files.
#include "io/output_files.h"
#include "io/read_image.h"
#include "tests/support/manual.h"
#include "tests/support/workspace.h"

#include <ImfStandardAttributes.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace texq::test {
namespace {

struct Skies : Workspace {
    Skies() {
        for (std::uint32_t face = 0; const char *name : {"px", "nx", "py", "ny", "pz", "nz"}) {
            save(std::string(name) + ".png", make_image(4, 4, rgba8, {{10 * ++face, 0, 0, 255}}));
        }
    }

    [[nodiscard]] nlohmann::json info(const std::string &name) const {
        return nlohmann::json::parse(succeed("texq info --json " + name));
    }

    // Of the first channel.
    [[nodiscard]] double value(const std::string &arguments) const {
        return std::stod(succeed("texq sample " + arguments));
    }

    [[nodiscard]] double mean_difference(const std::string &first,
                                         const std::string &second) const {
        const Pixels a = open(first);
        const Pixels b = open(second);
        BOOST_REQUIRE((a.width == b.width && a.height == b.height));
        double total = 0;
        for (int index = 0; index < a.width * a.height; ++index) {
            total += std::abs(first_value(a, index) - first_value(b, index));
        }
        return total / (a.width * a.height);
    }

    // Each texel is its direction, as OpenEXR defines that, plus 1.
    void save_lat_long() const {
        const Pixels map(129, 65, {TEXQ_TYPE_FLOAT, 3});
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x) {
                const Imath::V3f way =
                    Imf::LatLongMap::direction({{0, 0}, {128, 64}}, Imath::V2f(Imath::V2i(x, y)));
                store(map, x, y,
                      {float_bits(way.x + 1), float_bits(way.y + 1), float_bits(way.z + 1)});
            }
        }
        save("flat.exr", map);
        succeed("exrstdattr -envmap latlong flat.exr latlong.exr");
    }

    const std::string six = " px.png nx.png py.png ny.png pz.png nz.png ";
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(panoramas, Skies)

BOOST_AUTO_TEST_CASE(the_manuals_commands_run) {
    int commands = 0;
    for (const ManualSection &section : manual_sections("panoramas.md")) {
        for (const CodeBlock &block : section.blocks) {
            std::istringstream lines(block.text);
            for (std::string line; block.language == "sh" && std::getline(lines, line);) {
                succeed(line.substr(0, line.find('#')));
                ++commands;
            }
        }
    }
    BOOST_TEST(commands >= 9);
    BOOST_TEST(info("specular.ktx2")["levels"].size() == 8);
    BOOST_TEST(info("diffuse.ktx2")["type"] == "half");
    BOOST_TEST(info("brdf.ktx2")["width"] == 128);
}

BOOST_AUTO_TEST_CASE(each_container_has_its_own_order_of_faces_and_levels) {
    // The red of the texel that is so many from the end.
    const auto from_end = [&](const char *name, std::size_t texels) {
        const std::string bytes = bytes_of(name);
        return int{bytes[bytes.size() - 4 * texels]};
    };
    succeed("texq mip --cube" + six + "c.ktx2 && texq mip --cube %s.png c.dds");
    BOOST_TEST((from_end("c.ktx2", 17) == 50 && from_end("c.ktx2", 96) == 10 &&
                from_end("c.ktx2", 97) == 60));
    BOOST_TEST((from_end("c.dds", 21) == 60 && from_end("c.dds", 22) == 50));
    BOOST_TEST(bytes_of("c.ktx2").substr(20, 24) ==
               std::string("\4\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\6\0\0\0\3\0\0\0", 24));
    BOOST_TEST(bytes_of("c.dds").substr(112, 4) == std::string("\0\xFE\0\0", 4));
    BOOST_TEST(info("c.ktx2")["levels"] == info("c.dds")["levels"]);
    BOOST_TEST((info("c.dds")["faces"] == 6 && info("c.dds")["layers"] == 1 &&
                info("c.dds")["height"] == 4));
    for (int red = 0;
         const std::string way : {"1,0,0", "-1,0,0", "0,1,0", "0,-1,0,1", "0,0,1,2", "0,0,-1"}) {
        BOOST_TEST(value("c.dds --direction " + way) == (red += 10));
    }
    BOOST_TEST(value("c.ktx2 --direction 1,1,0") == 20);
    BOOST_TEST(value("c.ktx2 --direction -1,1,-1,2") == 37, boost::test_tools::tolerance(0.03));
}

BOOST_AUTO_TEST_CASE(arrays_and_arrays_of_cubes_come_back_whole) {
    for (const std::string name : {"a.ktx2", "a.dds"}) {
        succeed("texq mip --array" + six + name + " && texq mip " + name + " again.ktx2");
        BOOST_TEST(info(name) == info("again.ktx2"));
        BOOST_TEST(value(name + " --at 0.5,1,1.5 --layer 4") == 50);
        BOOST_TEST(
            value(name + " --at 0,0 --layer 4 --channels R --compare less --reference 0.19") == 1);
        BOOST_TEST(
            value(name + " --at 0,0 --layer 3 --channels R --compare less --reference 0.19") == 0);
        BOOST_TEST(fails("texq sample " + name + " --at 0,0 --layer 6", 1, "from 0 to 5"));
        succeed("texq mip --cube --array %s.png nz.png pz.png ny.png py.png nx.png px.png "
                "--compress bc4 " +
                name);
        BOOST_TEST((info(name)["faces"] == 6 && info(name)["layers"] == 2));
        BOOST_TEST(value(name + " --direction 1,0,0,1 --layer 1") == 60);
        BOOST_TEST(fails("texq reproject " + name + " out.png --to view", 1, "--layer"));
        succeed("texq reproject " + name + " out.png --to view --size 1 --fov 5 --layer 1");
        BOOST_TEST(first_value(open("out.png"), 0) == 20);
    }
}

BOOST_AUTO_TEST_CASE(an_update_sees_every_face) {
    const std::string job = "texq mip --cube" + six + "c.ktx2 --update";
    succeed(job);
    BOOST_TEST(holds(run(job).err, "is current"));
    BOOST_TEST(!holds(run("touch -d tomorrow ny.png && " + job).err, "is current"));
}

BOOST_AUTO_TEST_CASE(an_update_knows_a_cubes_levels_and_flags) {
    succeed("texq mip --cube" + six + "c.ktx2");
    for (const std::string job :
         {"texq mip c.ktx2 l_%d.png --update", "texq mip c.ktx2 w.dds --update --address wrap"}) {
        succeed(job);
        BOOST_TEST(holds(run(job).err, "is current"));
    }
    BOOST_TEST(!holds(run("rm l_2.png && texq mip c.ktx2 l_%d.png --update").err, "is current"));
}

BOOST_AUTO_TEST_CASE(a_wildcard_does_not_scramble_a_cube_or_lose_a_layer) {
    succeed("texq mip --cube" + six +
            "c.ktx2 && texq mip --cube ??.png wild.ktx2 && for a in x y z; do cp p$a.png "
            "snx_POS$a.png; cp n$a.png snx_NEG$a.png; done && texq mip --cube snx_* long.ktx2");
    BOOST_TEST((info("wild.ktx2") == info("c.ktx2") && info("long.ktx2") == info("c.ktx2")));
    BOOST_TEST(fails("for f in right left top bottom front back; do cp px.png sky_$f.png; done && "
                     "texq mip --cube sky_* out.ktx2",
                     2, "alphabetical order"));
    BOOST_TEST(fails("for n in 1 2 3; do texq mip px.png l$n.dds; done && texq mip --array l?.dds",
                     2, "l3.dds looks like one more layer"));
    succeed("texq mip --array l?.dds all.dds && texq mip --array l?.dds all.dds");
    BOOST_TEST(info("all.dds")["layers"] == 3);
}

BOOST_AUTO_TEST_CASE(an_array_of_one_cube_stays_an_array) {
    succeed("texq mip --cube --array %s.png a.ktx2 && texq mip a.ktx2 b.ktx2");
    BOOST_TEST(bytes_of("b.ktx2").substr(32, 8) == std::string("\1\0\0\0\6\0\0\0", 8));
}

BOOST_AUTO_TEST_CASE(a_photo_sphere_is_placed_by_its_xmp_and_keeps_the_rest_of_it) {
    // Half of a sphere that passes its right edge, in a picture that has since been halved.
    ImageFile part =
        plain_image({make_image(32, 16, {TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB}, {{200, 200, 200}})});
    part.parts.front().tags.metadata.xmp =
        R"(<rdf:Description GPano:FullPanoWidthPixels="128" GPano:FullPanoHeightPixels = '64' )"
        R"(GPano:CroppedAreaImageWidthPixels="64" GPano:CroppedAreaImageHeightPixels="32" )"
        R"(GPano:CroppedAreaLeftPixels="80" GPano:PoseHeadingDegrees="9" dc:rights="Mine">)"
        R"(<GPano:CroppedAreaTopPixels>8</GPano:CroppedAreaTopPixels></rdf:Description>)";
    OutputFiles files;
    files.write(folder / "part.png", part,
                {.container = Container::png, .metadata = MetadataChoice::keep});
    files.commit();
    succeed("texq reproject part.png whole.png --to equirect --keep-metadata && texq reproject "
            "part.png view.jpg --to view --size 8");
    const Pixels whole = open("whole.png");
    BOOST_REQUIRE((whole.width == 64 && whole.height == 32));
    for (int index = 0; index < 64 * 32; ++index) {
        const bool is_inside = (index + 24) % 64 < 32 && index / 64 >= 4 && index / 64 < 20;
        BOOST_REQUIRE(first_value(whole, index) == (is_inside ? 200 : 0));
    }
    const std::string xmp = read_image(folder / "whole.png").parts.front().tags.metadata.xmp;
    BOOST_TEST((holds(xmp, "FullPanoWidthPixels=\"64\"") && holds(xmp, "TopPixels>0<") &&
                holds(xmp, "Mine") && !holds(xmp, "Pose")),
               xmp);
    BOOST_TEST((holds(bytes_of("view.jpg"), "dc:rights=\"Mine\"></rdf") &&
                !holds(bytes_of("view.jpg"), "GPano")));
    succeed("texq reproject part.png narrow.png --size 20 --to equirect");
    BOOST_TEST(info("narrow.png")["height"] == 10);
}

BOOST_AUTO_TEST_CASE(every_layout_comes_back_whole) {
    succeed("texq demo sky sky.png && texq reproject sky.png c.ktx2 --to cube --size 24");
    for (const std::string layout : {"cross", "vertical-cross", "strip", "column", "3x2"}) {
        succeed("texq reproject sky.png flat.png --to cube --size 24x24 --layout " + layout +
                " && texq reproject flat.png back.ktx2 --from cube --to cube && texq mip --cube "
                "flat.png made.ktx2 --levels 1");
        BOOST_TEST(info("back.ktx2") == info("c.ktx2"));
        BOOST_TEST(info("made.ktx2") == info("c.ktx2"));
    }
    succeed(
        "texq reproject c.ktx2 f_%s.png --to cube && texq reproject f_%s.png back.ktx2 --to cube");
    BOOST_TEST(info("back.ktx2") == info("c.ktx2"));
}

BOOST_AUTO_TEST_CASE(ffmpeg_has_the_same_conventions) {
    succeed("texq demo sky sky.png");
    for (const auto &[ours, theirs] :
         {std::pair("view --size 240 --yaw 70 --pitch -20 --roll 30",
                    "flat:h_fov=90:v_fov=90:yaw=70:pitch=-20:roll=30:w=240:h=240"),
          {"cube --layout 3x2", "c3x2:w=768:h=512"},
          {"eac", "eac:w=768:h=512"},
          {"octahedral", "octahedron:w=512:h=512"},
          {"fisheye --size 400x200 --fov 200", "fisheye:h_fov=200:v_fov=100:w=400:h=200"}}) {
        succeed(std::string("texq reproject sky.png ours.png --to ") + ours +
                " && ffmpeg -v error -y -i sky.png -vf v360=e:" + theirs + " theirs.png");
        BOOST_TEST(mean_difference("ours.png", "theirs.png") < 3, ours);
    }
}

BOOST_AUTO_TEST_CASE(exr_maps_keep_their_directions_or_their_picture) {
    save_lat_long();
    succeed("exrenvmap -c -w 32 latlong.exr cube.exr && texq mip cube.exr cube.ktx2 && texq "
            "prefilter cube.exr lit.ktx2 --ggx --size 32 --levels 1");
    BOOST_TEST((info("cube.exr")["faces"] == 6 && info("cube.ktx2")["faces"] == 6 &&
                info("cube.ktx2")["width"] == 32));
    for (const Imath::V3d &way :
         {Imath::V3d(2, 1, -1), {-3, 1, 2}, {1, 3, 2}, {1, -3, -2}, {-1, 2, 3}, {-1, -2, -3}}) {
        const std::string direction = " --direction " + std::to_string(way.x) + "," +
                                      std::to_string(way.y) + "," + std::to_string(way.z);
        for (const std::string file : {"latlong.exr", "cube.exr", "cube.ktx2", "lit.ktx2"}) {
            std::istringstream printed(succeed("texq sample " + file + direction));
            for (int axis = 0; axis < 3; ++axis) {
                double part = 0;
                (printed >> part).ignore();
                BOOST_TEST(std::abs(part - 1 - way.normalized()[axis]) < 0.004, file << direction);
            }
        }
    }
    succeed("texq resize flat.exr plain.exr --size 128x64 && texq reproject cube.exr out.exr --to "
            "equirect");
    BOOST_TEST(mean_difference("out.exr", "plain.exr") < 0.02);
    BOOST_TEST(!holds(succeed("exrheader out.exr"), "envmap"));
    succeed("texq reproject latlong.exr out.exr --to view --size 1 --fov 1 --yaw 90 --mirror");
    BOOST_TEST(first_value(open("out.exr"), 0) > 1.99);
    BOOST_TEST(holds(run("texq mip cube.exr column.tif --levels 1").err, "no longer marked"));
    for (const std::string same :
         {"cube.exr --from-layout column", "column.tif --from-layout exr"}) {
        BOOST_TEST(value(same + " --direction 2,3,1") == value("cube.exr --direction 2,3,1"));
    }
    BOOST_TEST(succeed("texq sample latlong.exr --at 0.3,0.4") ==
               succeed("texq sample flat.exr --at 0.3,0.4"));
}

BOOST_AUTO_TEST_CASE(a_sequence_has_the_bytes_of_single_files) {
    succeed("texq demo sky s1.png && cp s1.png s2.png && cp s1.png s3.png && texq reproject s1.png "
            "one.png --to eac --size 20 && texq reproject s#.png o#.png --to eac --size 20 "
            "--frames 1-3 --threads 1");
    BOOST_TEST(same_texels(open("o3.png"), open("one.png")));
}

BOOST_AUTO_TEST_CASE(light_past_half_gets_a_warning) {
    save("bright.exr", make_image(8, 4, grey_float, {{float_bits(100000)}}));
    const std::string job =
        "texq prefilter bright.exr out.ktx2 --irradiance --size 2 -q --harmonics h.json";
    BOOST_TEST(holds(run(job).err, "65504"));
    BOOST_TEST(holds(run("texq reproject bright.exr c.dds --to cube --type half -q").err, "65504"));
    BOOST_TEST(value("out.ktx2 --direction 1,2,3") == 65504);
    BOOST_TEST(run(job + " --type float").err.empty());
    BOOST_TEST(value("out.ktx2 --direction 1,2,3") == 100000, boost::test_tools::tolerance(1e-4));
    BOOST_TEST(nlohmann::json::parse(bytes_of("h.json"))["irradiance"][0][2].get<double>() *
                       0.282095 ==
                   100000,
               boost::test_tools::tolerance(1e-4));
}

BOOST_AUTO_TEST_CASE(mip_says_when_it_replaces_a_cubes_levels) {
    const std::string note = "any prefiltering is lost";
    BOOST_TEST(!holds(run("texq mip --cube %s.png sky.ktx2").err, note));
    succeed("texq prefilter sky.ktx2 lit.ktx2 --ggx --size 4 && texq mip sky.ktx2 bare.dds "
            "--levels 1");
    BOOST_TEST(holds(run("texq mip lit.ktx2 out.dds").err, note));
    BOOST_TEST(holds(run("texq mip --array bare.dds sky.ktx2 out.ktx2").err, note));
    BOOST_TEST(!holds(run("texq mip bare.dds out.dds").err, note));
}

BOOST_AUTO_TEST_CASE(mistakes_are_named_and_write_nothing) {
    save("wide.png", make_image(8, 4, rgba8, {{}}));
    save("nan.exr", make_image(8, 4, grey_float, {{float_bits(NAN)}}));
    succeed("texq mip --cube %s.png c.ktx2 && texq mip --cube %s.png c.dds && head -c -1 c.dds > "
            "short.dds && texq mip --array" +
            six + "few.ktx2 && printf '\\2' | dd of=few.ktx2 bs=1 seek=32 conv=notrunc");
    for (const auto &[command, status, naming] :
         std::vector<std::tuple<std::string, int, std::string>>{
             {"mip --cube px.png nx.png py.png wide.png pz.png nz.png out.ktx2", 1,
              "wide.png is 8x4"},
             {"mip --cube px.png nx.png out.ktx2", 2, "six faces"},
             {"mip --cube wide.png out.ktx2", 1, "4x3"},
             {"mip --cube c.ktx2 c.ktx2 out.ktx2", 2, "--array"},
             {"mip %s.png out.ktx2", 2, "need --cube"},
             {"mip c.ktx2 out.%s%d.png", 2, "a file for each"},
             {"info few.ktx2", 1, "faces, layers or depth"},
             {"reproject wide.png out.png --to cube --size 20000", 2, "16384"},
             {"mip --array px.png out.exr", 2, ".ktx2 or .dds"},
             {"mip c.ktx2 out.tx", 1, "a cube, an array"},
             {"warp c.ktx2 out.png --scale 2", 1, "cube or an array"},
             {"info short.dds", 1, "short.dds"},
             {"sample c.ktx2 --at 0,0", 1, "--direction"},
             {"sample px.png --direction 1,0,0", 1, "--from"},
             {"reproject wide.png out.png --to cube --layout tee", 2, "'tee'"},
             {"reproject wide.png out.png --to view --layout cross", 2, "--layout"},
             {"reproject wide.png out.png --to cube --size 4x24", 2, "square"},
             {"reproject wide.png out.png --to view --fov 180", 2,
              "--fov gives a field of view of 180"},
             {"reproject wide.png out.png --to view --from dual-fisheye --from-fov 90", 2,
              "--from-fov"},
             {"reproject wide.png out.png --to view --from-layout strip", 1, "6x1"},
             {"prefilter wide.png out.ktx2", 2, "--ggx or --irradiance"},
             {"prefilter wide.png out.png --ggx", 2, ".ktx2 or .dds"},
             {"prefilter wide.png out.ktx2 --ggx --size 4 --levels 4", 2, "at most 3"},
             {"prefilter wide.png out.ktx2 --ggx --brdf out.ktx2", 2, "different files"},
             {"prefilter nan.exr out.ktx2 --ggx", 1, "--fix-nonfinite"}}) {
        BOOST_TEST(fails("texq " + command, status, naming), command);
    }
    BOOST_TEST(run("ls out.*").status != 0);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
