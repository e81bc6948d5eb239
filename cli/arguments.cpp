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
        choice("--filter", filter_names(), filter_help, options_.filter);
        address("two modes are across and down. By default " + default_address);
        flag(
            "--border", "V[,V...]",
            "The border colour in the input's units, such as 0 to 255: one value for all channels, "
            "or one each. By default 0",
            [&options = options_](const FlagText &text) {
                options.border = text.numbers({1, 2, 3, 4}, "one to four numbers");
            });
    }

    CLI::App &app;

  private:
    Options &options_;
};

void define_sample(Grammar grammar, Options &options) {
    grammar.input("IMAGE");
    CLI::Option *const at = grammar.flag(
        "--at", "U,V[,LOD]", "A coordinate; 0,0 is the top-left corner and 1,1 the bottom-right",
        [&](const FlagText &text) {
            options.points.push_back(text.numbers({2, 3}, "U,V or U,V,LOD"));
        });
    at->take_all();
    grammar.app.add_option("--coords", options.coordinates, "A table of U, V and optional LOD")
        ->type_name("FILE.csv")
        ->excludes(at);
    grammar.app.add_flag("--q16", options.q16, "U and V are Q16.16 integers: 1.0 is 65536");
    grammar.choice("--type", {{"float", TEXQ_TYPE_FLOAT}},
                   "Print linear values, with integers scaled to 0..1", options.type);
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
        "--matrix", "a,b,c,d,e,f",
        "Source (x, y) goes to (ax + by + c, dx + ey + f); centres are at +0.5",
        [&](const FlagText &text) { options.matrix = text.numbers({6}, "six numbers"); });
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
    matrix->excludes(rotate)->excludes(scale);
    rotate->excludes(scale);
    grammar.sampler("Required: nearest or bilinear", "border, or clamp with --scale");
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
        subcommand("warp", run_warp, "Move, turn, scale or shear an image",
                   "  texq warp in.png out.png --rotate 30 --address mirror --filter bilinear\n"
                   "  texq warp in.png out.png --scale 4 --filter nearest\n"
                   "  texq warp in.exr out.exr --matrix 1,0.2,0,0,1,0 --filter bilinear"),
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
