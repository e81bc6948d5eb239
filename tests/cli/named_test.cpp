// Textures by name and UDIM sets, from libtexq-files and from the command.
#include "io/shared/numbers.h"
#include "tests/support/workspace.h"

#include <texq/files.h>

#include <future>

namespace texq::test {
namespace {

using File = std::unique_ptr<texq_file, decltype(&texq_file_close)>;

struct Named : Workspace {
    static constexpr int most_open = 3;

    Named() {
        const texq_files_options options{sizeof options, most_open};
        texq_files *made = nullptr;
        check(texq_files_create(best_context(), cache.get(), &options, &made));
        files.reset(made);
    }

    [[nodiscard]] File open_file(const std::string &name,
                                 const texq_file_options *options = nullptr) const {
        texq_file *made = nullptr;
        BOOST_TEST_REQUIRE(texq_file_open(files.get(), (folder / name).c_str(), options, &made) ==
                               TEXQ_OK,
                           texq_files_last_error());
        return {made, texq_file_close};
    }

    // A mipped file of noise, whose size goes by its seed.
    void make(const std::string &name, int seed, const std::string &flags = "") const {
        save("noise.png",
             Random(seed).image(100 + seed % 50, 90, {TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB}, false));
        succeed("texq mip noise.png " + name + " -q " + flags);
    }

    // As `texq sample --type float` prints them, or else the error.
    static std::string sampled(const File &file, const std::vector<Point> &points,
                               std::uint32_t flags = 0) {
        const texq_texture *texture = nullptr;
        texq_file_texture(file.get(), 0, &texture);
        const int channels = shape_of(texture, 0).channels;
        std::vector<float> results(points.size() * channels);
        auto sampler = tagged<texq_sampler>();
        sampler.flags = flags;
        auto batch = tagged<texq_batch>();
        batch.result_type = TEXQ_RESULT_FLOAT;
        batch.count = std::ssize(points);
        batch.u = &points[0].u;
        batch.v = &points[0].v;
        batch.lod = &points[0].lod;
        batch.u_stride = batch.v_stride = batch.lod_stride = sizeof(Point);
        batch.results = results.data();
        if (texq_file_sample(file.get(), &sampler, &batch) != TEXQ_OK) {
            return texq_files_last_error();
        }
        std::string text;
        for (int index = 1; const float value : results) {
            text += shortest(value) + (index++ % channels == 0 ? "\n" : ",");
        }
        return text;
    }

    static std::ptrdiff_t descriptors() {
        return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    }

    CacheHandle cache = make_cache(best_context(), 40000);
    std::unique_ptr<texq_files, decltype(&texq_files_destroy)> files{nullptr, texq_files_destroy};
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(named, Named)

BOOST_AUTO_TEST_CASE(a_file_gives_what_the_command_does) {
    make("a.tx", 1);
    make("a.exr", 2);
    make("a.ktx2", 3, "--compress bc1");
    succeed(
        "oiiotool noise.png --ch R,G,B,A=G --tile 16 16 -o associated.tif --scanline -o rows.exr");
    for (const std::string name :
         {"a.tx", "a.exr", "a.ktx2", "noise.png", "associated.tif", "rows.exr"}) {
        BOOST_TEST(
            sampled(open_file(name), {{0.3F, 0.7F}, {0.9F, 0.2F, 2.5}}) ==
            succeed("texq sample " + name + " --at 0.3,0.7 --at 0.9,0.2,2.5 --type float -q"));
    }
    const texq_file_options options{sizeof options, TEXQ_FILE_COLOR, TEXQ_COLOR_LINEAR, 0, "G", {}};
    BOOST_TEST(sampled(open_file("a.tx", &options), {{0.3F, 0.7F}}) ==
               succeed("texq sample a.tx --at 0.3,0.7 --type float --color linear --channels G"));
}

BOOST_AUTO_TEST_CASE(a_set_counts_tiles_across_and_up) {
    make("wood.1002.tx", 1);
    make("wood.1013.tx", 22);
    const auto own = [&](const std::string &arguments) {
        return succeed("texq sample --v-up --type float wood." + arguments);
    };
    const std::string pink = "1,0,1\n";
    const std::string expected =
        own("1013.tx --at 0.25,0.125,1.5") + pink + own("1002.tx --at 0,0.75") + pink + pink + pink;
    BOOST_TEST(succeed("texq sample 'wood.<UDIM>.tx' --type float --missing 255,0,255 --at "
                       "2.25,1.125,1.5 --at 0.5,0.5 "
                       "--at 1,0.75 --at 12.5,0.5 --at=1.5,-0.5 --at=-8.5,1.5") == expected);
    const texq_file_options options{sizeof options, 0, 0, 0, nullptr, {255, 0, 255}};
    const File set = open_file("wood.<udim>.tx", &options);
    BOOST_TEST(
        sampled(
            set,
            {{2.25, 1.125, 1.5}, {0.5, 0.5}, {1, 0.75}, {12.5, 0.5}, {1.5, -0.5}, {-8.5, 1.5}}) ==
        expected);
    BOOST_TEST(succeed("texq sample 'wood.<UDIM>.tx' --type float --q16 --at 65536,49152") ==
               own("1002.tx --at 0,0.75"));

    const Outcome gap = run("texq sample 'wood.<UDIM>.tx' --at 3.5,0.5");
    BOOST_TEST(gap.out == "0,0,0\n");
    BOOST_TEST(holds(gap.err, "no file for 1004"));
    const texq_texture *texture = nullptr;
    check(texq_file_texture(set.get(), 1013, &texture));
    BOOST_TEST(shape_of(texture, 0).width == 122);
    check(texq_file_texture(set.get(), 1001, &texture));
    BOOST_TEST(texture == nullptr);
}

BOOST_AUTO_TEST_CASE(a_bad_tile_fails_only_the_samples_in_it) {
    make("a.1001.tx", 1);
    make("a.1003.tx", 2, "--type half");
    save_bytes("a.1002.tx", "not a picture");
    const File set = open_file("a.<UDIM>.tx");
    BOOST_TEST(holds(sampled(set, {{1.5, 0.5}}), "a.1002.tx: it is not a"));
    BOOST_TEST(!holds(sampled(set, {{0.5, 0.5}, {2.5, 0.5}}), "tx"));
    make("a.1002.tx", 3);
    BOOST_TEST(!holds(sampled(set, {{1.5, 0.5}}), "tx"));
    BOOST_TEST(holds(sampled(set, {{0.5, 0.5}}, TEXQ_SAMPLER_TEXELS), "count tiles"));

    BOOST_TEST(fails("texq sample 'a.<UDIM>.tx' --at 2.5,0.5", 1, "a.1003.tx has another type"));
    BOOST_TEST(fails("texq info 'a.<UDIM>.tx'", 1, "only `sample` takes"));
    BOOST_TEST(fails("texq sample 'b.<UDIM>.tx' --at 0,0", 1, "no file has that name"));
    BOOST_TEST(fails("texq sample 'a.<UDIM>.tx' --at 0,0 --missing 300", 2, "missing value 300"));
    BOOST_TEST(fails("texq sample a.1001.tx --at 0,0 --missing 3", 2, "<UDIM>"));
}

BOOST_AUTO_TEST_CASE(a_file_is_let_go_when_it_is_closed_and_refused_if_it_changes) {
    make("a.tx", 1);
    const std::ptrdiff_t before = descriptors();
    BOOST_TEST(!holds(sampled(open_file("a.tx"), {{0, 0}}), "tx"));
    BOOST_TEST(descriptors() == before);
    const File file = open_file("a.tx");
    BOOST_TEST(!holds(sampled(file, {{0, 0}}), "tx"));
    succeed("printf more >>a.tx");
    BOOST_TEST(holds(sampled(file, {{0.9F, 0.9F}}), "a.tx: it has been changed"));
    texq_file *made = nullptr;
    BOOST_TEST(texq_file_open(files.get(), "absent.tx", nullptr, &made) == TEXQ_ERROR_LOAD);
    BOOST_TEST(holds(texq_files_last_error(), "absent.tx: No such file"));
}

BOOST_AUTO_TEST_CASE(many_threads_read_many_files_within_the_limit) {
    std::vector<Point> points;
    std::string flags;
    for (int tile = 0; tile < 8; ++tile) {
        make("a." + std::to_string(1001 + tile) + ".tx", tile);
        make("a." + std::to_string(1001 + tile) + ".exr", tile);
        for (const float place : {0.25F, 0.75F}) {
            points.push_back({static_cast<float>(tile) + place, place, 2 * place});
            flags += " --at " + shortest(points.back().u) + "," + shortest(place) + "," +
                     shortest(2 * place);
        }
    }
    const std::ptrdiff_t before = descriptors();
    for (const std::string name : {"a.<UDIM>.tx", "a.<UDIM>.exr"}) {
        const std::string expected = succeed("texq sample '" + name + "' --type float" + flags);
        const File set = open_file(name);
        std::array<std::future<std::string>, 6> outcomes;
        for (auto &outcome : outcomes) {
            outcome = std::async(std::launch::async, [&] { return sampled(set, points); });
        }
        for (auto &outcome : outcomes) {
            BOOST_TEST(outcome.get() == expected);
        }
        BOOST_TEST(descriptors() <= before + most_open);
    }
}

BOOST_AUTO_TEST_CASE(the_ray_tracer_takes_a_name) {
    make("floor.1001.tx", 1);
    succeed("ray-tracer floor.1001.tx >one.ppm && ray-tracer 'floor.<UDIM>.tx' >set.ppm && "
            "ray-tracer >plain.ppm");
    BOOST_TEST(bytes_of("one.ppm").size() == bytes_of("plain.ppm").size());
    BOOST_TEST((bytes_of("one.ppm") != bytes_of("plain.ppm") &&
                bytes_of("set.ppm") != bytes_of("one.ppm")));
    BOOST_TEST(holds(run("ray-tracer absent.tx").err, "cannot read absent.tx"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
