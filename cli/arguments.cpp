// The command line's grammar and help.
#include "values.h"

#include <CLI/CLI.hpp>

namespace texq::cli {

namespace {

// One subcommand and its flags.
class Grammar {
  public:
    Grammar(CLI::App &program, Options &options, Command &chosen, const char *name, Command command,
            const char *purpose, const char *examples)
        : app(*program.add_subcommand(name, purpose)), options_(options) {
        app.footer(std::string("Examples:\n") + examples);
        app.callback([&chosen, command] { chosen = command; });
    }

    // Calls read(text) each time that the flag is given.
    CLI::Option *flag(const std::string &name, const std::string &form, const std::string &help,
                      const std::function<void(const FlagText &)> &read) {
        return app.add_option(name, CLI::callback_t(), help)
            ->type_name(form)
            ->each([=](const std::string &text) { read({name, text}); });
    }

    template <typename Field>
    CLI::Option *choice(const std::string &name, const Names &names, const std::string &help,
                        Field &field) {
        return flag(name, list_of(names, "|"), help,
                    [&field, names](const FlagText &text) { field = text.choice(names); });
    }

    void input(const char *name) {
        app.add_option(name, options_.input, "A PNG or EXR file")->type_name("")->required();
        choice("--color", color_names(), "How to read colour; by default, as the file says",
               options_.color);
        choice("--alpha", alpha_names(), "How to read alpha; by default, as the file says",
               options_.alpha);
        app.add_option("--backend", options_.backend,
                       "See `texq backends`; all give the same bytes")
            ->type_name("NAME")
            ->transform(CLI::IsMember({"auto", "portable", "avx2", "avx512"}, CLI::ignore_case)
                            .description(""));
        app.add_option("--threads", options_.threads, "0, the default, uses every allowed CPU")
            ->type_name("N")
            ->check(CLI::Range(0, TEXQ_MAX_THREADS).description(""));
        app.add_flag("-q,--quiet", options_.quiet, "Do not say what was assumed or converted");
    }

    void output(const char *help) {
        app.add_option("OUT", options_.output, help)->type_name("")->required();
        choice("--type", type_names(), "The output's type; by default the input's, if it can be",
               options_.type);
    }

    void address(const std::string &help) {
        flag("--address", "MODE[,MODE]", list_of(address_names(), ", ") + "; " + help,
             [&options = options_](const FlagText &text) {
                 options.address = text.choices(address_names(), 2);
             });
    }

    void sampler(const char *filter_help, const std::string &default_address) {
        choice("--filter", filter_names(), filter_help, options_.sampler.filter);
        address("two modes are across and down. By default " + default_address);
        flag(
            "--border", "V[,V...]",
            "The border colour in the input's units, such as 0 to 255: one value for all channels, "
            "or one each. By default 0",
            [&options = options_](const FlagText &text) {
                options.border = text.numbers({1, 2, 3, 4}, "one to four numbers");
            });
        fine_controls();
    }

    CLI::Option *sampler_flag(const char *name, std::uint32_t bit, const char *help) {
        return app.add_flag_callback(
            name, [&flags = options_.sampler.flags, bit] { flags |= bit; }, help);
    }

    void coordinate_units() {
        sampler_flag("--texels", TEXQ_SAMPLER_TEXELS,
                     "Coordinates count texels, with centres at +0.5")
            ->excludes(sampler_flag("--corner-aligned", TEXQ_SAMPLER_CORNER_ALIGNED,
                                    "0 and 1 are the centres of the first and last texels"));
    }

    CLI::App &app;

  private:
    void fine_controls() {
        texq_sampler &sampler = options_.sampler;
        const auto lod = [&](const char *name, const char *help, float &field, std::uint32_t bit) {
            return flag(name, "LOD", help, [&sampler, &field, bit](const FlagText &text) {
                field = static_cast<float>(text.finite_number());
                sampler.flags |= bit;
            });
        };
        for (CLI::Option *option :
             {choice("--mag-filter", first_of(filter_names(), 3), "Where the image is enlarged",
                     sampler.mag_filter),
              choice("--min-filter", first_of(filter_names(), 2),
                     "Within a level, where it is shrunk", sampler.min_filter),
              choice("--mip-filter", mip_filter_names(), "Between levels", sampler.mip_filter),
              flag("--max-anisotropy", "N", "The most probes for a pixel, from 1 to 16",
                   [&sampler](const FlagText &text) {
                       sampler.max_anisotropy = text.whole_number(1, 16);
                   }),
              lod("--lod-bias", "Added to the LOD; below 0 sharpens", sampler.lod_bias, 0),
              lod("--min-lod", "The lowest LOD, after the bias", sampler.min_lod,
                  TEXQ_SAMPLER_MIN_LOD),
              lod("--max-lod", "The highest LOD, after the bias", sampler.max_lod,
                  TEXQ_SAMPLER_MAX_LOD)}) {
            option->group("Finer control than --filter");
        }
    }

    Options &options_;
};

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
    grammar.app
        .add_option("--coords", options.coordinates, "A table with a coordinate on each row")
        ->type_name("FILE.csv")
        ->excludes(at);
    grammar.app.add_flag("--q16", options.q16, "U and V are Q16.16 integers: 1.0 is 65536");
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
    grammar.sampler("By default trilinear", "clamp");
}

void define_mip(Grammar grammar) {
    grammar.input("IN");
    grammar.output("An EXR file, or a PNG or EXR name in which %d stands for the level");
    grammar.address("the box never reaches past an edge, so all give the same chain");
}

void define_warp(Grammar grammar, Options &options) {
    grammar.input("IN");
    grammar.output("A PNG or EXR file");
    grammar.flag("--size", "WxH", "The output's size; by default the input's, or the scaled one",
                 [&](const FlagText &text) { options.size = text.size(); });
    CLI::Option *const matrix = grammar.flag(
        "--matrix", "a,b,c,d,e,f[,g,h,i]",
        "Source (x, y) goes to (ax + by + c, dx + ey + f), over gx + hy + i; centres are at +0.5",
        [&](const FlagText &text) {
            options.matrix = text.numbers({6, 9}, "six or nine numbers");
        });
    grammar.app.add_flag("--inverse", options.inverse, "The matrix maps destination to source")
        ->needs(matrix);
    CLI::Option *const rotate =
        grammar.flag("--rotate", "DEG", "Turn anticlockwise, centre onto centre",
                     [&](const FlagText &text) { options.rotate = text.finite_number(); });
    CLI::Option *const scale =
        grammar.flag("--scale", "S", "Multiply the size", [&](const FlagText &text) {
            options.scale = text.finite_number();
            if (options.scale <= 0) {
                text.refuse("a number above 0");
            }
        });
    CLI::Option *const corners = grammar.flag(
        "--corners", "x,y,x,y,x,y,x,y",
        "Where the top-left, top-right, bottom-right and bottom-left corners land",
        [&](const FlagText &text) { options.corners = text.numbers({8}, "eight numbers"); });
    matrix->excludes(rotate, scale, corners);
    rotate->excludes(scale, corners);
    scale->excludes(corners);
    grammar.flag("--region", "X,Y,W,H",
                 "Draw only this part, with the bytes that it has in the whole",
                 [&](const FlagText &text) { options.region = text.region(); });
    grammar.sampler("By default anisotropic", "border, or clamp with --scale");
}

void define_remap(Grammar grammar, Options &options) {
    grammar.input("IN");
    grammar.app.add_option("MAP", options.map, "Red and green are u and v: an EXR or a 16-bit PNG")
        ->type_name("")
        ->required();
    grammar.output("A PNG or EXR file, which gets the map's size");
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

void define_info(Grammar grammar, Options &options) {
    grammar.input("FILE");
    grammar.app.add_flag("--json", options.json, "Print JSON");
}

} // namespace

Command parse_arguments(int argc, char **argv, Options &options) {
    CLI::App program("A GPU's texture unit as a command: the same bytes on every machine.", "texq");
    program.set_version_flag("--version", std::string("texq ") + texq_version());
    program.footer("`texq SUBCOMMAND --help` lists flags and examples.");
    program.require_subcommand(0, 1);
    Command chosen = nullptr;
    const auto subcommand = [&](auto... description) {
        return Grammar(program, options, chosen, description...);
    };

    define_sample(subcommand("sample", run_sample,
                             "Print filtered texels, one line for each coordinate",
                             "  texq sample brick.png --at 0.5,0.5 --at 1.25,0.5,2 --address wrap\n"
                             "  texq sample sky.exr --coords points.csv --type float"),
                  options);
    define_mip(subcommand("mip", run_mip, "Write a box-filtered mip chain",
                          "  texq mip sky.exr sky_mips.exr\n"
                          "  texq mip brick.png brick_%d.png"));
    define_warp(
        subcommand(
            "warp", run_warp, "Move, turn, scale or tilt an image",
            "  texq warp in.png out.png --rotate 30 --address mirror\n"
            "  texq warp in.png out.png --scale 4 --mag-filter bicubic\n"
            "  texq warp in.exr out.exr --size 640x360 --corners 250,40,390,40,640,360,0,360"),
        options);
    define_remap(subcommand("remap", run_remap, "Draw an image through an ST-map",
                            "  texq remap plate.exr lens.exr undistorted.exr\n"
                            "  texq remap brick.png uv_pass.exr wall.png --address wrap"),
                 options);
    define_stmap(subcommand("stmap", run_stmap, "Write the ST-map that changes nothing",
                            "  texq stmap identity.exr --size 1920x1080"),
                 options);
    define_info(subcommand("info", run_info, "Print a file's size, format and level hashes",
                           "  texq info sky_mips.exr\n"
                           "  texq info brick.png --json"),
                options);
    subcommand("backends", run_backends, "List the back ends that this machine can run",
               "  texq backends");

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
