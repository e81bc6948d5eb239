// The flags of `mip` that say how one file is baked.
#include "cli/flags/grammar.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string.hpp>

#include <regex>

namespace texq::cli {

namespace {

// In a rule, it undoes what the command said.
void take_role(Options &options, Role role) {
    const auto is_data = [](std::optional<Role> kind) {
        return kind == Role::normal || kind == Role::data;
    };
    if (is_data(role)) {
        options.color = TEXQ_COLOR_LINEAR;
        options.alpha = TEXQ_ALPHA_DATA;
    } else {
        options.color.reset();
        options.alpha = is_data(options.role) ? std::nullopt : options.alpha;
    }
    options.role = role;
}

void define_purpose(Grammar &grammar, Options &options) {
    const Names platforms{{"desktop", 0}, {"mobile", 1}, {"web", 2}, {"none", -1}};
    const Names roles{{"color", 0}, {"normal", 1}, {"data", 2}, {"hdr", 3}};
    grammar.flag("--for", list_of(platforms, "|"),
                 "Pick a format and a size that engines there load, unless other flags do",
                 [&options, platforms](const FlagText &text) {
                     const int choice = text.choice(platforms);
                     options.platform =
                         choice < 0 ? std::nullopt : std::optional(static_cast<Platform>(choice));
                     // In a rule, it replaces the command's format.
                     if (options.platform) {
                         options.blocks = {};
                         options.blocks_are_given = false;
                     }
                 });
    grammar.flag("--role", list_of(roles, "|"),
                 "What the texels are; by default hdr if they are floats, data if they are linear, "
                 "and otherwise color",
                 [&options, roles](const FlagText &text) {
                     take_role(options, static_cast<Role>(text.choice(roles)));
                 });
    grammar.flag("--report", "FILE.html",
                 "Write a page with each texture's thumbnail, format, size and PSNR",
                 [&](const FlagText &text) {
                     if (!boost::iends_with(text.text, ".html") &&
                         !boost::iends_with(text.text, ".htm")) {
                         text.refuse("a name that ends in .html");
                     }
                     options.report = text.text;
                 });
}

void define_sizes(Grammar &grammar, Options &options) {
    const auto side = [&](const char *name, const char *help, int &field) {
        grammar.flag(name, "N", help, [&field](const FlagText &text) {
            field = text.whole_number(0, TEXQ_MAX_SIDE);
        });
    };
    side("--max-size", "Shrink the picture if a side is longer, and keep its shape",
         options.max_size);
    grammar.app.add_flag("--pow2,!--no-pow2", options.pow2,
                         "Stretch each side to the nearest power of two");
    side("--multiple-of", "Stretch each side to the nearest multiple", options.multiple_of);
}

int channel_number(char letter) {
    return static_cast<int>(std::string_view("rgba").find(static_cast<char>(std::tolower(letter))));
}

PackedChannel packed_channel(const FlagText &text) {
    std::smatch parts;
    if (!std::regex_match(text.text, parts,
                          std::regex("([rgba])=(.+?)(?::(1-)?([rgba]))?", std::regex::icase))) {
        text.refuse("CHANNEL=FILE[:CHANNEL], such as g=rough.png, g=gloss.png:1-a or b=0");
    }
    const int channel = channel_number(text.text.front());
    if (const std::optional<double> value = parse_number(parts.str(2));
        value && !parts[4].matched) {
        return {
            .channel = channel, .file = {}, .offset = FlagText{text.flag, parts.str(2)}.share()};
    }
    const bool is_inverted = parts[3].matched;
    return {channel, parts.str(2), parts[4].matched ? channel_number(text.text.back()) : 0,
            is_inverted ? -1.0 : 1.0, is_inverted ? 1.0 : 0.0};
}

void define_channels(Grammar &grammar, Options &options) {
    grammar.flag("--swizzle", "LETTERS", "Rearrange the channels: 1, 3 or 4 of r, g, b, a, 0 and 1",
                 [&](const FlagText &text) {
                     options.swizzle = boost::erase_all_copy(boost::to_lower_copy(text.text), ",");
                     if (!std::regex_match(options.swizzle, std::regex("[rgba01]|[rgba01]{3,4}"))) {
                         text.refuse("1, 3 or 4 of r, g, b, a, 0 and 1, such as bgra or rg0");
                     }
                 });
    grammar
        .flag("--pack", "CHANNEL=FILE[:CHANNEL]",
              "Take r, g, b or a from another file, or from a number. :1-r inverts it. In a rule, "
              "the file lies beside the input, and its first * is the glob's",
              [&](const FlagText &text) {
                  const PackedChannel wanted = packed_channel(text);
                  std::erase_if(options.packed, [&](const PackedChannel &earlier) {
                      return earlier.channel == wanted.channel;
                  });
                  options.packed.push_back(wanted);
              })
        ->take_all();
    grammar.app.add_flag("--flip-green,!--no-flip-green", options.flip_green,
                         "Turn a normal map from DirectX's green to OpenGL's, or back");
    grammar.app.add_flag(
        "--bleed,!--no-bleed", options.bleed,
        "Fill clear texels with nearby colour, so that a GPU draws no dark outline");
}

} // namespace

void define_mip_file(Grammar &grammar, Options &options) {
    // Flags are read in this order, so that a --color or --alpha beside it is seen to disagree.
    define_purpose(grammar, options);
    grammar.app
        .add_flag_callback(
            "--normal-map", [&] { take_role(options, Role::normal); },
            "Texels are unit vectors, which each level renormalises")
        ->excludes("--role");
    grammar.flag("--coverage", "CUTOFF",
                 "Keep the share of texels whose alpha is at least this, from 0 to 1",
                 [&](const FlagText &text) {
                     options.coverage =
                         static_cast<float>(std::clamp(text.finite_number(), 0.0, 2.0));
                     if (options.coverage == 0 || options.coverage > 1) {
                         text.refuse("a number above 0 and at most 1");
                     }
                 });
    grammar.flag(
        "--levels", "N", "The most levels to write, level 0 included",
        [&](const FlagText &text) { options.levels = text.whole_number(1, TEXQ_MAX_SIDE); });
    define_sizes(grammar, options);
    define_channels(grammar, options);
    grammar.reducing();
    grammar.addressing("clamp");
    grammar.reading();
    grammar.writing();
    grammar.format("With --out-dir: exr, tx, ktx2 or dds; or png, jpg or webp for a file a level");
}

} // namespace texq::cli
