// The flags of `resample` and `lut`.
#include "cli/flags/grammar.h"

namespace texq::cli {

void define_resample(Grammar grammar, Options &options) {
    grammar.input("IN");
    grammar.app.add_option("OUT", options.output, "A KTX2 or DDS file")->type_name("")->required();
    grammar.writing();
    grammar.flag("--size", "WxHxD",
                 "The output's size. With no --matrix, the volume is stretched to it",
                 [&](const FlagText &text) { options.volume_size = text.volume_size(); });
    grammar.flag(
        "--matrix", "A,...,L",
        "3x4, row by row: it takes the output's x, y, z and 1 to the input's x, y and z, "
        "with voxel centres at whole numbers",
        [&](const FlagText &text) { options.matrix = text.finite_numbers(12, "twelve numbers"); });
    texq_resample_options &how = options.resampling;
    CLI::Option *const interpolation = grammar.choice("--interpolation",
                                                      {{"nearest", TEXQ_INTERPOLATION_NEAREST},
                                                       {"linear", TEXQ_INTERPOLATION_LINEAR},
                                                       {"cubic", TEXQ_INTERPOLATION_CUBIC},
                                                       {"b-spline", TEXQ_INTERPOLATION_B_SPLINE}},
                                                      "By default linear", how.interpolation);
    grammar.choice(
        "--boundary",
        {{"nearest", TEXQ_BOUNDARY_NEAREST},
         {"constant", TEXQ_BOUNDARY_CONSTANT},
         {"grid-constant", TEXQ_BOUNDARY_GRID_CONSTANT},
         {"mirror", TEXQ_BOUNDARY_MIRROR},
         {"reflect", TEXQ_BOUNDARY_REFLECT},
         {"wrap", TEXQ_BOUNDARY_WRAP},
         {"grid-wrap", TEXQ_BOUNDARY_GRID_WRAP}},
        "As in SciPy; by default grid-constant with --matrix or --border, and otherwise nearest",
        options.boundary);
    grammar.border();
    grammar.app
        .add_flag_callback(
            "--labels", [&how] { how.flags |= TEXQ_RESAMPLE_LABELS; },
            "Give each voxel the texel that has the most weight, for a segmentation")
        ->excludes(interpolation);
    grammar.app.add_flag_callback(
        "--no-antialias", [&how] { how.flags &= ~std::uint32_t{TEXQ_RESAMPLE_ANTIALIAS}; },
        "Do not filter where the volume shrinks");
    grammar.nonfinite();
}

void define_lut(Grammar grammar, Options &options) {
    grammar.file("IN")->required();
    grammar.app.add_option("TABLE", options.lut, "A .cube file")->type_name("")->required();
    grammar.output();
    grammar.choice("--interpolation", lut_interpolation_names(), "By default tetrahedral",
                   options.lut_interpolation);
    grammar.frames();
    grammar.channels();
    grammar.running();
}

} // namespace texq::cli
