// The flags of `mip` that make a texture ready for an engine.
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

namespace texq::test {
namespace {

constexpr TexelFormat srgb_rgb{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB};

struct Bakery : Workspace {
    Bakery() {
        paint("rgb.png", 30, 22, srgb_rgb,
              [](int x, int y) { return texel(8 * x, 4 * x + y, 99); });
    }

    static Texel texel(int red, int green = 0, int blue = 0, int alpha = 0) {
        return std::bit_cast<Texel>(std::array{red, green, blue, alpha});
    }

    void paint(const std::string &name, int width, int height, const TexelFormat &format,
               const std::function<Texel(int, int)> &at) const {
        const Pixels pixels(width, height, format);
        for (int index = 0; index < width * height; ++index) {
            store(pixels, index % width, index / width, at(index % width, index / width));
        }
        save(name, pixels);
    }

    void flat(const std::string &name, const TexelFormat &format, const Texel &colour,
              int side = 8) const {
        paint(name, side, side, format, [&](int, int) { return colour; });
    }

    void light(const std::string &name, double red, double green, double blue) const {
        flat(name, {TEXQ_TYPE_FLOAT, 3}, {float_bits(red), float_bits(green), float_bits(blue)});
    }

    [[nodiscard]] nlohmann::json info(const std::string &name) const {
        return nlohmann::json::parse(succeed("texq info --json " + name));
    }

    // The blocks, type, channels, colour space and size that some flags give.
    [[nodiscard]] std::string baked(const std::string &arguments) const {
        succeed("texq mip " + arguments + " out.ktx2");
        const nlohmann::json found = info("out.ktx2");
        std::string text;
        for (const char *key : {"blocks", "type", "channels", "color", "width", "height"}) {
            text +=
                (found[key].is_string() ? found[key].get<std::string>() : found[key].dump()) + ' ';
        }
        return text;
    }

    [[nodiscard]] std::string first_texel(const std::string &arguments) const {
        succeed("texq mip " + arguments + " out.ktx2");
        return first_row("out.ktx2");
    }

    [[nodiscard]] std::vector<Pixels> levels(const std::string &name) const {
        return read_image(folder / name, {.stacks = true}).picture().levels;
    }
};

double share_from(const Pixels &level, std::uint32_t least_alpha) {
    int passing = 0;
    for (int index = 0; index < level.width * level.height; ++index) {
        passing += load(level, index, 0)[3] >= least_alpha ? 1 : 0;
    }
    return 1.0 * passing / level.width / level.height;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(bake, Bakery)

BOOST_AUTO_TEST_CASE(each_platform_and_role_has_its_format) {
    light("sky.exr", 9, 1, 0.5);
    flat("grey.png", srgb_grey, {77});
    flat("deep.png", {TEXQ_TYPE_U16, 3}, {1000, 2000, 3000});
    for (const auto &[arguments, expected] :
         std::initializer_list<std::pair<const char *, const char *>>{
             {"rgb.png --for desktop", "bc7 u8 4 srgb 32 24 "},
             {"rgb.png --for desktop --role normal", "bc5 u8 3 linear 32 24 "},
             {"rgb.png --for desktop --normal-map", "bc5 u8 3 linear 32 24 "},
             {"grey.png --for desktop --role data", "bc7 u8 4 linear 8 8 "},
             {"sky.exr --for desktop", "bc6h half 3 linear 8 8 "},
             {"sky.exr --for desktop --role color", "bc7 u8 4 srgb 8 8 "},
             {"deep.png --for desktop --role color", "bc7 u8 4 srgb 8 8 "},
             {"rgb.png --for MOBILE", "astc-4x4 u8 4 srgb 32 24 "},
             {"rgb.png --for mobile --compress astc-6x5", "astc-6x5 u8 4 srgb 30 20 "},
             {"sky.exr --for mobile", "none half 4 linear 8 8 "},
             {"rgb.png --for web", "none u8 4 srgb 30 22 "},
             {"grey.png --for web --role data", "none u8 4 linear 8 8 "},
             {"rgb.png --for desktop --compress none", "none u8 4 srgb 30 22 "}}) {
        BOOST_TEST(baked(arguments) == expected, arguments << " gives " << baked(arguments));
    }
    // Engines read roughness from green.
    BOOST_TEST(first_texel("grey.png --for desktop --role data") == "77,77,77,255 ");
    BOOST_TEST(fails("texq mip rgb.png out.dds --for mobile", 2, "KTX2"));
}

BOOST_AUTO_TEST_CASE(a_rules_role_replaces_the_commands) {
    succeed("texq mip rgb.png --out-dir out --format dds --for desktop --role normal --rule "
            "'*=--role color'");
    BOOST_TEST(info("out/rgb.dds")["blocks"] == "bc7");
    BOOST_TEST(info("out/rgb.dds")["color"] == "srgb");
}

BOOST_AUTO_TEST_CASE(a_rule_can_undo_the_commands_flags) {
    const std::string command = "texq mip rgb.png --out-dir out --format ktx2 --effort fast --zstd "
                                "--max-size 8 --color linear ";
    succeed(command +
            "--for web --rule '*=--for none --no-zstd --max-size 0 --role color --format tx'");
    BOOST_TEST(same_texels(open("out/rgb.tx"), open("rgb.png")));
    succeed(command + "--compress bc1 --rule '*=--for desktop'");
    BOOST_TEST(info("out/rgb.ktx2")["blocks"] == "bc7");
}

BOOST_AUTO_TEST_CASE(packed_data_stays_linear_and_packed_alpha_keeps_the_colour) {
    flat("grey.png", srgb_grey, {128});
    light("half.exr", 0.25, 0.25, 0.25);
    for (const std::string flags : {"--compress bc7", "--for desktop", "--for web --role color"}) {
        BOOST_TEST(first_texel("grey.png --pack g=half.exr --pack b=0 " + flags) ==
                   "128,64,0,255 ");
    }
    const std::uint32_t quarter = float_bits(0.25);
    flat("faint.exr", {TEXQ_TYPE_FLOAT, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_PREMULTIPLIED},
         {quarter, quarter, quarter, quarter});
    BOOST_TEST(first_texel("faint.exr --type u8 --pack a=grey.png") == "255,255,255,128 ");
    BOOST_TEST(baked("faint.exr --for desktop") == "none half 4 linear 8 8 ");
    BOOST_TEST(baked("grey.png --pack a=half.exr") == "none u8 4 srgb 8 8 ");
}

BOOST_AUTO_TEST_CASE(a_packed_file_is_not_lost) {
    flat("rgba.png", srgb_straight, {10, 20, 30, 40});
    const std::string command = "texq mip rgb.png rgba.png --out-dir out --format dds --rule ";
    for (const std::string rules :
         {"'rgb.*=--pack g=rgba.png:a'", "'rgb.*=--pack g=rgba.png' --rule 'rgba.*=--bleed'"}) {
        BOOST_TEST(succeed("rm -rf out; " + command + rules + " && ls out | wc -l") == "2\n");
    }
    BOOST_TEST(
        fails("cp rgba.png rgb_0.png; texq mip rgb.png --out-dir . --format png --pack a=rgb_0.png",
              1, "overwrite"));
}

BOOST_AUTO_TEST_CASE(a_resized_cut_out_keeps_its_colours_and_stays_opaque) {
    Random random(5);
    paint("bush.png", 90, 90, srgb_straight, [&](int x, int y) {
        const bool shows = x < 20 || (x * x + 3 * y * y) % 701 < 200;
        return shows ? texel(60, 150 + random.below(51), 40, 255) : Texel{};
    });
    succeed("texq warp bush.png bush.exr --scale 1");
    for (const std::string arguments :
         {"bush.png --multiple-of 4", "bush.png --max-size 50", "bush.exr --multiple-of 4"}) {
        succeed("texq mip " + arguments + " out.dds --type u8 --bleed --coverage 0.2");
        const texq_measures found = measured(best_context(), open("out.dds"));
        BOOST_TEST((255 * found.least[1] > 135 && 255 * found.most[1] < 215),
                   arguments << " has greens of " << 255 * found.least[1] << " to "
                             << 255 * found.most[1]);
        BOOST_TEST(found.most[3] == 1);
    }
    succeed("texq mip bush.png out.ktx2 --coverage 0.2 --compress astc-10x10");
    BOOST_TEST(load(open("out.ktx2"), 3, 3)[3] == 255);
}

BOOST_AUTO_TEST_CASE(the_report_sees_errors_above_white_and_below_black) {
    Random random(6);
    for (const int sign : {1, -1}) {
        paint("noise.exr", 8, 8, {TEXQ_TYPE_FLOAT, 3}, [&](int, int) {
            return Texel{float_bits(sign * (2 + random.below(50))),
                         float_bits(sign * (2 + random.below(50))), float_bits(sign * 2)};
        });
        succeed("texq mip noise.exr out.dds --compress bc6h-signed --report page.html");
        BOOST_TEST(holds(bytes_of("page.html"), " dB"));
    }
}

BOOST_AUTO_TEST_CASE(sizes_are_fitted_before_the_chain_is_built) {
    for (const auto &[flags, size] : std::initializer_list<std::pair<std::string, std::string>>{
             {"--max-size 15", "15 11 "},
             {"--max-size 99", "30 22 "},
             {"--pow2", "32 16 "},
             {"--pow2 --max-size 31", "16 16 "},
             {"--multiple-of 4", "32 24 "},
             {"--multiple-of 4 --max-size 30", "28 24 "},
             {"--multiple-of 64", "64 64 "}}) {
        BOOST_TEST(baked("rgb.png " + flags) == "none u8 3 srgb " + size);
    }
    succeed("texq resize rgb.png small.png --width 15 && texq mip small.png two.ktx2");
    succeed("texq mip --array rgb.png rgb.png one.ktx2 --max-size 15");
    const std::vector<Pixels> layers = levels("one.ktx2");
    for (std::size_t index = 0; const Pixels &level : levels("two.ktx2")) {
        BOOST_TEST(same_texels(layers.at(index++).rows(level.height, level.height), level));
    }
    BOOST_TEST(fails("texq mip rgb.png out.dds --max-size 3 --multiple-of 4", 2, "more than"));
    BOOST_TEST(fails("texq mip rgb.png out.dds --pow2 --multiple-of 6", 2, "power of two"));
    BOOST_TEST(holds(run("texq mip -q rgb.png out.dds --compress bc7").err, "Direct3D refuses"));
    BOOST_TEST(run("texq mip -q rgb.png out.dds --compress bc7 --multiple-of 4").err == "");
}

BOOST_AUTO_TEST_CASE(channels_are_swizzled_flipped_and_packed) {
    flat("rgba.png", srgb_straight, {10, 20, 30, 40});
    flat("grey.png", srgb_grey, {77});
    flat("small.png", srgb_grey, {5}, 2);
    flat("deep.png", {TEXQ_TYPE_U16, 1}, {1000});
    BOOST_TEST(first_texel("rgba.png --swizzle BGRA") == "30,20,10,40 ");
    BOOST_TEST(info("out.ktx2")["alpha"] == "straight");
    BOOST_TEST(first_texel("rgba.png --swizzle a01") == "40,0,255 ");
    BOOST_TEST(info("out.ktx2")["color"] == "linear");
    BOOST_TEST(first_texel("rgba.png --flip-green") == "10,235,30,40 ");
    BOOST_TEST(first_texel("grey.png --pack g=rgba.png:1-a --pack B=small.png") == "77,215,5 ");
    BOOST_TEST(info("out.ktx2")["color"] == "linear");
    BOOST_TEST(first_texel("grey.png --pack g=deep.png --pack b=1") == "19789,1000,65535 ");
    BOOST_TEST(first_texel("rgba.png --pack a=grey.png") == "10,20,30,77 ");
    BOOST_TEST(info("out.ktx2")["color"] == "srgb");
    light("signed.exr", 0, -0.6, 0.8);
    BOOST_TEST(first_texel("signed.exr --flip-green") == "0,0.6,0.8 ");
    BOOST_TEST(first_texel("signed.exr --for web --role normal") == "128,51,229,255 ");
    BOOST_TEST(fails("texq mip grey.png out.dds --flip-green", 1, "no green"));
    BOOST_TEST(fails("texq mip grey.png out.dds --swizzle rg", 2, "1, 3 or 4"));
    BOOST_TEST(fails("texq mip grey.png out.dds --pack g=grey.png:a", 1, "no alpha"));
    BOOST_TEST(fails("texq mip grey.png out.dds --pack grey.png", 2, "CHANNEL=FILE"));
}

BOOST_AUTO_TEST_CASE(a_rule_packs_the_files_beside_each_input) {
    succeed("mkdir art");
    flat("art/[a]_AO.png", srgb_grey, {1});
    flat("art/[a]_Rough.PNG", srgb_grey, {2});
    flat("art/a_ao.png", srgb_grey, {3});
    flat("art/a_rough.tif", srgb_grey, {4});
    const std::string command = "texq mip art --out-dir out --format ktx2 --update --rule "
                                "'*_ao.*=--pack g=*_rough.* --pack b=0'";
    BOOST_TEST(succeed(command + " && LC_ALL=C ls out") == "[a]_AO.ktx2\na_ao.ktx2\n");
    BOOST_TEST(first_row("'out/[a]_AO.ktx2'") + first_row("out/a_ao.ktx2") == "1,2,0 3,4,0 ");
    BOOST_TEST(holds(run(command).err, "converted 0 of 2"));
    BOOST_TEST(
        holds(run("touch --date tomorrow art/a_rough.tif; " + command).err, "converted 1 of 2"));
    BOOST_TEST(holds(run("mv art/a_rough.tif .; " + command).err, "finds no art/a_rough.*"));
    BOOST_TEST(holds(run("cp art/a_ao.png art/a_rough.png; cp a_rough.tif art; " + command).err,
                     "art/a_rough.png and art/a_rough.tif"));
}

BOOST_AUTO_TEST_CASE(bleeding_leaves_no_dark_texel_on_any_level) {
    paint("dot.png", 64, 48, srgb_straight,
          [](int x, int y) { return x == 9 && y == 7 ? texel(40, 200, 90, 3) : Texel{}; });
    succeed("texq mip dot.png plain.dds && texq mip dot.png bled.dds --bleed");
    const std::vector<Pixels> plain = levels("plain.dds");
    for (auto before = plain.begin(); const Pixels &level : levels("bled.dds")) {
        for (int index = 0; index < level.width * level.height; ++index) {
            BOOST_TEST_REQUIRE(
                (load(level, index, 0) == Texel{40, 200, 90, load(*before, index, 0)[3]}));
        }
        ++before;
    }
    BOOST_TEST(
        holds(run("texq mip -q dot.png out.dds --bleed --compress bc1").err, "always black"));
    BOOST_TEST(holds(run("texq mip rgb.png out.dds --bleed").err, "nothing to fill"));
}

BOOST_AUTO_TEST_CASE(coverage_holds_after_a_resize_and_after_compression) {
    Random random(4);
    paint("leaf.png", 128, 128, srgb_straight,
          [&](int x, int y) { return texel(x, y, 9, random.below(2) * (80 + random.below(176))); });
    const std::string command =
        "texq mip leaf.png out.ktx2 --max-size 64 --levels 3 --coverage 0.3 --compress ";
    succeed(command + "none");
    const std::vector<Pixels> plain = levels("out.ktx2");
    BOOST_TEST(std::abs(share_from(plain[0], 77) - share_from(open("leaf.png"), 77)) < 0.01);
    for (const std::string format : {"bc1", "bc3", "bc7", "astc-4x4", "astc-6x6"}) {
        succeed(command + format);
        for (auto before = plain.begin(); const Pixels &level : levels("out.ktx2")) {
            const double drift = std::abs(share_from(level, 77) - share_from(*before++, 77));
            BOOST_TEST(drift <= (format.starts_with("bc") ? 0 : 0.02),
                       format << " drifts by " << drift);
        }
    }
}

BOOST_AUTO_TEST_CASE(hdr_keeps_its_light_or_says_that_it_does_not) {
    light("sky.exr", 1000, 1, 0.25);
    light("dark.exr", -2, -1, -0.25);
    BOOST_TEST(first_texel("sky.exr --compress bc6h") == "1000,1,0.25 ");
    BOOST_TEST(first_texel("sky.exr --compress astc-hdr-6x6") == "1000,1,0.25,1 ");
    BOOST_TEST(first_texel("dark.exr --compress bc6h-signed") == "-2,-1,-0.25 ");
    BOOST_TEST(holds(run("texq mip -q dark.exr out.dds --compress bc6h").err, "down to -2"));
    for (const std::string command :
         {"mip sky.exr out.dds --compress bc7", "resize sky.exr out.jpg --scale 1"}) {
        BOOST_TEST(holds(run("texq " + command + " -q").err, "it reaches 1000,"));
    }
    BOOST_TEST(fails("texq mip sky.exr out.dds --compress astc-hdr-4x4", 2, "KTX2"));
    BOOST_TEST(fails("texq mip sky.exr out.dds --compress bc6h --type u8", 2, "makes half"));
    succeed("texq prefilter sky.exr cube.dds --from octahedral --ggx --size 8 --compress bc6h "
            "--brdf table.dds");
    BOOST_TEST(info("cube.dds")["blocks"] == "bc6h");
    BOOST_TEST(info("table.dds")["blocks"] == "none");
    BOOST_TEST(fails("texq prefilter sky.exr cube.dds --ggx --compress bc7", 2, "bc6h"));
}

BOOST_AUTO_TEST_CASE(zstd_and_effort_change_only_what_they_should) {
    const std::string command = "texq mip --array rgb.png rgb.png rgb.png --compress ";
    for (const std::string format : {"none", "bc7"}) {
        succeed(command + format + " plain.ktx2 && " + command + format +
                " packed.ktx2 --zstd --threads 3 --backend portable");
        BOOST_TEST((levels("plain.ktx2") == levels("packed.ktx2")));
        BOOST_TEST(bytes_of("packed.ktx2").size() < bytes_of("plain.ktx2").size());
    }
    succeed(command + "bc7 best.ktx2 --effort best");
    BOOST_TEST((levels("plain.ktx2") != levels("best.ktx2")));
    BOOST_TEST(fails("texq mip rgb.png out.dds --zstd", 2, "KTX2"));
}

BOOST_AUTO_TEST_CASE(update_sees_each_flag) {
    for (const std::string flags :
         {"--effort fast", "--zstd", "--max-size 9", "--pow2", "--multiple-of 4", "--bleed",
          "--swizzle bgr", "--flip-green", "--pack b=0", "--for web", "--role color"}) {
        succeed("texq mip rgb.png out.ktx2");
        const std::string command = "texq mip rgb.png out.ktx2 --update " + flags;
        BOOST_TEST(!holds(run(command).err, "is current"), flags);
        BOOST_TEST(holds(run(command).err, "is current"), flags);
    }
}

BOOST_AUTO_TEST_CASE(the_report_puts_the_worst_first_and_keeps_names_as_text) {
    succeed("mkdir art && cp rgb.png 'art/<b>&\".png' && cp rgb.png art/a.png && cp rgb.png "
            "art/z.png && echo > art/y.png");
    const std::string command =
        "texq mip art --out-dir out --format dds --update --report out/all.html --compress bc7 "
        "--rule 'a.*=--compress none' --rule 'z.*=--compress bc1 --role data'";
    BOOST_TEST(run(command).status == 1);
    const std::string page = bytes_of("out/all.html");
    const std::array places{
        page.find("art/y.png"), page.find("out/z.dds"), page.find("out/&lt;b&gt;&amp;&quot;.dds"),
        page.find("out/a.dds"), page.find("exact"),     page.size()};
    BOOST_TEST(std::ranges::is_sorted(places));
    BOOST_TEST(!holds(page, "<b>"));
    BOOST_TEST(succeed(R"(rm out/all.html; )" + command + "; cat out/all.html") == page);
    BOOST_TEST(python(R"(
import base64, io, math, re
from PIL import Image
row = re.search("<tr>.*out/z.dds.*", open("out/all.html").read())[0]
thumbnail = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', row)[1])))
stored, source = (Image.open(name).convert("RGB").tobytes() for name in ("out/z.dds", "rgb.png"))
error = sum((a - b) ** 2 for a, b in zip(stored, source)) / len(source)
print(thumbnail.size, f">{10 * math.log10(255**2 / error):.2f} dB" in row, "bc1, linear" in row)
)") == "(30, 22) True True\n");
    BOOST_TEST(fails("texq mip rgb.png out.dds --report rgb.png", 2, ".html"));
}

BOOST_AUTO_TEST_CASE(a_terminal_sees_progress) {
    BOOST_TEST(holds(python(R"(
import pty
pty.spawn(["texq", "mip", "rgb.png", "out.ktx2", "--compress", "bc7"])
)"),
                     "compressing: 100%"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
