// The subcommands, with their own flags and help.
#include "cli/demo/demos.h"
#include "cli/flags/grammar.h"

namespace texq::cli {

namespace {

void define_sample(Grammar grammar, Options &options) {
    grammar.input("IMAGE");
    CLI::Option *const at = grammar.flag(
        "--at", "U,V[,LOD]",
        "A coordinate; 0,0 is the top-left corner and 1,1 the bottom-right. In place of the LOD, "
        "four derivatives may follow: du/dx, dv/dx, du/dy and dv/dy",
        [&](const FlagText &text) {
            options.points.push_back(
                text.numbers({2, 3, 6}, "U,V, and then a LOD or four derivatives or neither"));
        });
    at->take_all();
    CLI::Option *const at3 = grammar.flag(
        "--at3", "U,V,W[,LOD]",
        "A coordinate in a 3D texture; W runs from the first slice to the last",
        [&](const FlagText &text) {
            options.points.push_back(text.numbers({3, 4}, "U,V,W, and then an optional LOD"));
            options.has_w = true;
        });
    at3->take_all()->excludes(at);
    CLI::Option *const table =
        grammar.app
            .add_option("--coords", options.coordinates, "A table with a coordinate on each row")
            ->type_name("FILE.csv")
            ->excludes(at, at3);
    CLI::Option *const q16 =
        grammar.app.add_flag("--q16", options.q16, "U, V and W are Q16.16 integers: 1.0 is 65536");
    CLI::Option *const direction =
        grammar.flag("--direction", "X,Y,Z[,LOD]",
                     "In a cube or a panorama; +Y is up. In place of the LOD, six derivatives may "
                     "follow: those of X, Y and Z across, and then down",
                     [&](const FlagText &text) {
                         options.directions.push_back(text.numbers(
                             {3, 4, 9}, "X,Y,Z, and then a LOD or six derivatives or neither"));
                     });
    direction->take_all()->excludes(at, at3, table, q16);
    for (CLI::Option *const option : define_panorama(grammar, options)) {
        option->needs(direction);
    }
    CLI::Option *const compare = grammar.choice(
        "--compare", compare_names(),
        "Print the share of the taps that --reference passes against, as in a shadow map",
        options.sampler.compare);
    compare->needs(grammar
                       .flag("--reference", "DEPTH",
                             "For --compare; integer texels count from 0 to 1",
                             [&](const FlagText &text) {
                                 options.reference = static_cast<float>(text.finite_number());
                             })
                       ->needs(compare));
    grammar.flag("--missing", "V[,V...]",
                 "For a name with <UDIM>: the colour where it has no file, in the input's units",
                 [&](const FlagText &text) { options.missing = text.colour(); });
    grammar.coordinate_units();
    grammar.sampler_flag("--v-up", TEXQ_SAMPLER_V_UP, "V counts up from the bottom edge");
    CLI::Option *const type =
        grammar.choice("--type", {{"float", TEXQ_TYPE_FLOAT}},
                       "Print linear values, with integers scaled to 0..1", options.type);
    grammar
        .choice("--query", {{"lod", TEXQ_RESULT_LOD}, {"index", TEXQ_RESULT_INDEX}},
                "Print the LOD, or the nearest texel's column and row (-1 in the border)",
                options.query)
        ->excludes(type);
    grammar.sampler("By default trilinear", "clamp", true);
    direction->excludes("--address");
}

void define_mip(Grammar grammar, Options &options) {
    grammar.app
        .add_option("PATHS", options.paths,
                    "IN and OUT: an EXR, TX, KTX2 or DDS file, or a name in which %d stands for "
                    "the level. With --out-dir, files and folders to convert")
        ->type_name("")
        ->required();
    define_mip_file(grammar, options);
    CLI::Option *const format = grammar.app.get_option("--format");
    CLI::Option *const out_dir =
        grammar.app
            .add_option("--out-dir", options.out_dir,
                        "Convert many files into this folder, keeping their tree")
            ->type_name("DIR")
            ->needs(format);
    format->needs(out_dir);
    grammar.app
        .add_flag("--cube", options.cube,
                  "Make a cube of six files, in the order +X -X +Y -Y +Z -Z, of a name with %s for "
                  "px to nz, or of one picture of a cross or a strip")
        ->excludes(out_dir);
    grammar.app
        .add_flag("--array", options.array,
                  "Make an array with a layer for each file, or with --cube for each six")
        ->excludes(out_dir);
    grammar.app
        .add_flag("--volume", options.volume, "Make a 3D texture with a slice for each file")
        ->excludes(out_dir)
        ->excludes("--cube", "--array");
    grammar
        .flag("--rule", "'GLOB=FLAGS'", "More flags for the files that match; later rules win",
              [&](const FlagText &text) {
                  const std::size_t equals = text.text.find('=');
                  if (equals == 0 || equals == std::string::npos) {
                      text.refuse("GLOB=FLAGS, such as '*_normal.*=--normal-map'");
                  }
                  options.rules.push_back(
                      {text.text.substr(0, equals), text.text.substr(equals + 1)});
                  Options trial;
                  apply_rule(options.rules.back(), trial);
              })
        ->take_all()
        ->needs(out_dir);
    grammar.app.add_flag(
        "--update", options.update,
        "Skip outputs that are newer than their input and were made with the same flags");
    grammar.running();
}

void define_remap(Grammar grammar, Options &options) {
    grammar.input("IN");
    grammar.app.add_option("MAP", options.map, "Red and green are u and v: an EXR or a 16-bit PNG")
        ->type_name("")
        ->required();
    grammar.drawn_output();
    grammar.app.add_flag("--v-down", options.v_down, "The map's v counts down from the top edge");
    grammar.coordinate_units();
    grammar.sampler("By default anisotropic", "border");
}

void define_stmap(Grammar grammar, Options &options) {
    grammar.app.add_option("OUT", options.output, "An EXR file")->type_name("")->required();
    grammar
        .flag("--size", "WxH", "The map's size",
              [&](const FlagText &text) { options.size = text.size(); })
        ->required();
    grammar.app.add_flag("--v-down", options.v_down, "v counts down from the top edge");
}

void define_demo(Grammar grammar, Options &options) {
    grammar
        .flag("NAME", "", list_of(demo_names(), ", "),
              [&](const FlagText &text) { options.demo = text.choice(demo_names()); })
        ->required();
    grammar.app.add_option("OUT", options.output, "A PNG file")->type_name("")->required();
    grammar.app
        .add_option("--table", options.table,
                    "For address: the texel that each mode reads, as a .csv or .json file")
        ->type_name("FILE");
    grammar.running();
}

void define_info(Grammar grammar, Options &options) {
    grammar.input("FILE");
    grammar.app.add_flag("--json", options.json, "Print JSON");
}

} // namespace

void apply_rule(const Rule &rule, Options &options) {
    CLI::App flags;
    flags.set_help_flag();
    Grammar grammar(flags, options);
    define_mip_file(grammar, options);
    try {
        flags.parse(rule.flags);
    } catch (const std::runtime_error &failure) {
        throw UsageError("--rule for '" + rule.glob + "': " + failure.what());
    }
}

Command parse_arguments(int argc, char **argv, Options &options) {
    CLI::App program("A GPU's texture unit as a command: the same bytes on every machine.", "texq");
    program.set_version_flag("--version", std::string("texq ") + texq_version());
    program.footer("`texq SUBCOMMAND --help` lists flags and examples.");
    program.require_subcommand(0, 1);
    Command chosen = nullptr;
    const auto subcommand = [&](const char *name, Command command, const char *purpose,
                                const char *examples) {
        CLI::App &app = *program.add_subcommand(name, purpose);
        app.footer(std::string("Examples:\n") + examples);
        app.callback([&chosen, command] { chosen = command; });
        return Grammar(app, options);
    };

    define_sample(subcommand("sample", run_sample,
                             "Print filtered texels, one line for each coordinate",
                             "  texq sample brick.png --at 0.5,0.5 --at 1.25,0.5,2 --address wrap\n"
                             "  texq sample sky.exr --coords points.csv --type float\n"
                             "  texq sample 'wood.<UDIM>.tx' --at 1.5,0.5 --missing 255,0,255\n"
                             "  texq sample fog.ktx2 --at3 0.5,0.5,0.25 --at3 0.5,0.5,0.25,1.5\n"
                             "  texq sample sky.ktx2 --direction 0,1,0 --direction 1,0,1,2.5"),
                  options);
    define_mip(
        subcommand("mip", run_mip, "Write a mip chain as a texture file",
                   "  texq mip sky.exr sky.tx --kernel lanczos3 --address wrap,clamp\n"
                   "  texq mip leaf.png leaf.ktx2 --coverage 0.5 --compress astc-6x6\n"
                   "  texq mip brick.png brick_%d.png\n"
                   "  texq mip ao.png orm.dds --pack g=rough.png --pack b=metal.png --for desktop\n"
                   "  texq mip --cube px.png nx.png py.png ny.png pz.png nz.png sky.ktx2\n"
                   "  texq mip --volume slice_*.png fog.ktx2\n"
                   "  texq mip art --out-dir baked --format dds --rule '*_n.*=--normal-map'"),
        options);
    define_resize(
        subcommand(
            "resize", run_resize, "Make an image larger or smaller, and keep it sharp",
            "  texq resize photo.jpg small.jpg --width 1280\n"
            "  texq resize plate.####.exr hd.####.exr --size 1920x1080 --fit pad --frames 1-50\n"
            "  texq resize photos --out-dir thumbs --size 256x256 --fit cover --format webp"),
        options);
    define_warp(
        subcommand(
            "warp", run_warp, "Move, turn, scale or tilt an image",
            "  texq warp in.png out.png --rotate 30 --address mirror\n"
            "  texq warp in.png out.png --rotate 2 --crop --filter sharp\n"
            "  texq warp ui.png out.####.png --corners track.csv --over shot.####.png --frames "
            "1-50\n"
            "  texq warp in.exr out.exr --size 640x360 --corners 250,40,390,40,640,360,0,360"),
        options);
    define_remap(subcommand("remap", run_remap, "Draw an image through an ST-map",
                            "  texq remap plate.exr lens.exr undistorted.exr\n"
                            "  texq remap in.####.exr lens.exr out.####.exr --frames 1001-1100\n"
                            "  texq remap brick.png uv_pass.exr wall.png --address wrap"),
                 options);
    define_stmap(subcommand("stmap", run_stmap, "Write the ST-map that changes nothing",
                            "  texq stmap identity.exr --size 1920x1080"),
                 options);
    define_reproject(
        subcommand("reproject", run_reproject,
                   "Turn a panorama or a cube into another, or into a view",
                   "  texq reproject pano.jpg view.jpg --to view --yaw 40 --pitch 10 --fov 75\n"
                   "  texq reproject sky.hdr sky.ktx2 --to cube --size 1024 --type half\n"
                   "  texq reproject cross.png pano.png --from cube --to equirect"),
        options);
    define_prefilter(
        subcommand("prefilter", run_prefilter,
                   "Make the cubes and tables that light a scene by a sky",
                   "  texq prefilter sky.exr specular.ktx2 --ggx --brdf brdf.ktx2\n"
                   "  texq prefilter sky.exr diffuse.ktx2 --irradiance --harmonics sky.json"),
        options);
    define_resample(
        subcommand(
            "resample", run_resample, "Stretch, move or turn a volume",
            "  texq resample scan.ktx2 small.ktx2 --size 128x128x96\n"
            "  texq resample organs.ktx2 moved.ktx2 --matrix 0,1,0,0,1,0,0,0,0,0,1,2.5 --labels"),
        options);
    define_lut(subcommand("lut", run_lut, "Grade an image by a colour table",
                          "  texq lut photo.png look.cube graded.png\n"
                          "  texq lut log.####.exr show.cube out.####.png --frames 1-50"),
               options);
    define_render(
        subcommand(
            "render", run_render, "Draw a mesh with a texture and a light",
            "  texq render cube cube.png --texture brick.png\n"
            "  texq render rock.obj rock.png --texture rock_d.png --normals rock_n.png\n"
            "  texq render plane land.png --texture map.png --heights dem.png --displace 0.1"),
        options);
    define_normals(subcommand("normals", run_normals, "Make a normal map from a height map",
                              "  texq normals height.png normals.png --address wrap\n"
                              "  texq normals height.exr normals.dds --green-down --compress bc5"),
                   options);
    define_demo(subcommand("demo", run_demo, "Draw one of the manual's pictures",
                           "  texq demo floor floor.png\n"
                           "  texq demo address address.png --table address.csv"),
                options);
    define_info(subcommand("info", run_info, "Print a file's size, format and level hashes",
                           "  texq info sky_mips.exr\n"
                           "  texq info brick.png --json"),
                options);
    subcommand("backends", run_backends, "List the back ends that this machine can run",
               "  texq backends");
    subcommand("verify", run_verify, "Check that each back end here gives the committed hashes",
               "  texq verify\n"
               "  texq verify --backend opencl")
        .backend("Check only this one");

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success &help_or_version) {
        program.exit(help_or_version);
        return nullptr;
    } catch (const CLI::ParseError &failure) {
        throw UsageError(std::string(failure.what()) + " (see --help)");
    }
    if (chosen == nullptr) {
        throw UsageError("name a subcommand (see --help)");
    }
    return chosen;
}

} // namespace texq::cli
