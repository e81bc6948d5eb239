// The flags of `resize` and `warp`.
#include "cli/flags/grammar.h"

namespace texq::cli {

void define_resize(Grammar grammar, Options &options) {
    grammar.app
        .add_option("PATHS", options.paths,
                    "IN and OUT. With --out-dir, files and folders to resize")
        ->type_name("")
        ->required();
    const auto side = [&](const char *name, const char *help, std::optional<int> &field) {
        return grammar.flag(name, "N", help, [&field](const FlagText &text) {
            field = text.whole_number(1, TEXQ_MAX_SIDE);
        });
    };
    CLI::Option *const size =
        grammar.flag("--size", "WxH", "The output's size",
                     [&](const FlagText &text) { options.size = text.size(); });
    CLI::Option *const width =
        side("--width", "The output's width; its height keeps the shape", options.width);
    CLI::Option *const height =
        side("--height", "The output's height; its width keeps the shape", options.height);
    grammar.scale()->excludes(size, width, height);
    size->excludes(width, height);
    width->excludes(height);
    const Names fits{{"stretch", 0}, {"contain", 1}, {"cover", 2}, {"pad", 3}};
    grammar.flag("--fit", list_of(fits, "|"),
                 "For a --size of another shape: stretch to it (the default), stay inside it, fill "
                 "it and cut off the rest, or stay inside it and pad with --border",
                 [&options, fits](const FlagText &text) {
                     options.fit = static_cast<Fit>(text.choice(fits));
                 });
    grammar.flag(
        "--kernel", "NAME", list_of(resize_kernel_names(), ", ") + ". By default sharp",
        [&](const FlagText &text) { options.resize_kernel = text.choice(resize_kernel_names()); });
    grammar.addressing("clamp");
    grammar.reading();
    grammar.writing();
    grammar.nonfinite();
    CLI::Option *const out_dir =
        grammar.app
            .add_option("--out-dir", options.out_dir,
                        "Resize many files into this folder, keeping their tree")
            ->type_name("DIR");
    grammar.format("With --out-dir, the outputs' format; by default each input's")->needs(out_dir);
    grammar.frames()->excludes(out_dir);
    grammar.running();
}

void define_warp(Grammar grammar, Options &options) {
    grammar.input("IN");
    grammar.drawn_output();
    CLI::Option *const size = grammar.flag(
        "--size", "WxH", "The output's size; by default the input's, or the scaled one",
        [&](const FlagText &text) { options.size = text.size(); });
    CLI::Option *const matrix = grammar.flag(
        "--matrix", "a,b,c,d,e,f[,g,h,i]",
        "Source (x, y) goes to (ax + by + c, dx + ey + f), over gx + hy + i; centres are at +0.5",
        [&](const FlagText &text) {
            options.matrix = text.numbers({6, 9}, "six or nine numbers");
        });
    grammar.app.add_flag("--inverse", options.inverse,
                         "The matrix maps destination to source, or the corners are the points of "
                         "the source that land on the output's corners");
    CLI::Option *const rotate =
        grammar.flag("--rotate", "DEG", "Turn anticlockwise, centre onto centre",
                     [&](const FlagText &text) { options.rotate = text.finite_number(); });
    CLI::Option *const scale = grammar.scale();
    CLI::Option *const corners =
        grammar.flag("--corners", "x,y,x,y,x,y,x,y|FILE.csv",
                     "Where the top-left, top-right, bottom-right and bottom-left corners land, or "
                     "a table of that with a row for each frame",
                     [&](const FlagText &text) {
                         const std::string extension = std::filesystem::path(text.text).extension();
                         if (std::error_code unknown;
                             (extension.size() > 1 &&
                              std::isalpha(static_cast<unsigned char>(extension[1])) != 0) ||
                             std::filesystem::exists(text.text, unknown)) {
                             options.corner_table = text.text;
                         } else {
                             options.corners = text.numbers({8}, "eight numbers, or a file's name");
                         }
                     });
    matrix->excludes(rotate, scale, corners);
    corners->excludes(rotate, scale);
    CLI::Option *const over =
        grammar.app
            .add_option("--over", options.over,
                        "Lay the result on this plate, whose size and format it gets")
            ->type_name("FILE")
            ->excludes(size);
    CLI::Option *const expand = grammar.app
                                    .add_flag("--expand", options.expand,
                                              "Grow the frame to hold all of the turned picture")
                                    ->needs(rotate)
                                    ->excludes(size, over);
    grammar.app.add_flag("--crop", options.crop, "Cut to the largest upright rectangle inside it")
        ->needs(rotate)
        ->excludes(size, over, expand);
    grammar.choice("--horizon", horizon_names(),
                   "The side of a perspective's horizon to draw: the one with the source's centre, "
                   "the one where gx + hy + i is positive, or both. By default centre, unless only "
                   "the other shows the source",
                   options.horizon);
    grammar
        .flag("--region", "X,Y,W,H", "Draw only this part, with the bytes that it has in the whole",
              [&](const FlagText &text) { options.region = text.region(); })
        ->excludes(over);
    grammar.sampler("By default anisotropic; sharp keeps more detail",
                    "border, or clamp where the picture fills the output");
    over->excludes("--border");
}

} // namespace texq::cli
