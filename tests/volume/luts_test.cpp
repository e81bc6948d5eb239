// Colour tables and the text of .cube files, through the C interface.
#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "corpus/volume_jobs.h"
#include "tests/support/calls.h"
#include "tests/support/guarded.h"
#include "tests/support/reference_engine.h"

namespace texq::test {

namespace {

struct Tables {
    // It swaps red and blue, and halves green.
    const std::string swapping_rows =
        "0 0 0\n0 0 1\n0 0.5 0\n0 0.5 1\n1 0 0\n1 0 1\n1 0.5 0\n1 0.5 1\n";
    const std::string swapping = "LUT_3D_SIZE 2\n" + swapping_rows;
};

std::string replaced(std::string text, const std::string &from, const std::string &to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::vector<std::uint32_t> graded_texel(const std::string &text) {
    const Pixels texel = make_image(1, 1, rgba8, {{10, 100, 200, 77}});
    apply_lut(parsed_lut(best_context(), text).get(), TEXQ_LUT_TETRAHEDRAL, texel, texel);
    const Texel made = load(texel, 0, 0);
    return {made.begin(), made.end()};
}

boost::test_tools::predicate_result unreadable(const std::string &text, const std::string &naming) {
    texq_lut *lut = nullptr;
    return refused(texq_lut_parse(best_context(), text.data(), text.size(), &lut),
                   TEXQ_ERROR_ARGUMENT, naming);
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(luts, Tables)

BOOST_AUTO_TEST_CASE(every_back_end_agrees_with_the_reference) {
    std::uint32_t seed = 0;
    for (const TexelFormat &format : all_formats()) {
        for (const int width : {1, 16, 603}) {
            const auto run = [&, own = ++seed](Engine &engine) {
                Random random(own);
                return colour_tables(engine, random.image(width, 3, format, own % 2 == 0), random);
            };
            const Pictures expected = run(*reference_engine());
            for (const ContextHandle &context : all_contexts()) {
                const Pictures actual = run(*library_engine(context.get(), float_control::usual));
                for (std::size_t job = 0; job < expected.size(); ++job) {
                    BOOST_TEST_INFO_SCOPE(texq_context_backend(context.get())
                                          << ", seed " << seed << ", job " << job);
                    BOOST_TEST(same_texels(actual[job], expected[job]));
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(awkward_memory_and_working_in_place_change_nothing) {
    Random random(1);
    for (const ContextHandle &context : all_contexts()) {
        const LutHandle lut = parsed_lut(context.get(), swapping);
        for (const TexelFormat &format : all_formats()) {
            if (format.channels >= 3) {
                const Pixels given = random.image(random.among({5, 16, 512}), 3, format, true);
                const Pixels expected(given.width, given.height, format);
                apply_lut(lut.get(), TEXQ_LUT_TRILINEAR, given, expected);
                const Guarded source(given, random);
                const Guarded destination(given, random);
                check(texq_lut_apply(lut.get(), TEXQ_LUT_TRILINEAR, &source.image(),
                                     &destination.image()));
                check(texq_lut_apply(lut.get(), TEXQ_LUT_TRILINEAR, &source.image(),
                                     &source.image()));
                BOOST_TEST(same_texels(destination.content(), expected));
                BOOST_TEST(same_texels(source.content(), expected));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_file_may_be_written_in_many_ways) {
    const std::vector<std::uint32_t> expected{200, 50, 10, 77};
    for (const std::string &text : {
             swapping,
             replaced(swapping, "\n", "\r\n"),
             replaced(swapping, "\n", "\r"),
             replaced(swapping, "\n", "  # note\n\n\t"),
             replaced(swapping, " ", "\t"),
             replaced(swapping, " ", ","),
             replaced(swapping, " ", ", "),
             replaced(replaced(swapping, ".", ","), " ", ";"),
             replaced(swapping, ".", ","),
             replaced(swapping, "0.5", "+5E-1"),
             replaced(swapping, "LUT_3D_SIZE", "lut_3d_Size ="),
             "\xEF\xBB\xBFTITLE \"Look #2, 1 2 3\"\n" + swapping,
             "LUT_by_me\nFilm_2383 65 point\n" + swapping + "\f\x1A",
             "My look\n2024 version\n\n" + swapping,
             "DOMAIN_MIN 0 0 0\ndomain_max 1.0 1.0 1.0\n" + swapping,
             "LUT_3D_INPUT_RANGE 0.0 1.0\n" + swapping + "title last",
             swapping.substr(0, swapping.size() - 1),
         }) {
        BOOST_TEST(graded_texel(text) == expected, text);
    }
}

BOOST_AUTO_TEST_CASE(domains_and_shapers_act_first) {
    using Codes = std::vector<std::uint32_t>;
    BOOST_TEST(graded_texel("DOMAIN_MAX 2 1 0.5\n" + swapping) == (Codes{255, 50, 5, 77}));
    BOOST_TEST(graded_texel("LUT_1D_SIZE 2\n1 0 0\n0 1 0.5\n") == (Codes{245, 100, 100, 77}));
    const std::string both = "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n0 0 0\n4 4 4\n" + swapping_rows;
    BOOST_TEST(graded_texel("LUT_1D_INPUT_RANGE 0 4\nLUT_3D_INPUT_RANGE 0 2\n" + both) ==
               (Codes{100, 25, 5, 77}));
    BOOST_TEST(graded_texel("DOMAIN_MAX 4 4 4\n" + both) == (Codes{200, 50, 10, 77}));
}

BOOST_AUTO_TEST_CASE(a_fault_names_its_line) {
    BOOST_TEST(unreadable(swapping + "\n1 1 1\n", "line 11 has one entry too many"));
    BOOST_TEST(
        unreadable("#\r\nLUT_3D_SIZE 3\r\n" + swapping_rows,
                   "line 10 ends the table after 8 entries, but LUT_3D_SIZE 3 on line 2 needs 27"));
    for (const char *const number :
         {"O.5", "nan", "inf", "1e99", "0.5.1", "0x1p-1", "1e", "-", "-1.#IND00"}) {
        BOOST_TEST(
            unreadable(replaced(swapping, "0.5", number), std::string("line 4 has '") + number));
    }
    BOOST_TEST(unreadable(replaced(swapping, "0 0.5 1", "0 0.5"), "line 5 has 2 numbers"));
    BOOST_TEST(unreadable(swapping_rows, "line 1 has an entry, but no LUT_3D_SIZE"));
    BOOST_TEST(unreadable("LUT_3D_SIZE 1000\n", "line 1 has a size of 1000"));
    BOOST_TEST(unreadable("DOMAIN_MIN 0 1 0\n" + swapping, "line 1 leaves a domain from 1 to 1"));
    for (const std::string key : {"DOMIAN_MAX", "DOMAIN MAX", "domain-max", "LUT 3D INPUT RANGE"}) {
        BOOST_TEST(unreadable(key + " 2 2 2\n" + swapping, "line 1 has the unknown keyword"));
    }
    BOOST_TEST(unreadable("LUT_IN_VIDEO_RANGE\n" + swapping, "line 1 has 'LUT_IN_VIDEO_RANGE'"));
    BOOST_TEST(
        unreadable(swapping + "LUT_3D_SIZE 4", "line 10 has another LUT_3D_SIZE than line 1"));
    BOOST_TEST(unreadable("", "no LUT_3D_SIZE"));
    BOOST_TEST(unreadable(std::string("L\0U\0", 4), "saved as UTF-8"));
}

BOOST_AUTO_TEST_CASE(tables_and_images_that_do_not_fit_are_refused) {
    std::array<float, 6> entries{0, 0, 0, 1, NAN, 1};
    auto tables = tagged<texq_lut_tables>();
    texq_lut *lut = nullptr;
    BOOST_TEST(
        refused(texq_lut_create(best_context(), &tables, &lut), TEXQ_ERROR_ARGUMENT, "no table"));
    tables.shaper_length = 2;
    tables.shaper = entries.data();
    BOOST_TEST(refused(texq_lut_create(best_context(), &tables, &lut), TEXQ_ERROR_ARGUMENT,
                       "entry 1 of the shaper"));
    tables.side = TEXQ_MAX_LUT_SIDE + 1;
    BOOST_TEST(refused(texq_lut_create(best_context(), &tables, &lut), TEXQ_ERROR_LIMIT, "side"));

    const LutHandle good = parsed_lut(best_context(), swapping);
    const Pixels colour(1, 1, rgba8);
    const Pixels grey(1, 1, grey8);
    const std::array images{colour.image(), grey.image()};
    BOOST_TEST(refused(texq_lut_apply(good.get(), 0, &images[1], &images[1]), TEXQ_ERROR_ARGUMENT,
                       "3 or 4 channels"));
    BOOST_TEST(refused(texq_lut_apply(good.get(), 0, images.data(), &images[1]),
                       TEXQ_ERROR_ARGUMENT, "destination is"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
