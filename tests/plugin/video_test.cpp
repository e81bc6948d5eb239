// The frei0r effects: in FFmpeg against the command, and in a host of our own.
#include "tests/support/workspace.h"

#include <dlfcn.h>
extern "C" {
#include <frei0r.h>
}

#include <cmath>

namespace texq::test {
namespace {

constexpr std::array effects{"texq_cornerpin", "texq_transform", "texq_stmap", "texq_lut"};

struct Clip : Workspace {
    Clip() {
        for (const char *name : {"in1.png", "in2.png"}) {
            save(name, random.image(96, 40, srgb_straight, false));
        }
    }

    [[nodiscard]] Outcome ffmpeg(const std::string &filters) const {
        return run(
            R"(FREI0R_PATH="$TEXQ_BIN/../lib/frei0r-1" ffmpeg -v error -y -i in%d.png -vf ')" +
            filters + "' out%d.png");
    }

    // `command` is run on both frames.
    void check_against(const std::string &filters, const std::string &command) const {
        BOOST_TEST_INFO_SCOPE(filters);
        const Outcome outcome = ffmpeg(filters);
        BOOST_REQUIRE_MESSAGE(outcome.status == 0 && outcome.err.empty(), outcome.err);
        succeed("texq " + command + " --frames 1-2");
        for (const std::string frame : {"1.png", "2.png"}) {
            BOOST_TEST(same_texels(open("out" + frame), open("want" + frame)));
        }
    }

    Random random{8};
    const std::string warp = "warp in#.png want#.png ";
};

class Effect {
  public:
    Effect(const std::string &name, int width, int height)
        : library_(dlopen((TEXQ_BIN "/../lib/frei0r-1/" + name + ".so").c_str(), RTLD_NOW)) {
        BOOST_REQUIRE(library_ != nullptr);
        instance = find<decltype(f0r_construct)>("f0r_construct")(width, height);
    }
    ~Effect() { find<decltype(f0r_destruct)>("f0r_destruct")(instance); }
    Effect(const Effect &) = delete;
    Effect &operator=(const Effect &) = delete;

    [[nodiscard]] std::vector<int> types() const {
        f0r_plugin_info_t info{};
        find<decltype(f0r_get_plugin_info)>("f0r_get_plugin_info")(&info);
        std::vector<int> all;
        for (int index = 0; index < info.num_params; ++index) {
            f0r_param_info_t parameter{};
            find<decltype(f0r_get_param_info)>("f0r_get_param_info")(&parameter, index);
            all.push_back(parameter.type);
        }
        return all;
    }

    template <typename Value> void set(int index, Value value) const {
        find<decltype(f0r_set_param_value)>("f0r_set_param_value")(
            instance, static_cast<void *>(&value), index);
    }

    void draw(const Pixels &input, const Pixels &output) const {
        find<decltype(f0r_update)>("f0r_update")(instance, 0,
                                                 reinterpret_cast<std::uint32_t *>(input.data()),
                                                 reinterpret_cast<std::uint32_t *>(output.data()));
    }

    f0r_instance_t instance;

  private:
    template <typename Function> Function *find(const char *name) const {
        return reinterpret_cast<Function *>(dlsym(library_, name));
    }

    void *library_;
};

// FFmpeg cannot load an effect that is built with a sanitizer.
boost::test_tools::assertion_result loads_in_ffmpeg(boost::unit_test::test_unit_id /*test*/) {
    return dlsym(RTLD_DEFAULT, "__asan_init") == nullptr;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(video, Clip)

BOOST_AUTO_TEST_CASE(ffmpeg_gives_the_commands_bytes,
                     *boost::unit_test::precondition(loads_in_ffmpeg)) {
    const std::string same = warp + "--scale 1";
    for (const std::string effect : effects) {
        check_against("frei0r=" + effect, same);
    }
    check_against("frei0r=texq_cornerpin:0.333333|0.333333|0.666666|0.333333", same);
    check_against("frei0r=texq_cornerpin:0.4375|0.375|0.5625|0.25|0.75|0.625|0.25|0.75",
                  warp + "--corners 30,5,66,-10,120,35,-24,50");
    check_against("frei0r=texq_transform:0.5|0.5|0.625|0.5|Mirror|bicubic",
                  warp + "--rotate 45 --address mirror --filter bicubic");
    check_against("frei0r=texq_transform:0.5|0.5|0.625|0.5|Mirror|sharp",
                  warp + "--rotate 45 --address mirror --filter sharp");
    check_against("frei0r=texq_transform:0.625|0.25|0.5|0.2|wrap",
                  warp + "--matrix 0.25,0,60,0,0.25,-5 --address wrap");

    succeed("texq stmap id.exr --size 96x40 && texq warp id.exr 'a map.exr' --corners "
            "9,2,70,9,90,44,-3,30 --address clamp");
    const std::string remap = "remap in#.png 'a map.exr' want#.png";
    check_against("frei0r=texq_stmap:a map.exr", remap);
    check_against("frei0r=texq_stmap:a map.exr|y|wrap", remap + " --v-down --address wrap");

    check_against("frei0r=texq_view360:0.75|0.625|0.375|0.25",
                  "reproject in#.png want#.png --from equirect --to view --size 96x40 --yaw 90 "
                  "--pitch 22.5 --roll -45 --fov 45");

    save_bytes("a.cube",
               "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 .7 0\n0 1 1\n0 .2 1\n1 0 1\n0 0 0\n1 1 1\n");
    const std::string lut = "lut in#.png a.cube want#.png";
    check_against("frei0r=texq_lut:a.cube", lut);
    check_against("frei0r=texq_lut:a.cube|Trilinear", lut + " --interpolation trilinear");
}

BOOST_AUTO_TEST_CASE(padding_works_round_ffmpegs_other_widths,
                     *boost::unit_test::precondition(loads_in_ffmpeg)) {
    for (const char *name : {"in1.png", "in2.png"}) {
        save(name, random.image(90, 40, srgb_straight, false));
    }
    check_against("format=rgba,pad=ceil(iw/"
                  "16)*16:ih:color=black@0,frei0r=texq_transform:0.625,crop=90:ih:0:0",
                  warp + "--matrix 1,0,24,0,1,0");
}

BOOST_AUTO_TEST_CASE(a_bad_setting_is_named_once_and_the_frames_pass,
                     *boost::unit_test::precondition(loads_in_ffmpeg)) {
    for (const auto &[setting, named] : {std::pair{"texq_stmap:absent.exr", "absent.exr"},
                                         {"texq_stmap:|n|sideways", "sideways"},
                                         {"texq_lut:absent.cube", "absent.cube"}}) {
        const Outcome outcome = ffmpeg(std::string("frei0r=") + setting);
        BOOST_TEST(holds(outcome.err, named));
        BOOST_TEST(std::ranges::count(outcome.err, '\n') == 1);
        BOOST_TEST(same_texels(open("out2.png"), open("in2.png")));
    }
}

BOOST_AUTO_TEST_CASE(any_size_passes_through_and_any_setting_fills_the_frame) {
    for (const char *name : effects) {
        BOOST_TEST(Effect(name, 0, 8).instance == nullptr);
        for (const auto [width, height] : {std::array{1, 1}, {3, 50}, {131, 17}}) {
            const Effect effect(name, width, height);
            const Pixels input = random.image(width, height, srgb_straight, false);
            const Pixels output = random.image(width, height, srgb_straight, false);
            effect.draw(input, output);
            BOOST_TEST(same_texels(output, input));
            const std::vector<int> types = effect.types();
            for (int turn = 0; turn < 200; ++turn) {
                const int index = random.below(static_cast<int>(types.size()));
                if (types[index] == F0R_PARAM_STRING) {
                    effect.set(index, random.among<const char *>(
                                          {nullptr, "", "wrap", "nearest", "%s%n", "/"}));
                } else {
                    effect.set(index,
                               random.among<double>({0, 1, 0.5, 1e-300, -1e308, 1e9, NAN, INFINITY,
                                                     random.between(0, 1), random.between(0, 1)}));
                }
                effect.draw(input, output);
                const Pixels in_place = converted(best_context(), input, input.format);
                effect.draw(in_place, in_place);
                BOOST_REQUIRE(same_texels(in_place, output));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(the_editors_descriptions_have_each_parameter_and_choice,
                     *boost::unit_test::precondition(loads_in_ffmpeg)) {
    setenv("PLUGINS", TEXQ_SOURCE "/plugin/frei0r", 1);
    BOOST_TEST(python(R"(
import ctypes, os, pathlib, re
from xml.etree import ElementTree
class Info(ctypes.Structure):
    _fields_ = ('name', ctypes.c_char_p), ('type', ctypes.c_int), ('explanation', ctypes.c_char_p)
folder = pathlib.Path(os.environ['PLUGINS'])
for path in sorted(folder.glob('kdenlive/*.xml')):
    effect = ElementTree.parse(path).getroot()
    short = path.stem.removeprefix('texq_')
    meta, panel, sampling = ((folder / f'shotcut/{name}.qml').read_text() for name in (f'meta_{short}', f'ui_{short}', 'Sampling'))
    assert effect.get('tag') == 'frei0r.' + path.stem and f'"{effect.get("tag")}"' in meta
    library = ctypes.CDLL(f'{os.environ["TEXQ_BIN"]}/../lib/frei0r-1/{path.stem}.so')
    library.f0r_construct.restype = ctypes.c_void_p
    instance = ctypes.c_void_p(library.f0r_construct(8, 8))
    for index, parameter in enumerate(effect.findall('parameter')):
        info, number = Info(), ctypes.c_double()
        library.f0r_get_param_info(ctypes.byref(info), index)
        name = info.name.decode()
        assert (parameter.get('name'), parameter.findtext('name')) == (str(index), name)
        assert f'"{name}"' in panel + sampling
        assert info.type == {'bool': 0, 'animated': 1, 'url': 4, 'list': 4}[parameter.get('type')]
        if parameter.get('type') == 'list':
            words = re.split(', | or ', info.explanation.decode())
            assert parameter.get('paramlist').split(';') == words and parameter.get('default') == words[0]
            assert '", "'.join(words) in panel + sampling
        elif info.type < 2:
            library.f0r_get_param_value(instance, ctypes.byref(number), index)
            assert abs(number.value - float(parameter.get('default'))) < 1e-9
            assert info.type == 0 or f'name: "{name}"; property: "{index}"' in meta
    print(short, name)
)") == "cornerpin Filter\nlut Interpolation\nstmap Filter\ntransform Filter\nview360 Filter\n");
}

BOOST_AUTO_TEST_CASE(a_map_is_stretched_over_the_frame) {
    succeed("texq stmap id.exr --size 192x80 && oiiotool id.exr --crop 96x80+96+0 -o right.exr");
    const Pixels input = open("in1.png");
    const Pixels output = random.image(96, 40, srgb_straight, false);
    const Effect effect("texq_stmap", 96, 40);
    effect.set(0, (folder / "id.exr").c_str());
    // The second frame makes a plan, which must not outlast its map.
    for (int frame = 0; frame < 3; ++frame) {
        effect.draw(input, output);
        BOOST_TEST(same_texels(output, input));
    }
    succeed("oiiotool id.exr --flop -o flopped.exr");
    effect.set(0, (folder / "flopped.exr").c_str());
    effect.draw(input, output);
    BOOST_TEST((load(output, 0, 9) == load(input, 95, 9)));
    effect.set(0, (folder / "right.exr").c_str());
    effect.draw(input, output);
    BOOST_TEST((load(output, 47, 9) == Texel{} && load(output, 48, 9) == load(input, 48, 9)));
}

// A sanitizer's checks make up most of an effect's size.
BOOST_AUTO_TEST_CASE(an_effect_is_small_and_has_no_gpu_kernels,
                     *boost::unit_test::precondition(loads_in_ffmpeg)) {
    for (const std::string effect : effects) {
        const std::string path = TEXQ_BIN "/../lib/frei0r-1/" + effect + ".so";
        BOOST_TEST(std::filesystem::file_size(path) < 8'000'000U);
        BOOST_TEST(!holds(bytes_of(path), "texqd_"));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
