// The flags of `reproject` and `prefilter`, and those of `sample` that are for directions.
#include "cli/flags/grammar.h"
#include "cli/sphere/layouts.h"

namespace texq::cli {

namespace {

bool is_twice_as_wide(int projection) {
    return projection == TEXQ_PROJECTION_EQUIRECT || projection == TEXQ_PROJECTION_DUAL_FISHEYE;
}

CLI::Option *field_of_view(Grammar &grammar, const char *name, const char *help, double &field) {
    return grammar.flag(name, "DEG", help, [&field](const FlagText &text) {
        field = text.finite_number();
        if (field <= 0 || field > 360) {
            text.refuse("a field of view above 0 and at most 360 degrees");
        }
    });
}

} // namespace

std::vector<CLI::Option *> define_panorama(Grammar &grammar, Options &options) {
    grammar.flag("--layer", "N", "The layer of an array, from 0", [&](const FlagText &text) {
        options.layer = text.whole_number(0, TEXQ_MAX_SIDE);
    });
    return {grammar.choice(
                "--from", projection_names(),
                "The input's projection; by default the file's own, or equirect if it is 2:1",
                options.from),
            field_of_view(grammar, "--from-fov",
                          "Across the input's view or fisheye; by default 90 and 180",
                          options.from_fov),
            grammar.choice("--from-layout", input_layout_names(),
                           "Where the input's faces lie; by default as its shape shows",
                           options.from_layout),
            grammar.app.add_flag("--mirror", options.mirror, "Swap the input's +X and -X")};
}

void define_reproject(Grammar grammar, Options &options) {
    grammar.input("IN");
    grammar.drawn_output();
    texq_reproject_options &how = options.reprojection;
    grammar.choice("--to", projection_names(), "The output's projection", how.projection)
        ->required();
    grammar.flag(
        "--size", "WxH|N",
        "The output's size or its width, or a cube's faces'; by default 1920x1080 for a view, and "
        "otherwise about the input's detail",
        [&](const FlagText &text) {
            // --to is defined first, so it has been read.
            options.size = text.size_or_width(is_twice_as_wide(how.projection) ? 2 : 1);
        });
    const auto angle = [&](const char *name, const char *help, double &field) {
        grammar.flag(name, "DEG", help,
                     [&field](const FlagText &text) { field = text.finite_number(); });
    };
    angle("--yaw", "Turn right", how.yaw);
    angle("--pitch", "Look up", how.pitch);
    angle("--roll", "Tilt the camera clockwise", how.roll);
    field_of_view(grammar, "--fov",
                  "Across a view, by default 90, or across a fisheye, by default 180", how.fov);
    grammar.choice("--layout", layout_names(),
                   "Where a cube's faces go; by default a true cube in KTX2 and DDS, a cross "
                   "elsewhere, and 3x2 for eac. For files, put %s in the name",
                   options.layout);
    define_panorama(grammar, options);
    grammar.sampler("By default sharp", "");
    grammar.app.remove_option(grammar.app.get_option("--address"));
}

void define_prefilter(Grammar grammar, Options &options) {
    grammar.input("SKY");
    grammar.app.add_option("OUT", options.output, "A KTX2 or DDS file")->type_name("");
    const auto kind = [&](const char *name, int value, const char *help) {
        return grammar.app.add_flag_callback(
            name, [&options, value] { options.prefilter = value; }, help);
    };
    CLI::Option *const ggx = kind("--ggx", TEXQ_PREFILTER_GGX,
                                  "Reflections, which get rougher from each level to the next");
    kind("--irradiance", TEXQ_PREFILTER_IRRADIANCE, "Diffuse light, divided by pi")->excludes(ggx);
    grammar
        .choice("--spacing", {{"linear", TEXQ_SPACING_LINEAR}, {"filament", TEXQ_SPACING_FILAMENT}},
                "How roughness grows; by default level k of n has k / (n - 1)", options.spacing)
        ->needs(ggx);
    grammar.flag("--size", "N", "A face's side; by default 256, or 32 for irradiance",
                 [&](const FlagText &text) {
                     options.size = text.size_or_width();
                     if (options.size->width != options.size->height ||
                         options.size->width > TEXQ_MAX_PREFILTER_SIDE) {
                         text.refuse("a side from 1 to " + std::to_string(TEXQ_MAX_PREFILTER_SIDE));
                     }
                 });
    grammar.flag(
        "--levels", "N", "How many to write; by default down to 1x1",
        [&](const FlagText &text) { options.levels = text.whole_number(1, TEXQ_MAX_SIDE); });
    grammar.choice("--type", {{"half", TEXQ_TYPE_HALF}, {"float", TEXQ_TYPE_FLOAT}},
                   "The cube's type; by default half", options.type);
    grammar.compressing("For the cube: bc6h, or in KTX2 astc-hdr-4x4 to astc-hdr-12x12");
    grammar.app
        .add_option("--harmonics", options.harmonics,
                    "Write the nine coefficients of spherical harmonics")
        ->type_name("FILE.json");
    grammar.app
        .add_option("--brdf", options.brdf,
                    "Write the split sum's table as a KTX2, DDS, EXR, TIFF or PNG file")
        ->type_name("FILE");
    define_panorama(grammar, options);
    grammar.nonfinite();
    grammar.app.remove_option(grammar.app.get_option("--keep-nonfinite"));
}

} // namespace texq::cli
