// What files say of their colour, and what outputs and notes make of it.
#include "tests/io/made_files.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

std::string gama(int value) {
    return chunk("gAMA", big_endian(value));
}

// For grey, with a plain power for its curve.
std::string grey_profile(double gamma) {
    const std::string d50 = big_endian(0xF6D6) + big_endian(0x10000) + big_endian(0xD32D);
    // libpng passes over a profile that deflates to almost nothing.
    std::string noise;
    for (Random random(5); noise.size() < 200;) {
        noise += char(random.below(256));
    }
    std::string header = big_endian(172 + noise.size()) + big_endian(0) + big_endian(0x02100000) +
                         "mntrGRAYXYZ " + std::string(12, '\0') + "acsp" + std::string(28, '\0') +
                         d50;
    header.resize(128);
    return header + big_endian(1) + "kTRC" + big_endian(144) + big_endian(14) + "curv" +
           big_endian(0) + big_endian(1) + big_endian(std::uint32_t(gamma * 256) << 16) +
           std::string(12, '\0') + noise;
}

std::string iccp(double gamma) {
    return chunk("iCCP", "name\0\0"s + deflated(grey_profile(gamma)));
}

struct Tagged : Workspace {
    // Black and white.
    void save_ramp(const std::string &chunks) const {
        save_bytes("in.png", png(2, 1, 8, 0, "\x00\xFF"s, chunks));
    }

    [[nodiscard]] std::string halved(const std::string &chunks) const {
        save_ramp(chunks);
        succeed("texq warp in.png out.png --scale 0.5");
        return first_row("out.png") +
               (open("out.png").format.color == TEXQ_COLOR_SRGB ? "sRGB" : "linear");
    }

    [[nodiscard]] std::string note(const std::string &input, const std::string &output) const {
        const Outcome outcome = run("texq warp --scale 1 " + input + " " + output);
        BOOST_REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        return outcome.err;
    }

    [[nodiscard]] Tags tags_in(const std::string &name) const {
        return read_image(folder / name).parts.front().tags;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(tags, Tagged)

BOOST_AUTO_TEST_CASE(pngs_chunks_rank_as_its_specification_says) {
    const std::string srgb = chunk("sRGB", "\0"s);
    for (const std::string &chunks :
         {""s, gama(45455), gama(45000), srgb, iccp(2.2), gama(100000) + iccp(2.2),
          chunk("cICP", "\1\15\0\1"s) + iccp(1)}) {
        BOOST_TEST(halved(chunks) == "188 sRGB");
    }
    for (const std::string &chunks : {gama(100000), gama(99999), iccp(1), gama(45455) + iccp(1),
                                      chunk("cICP", "\1\10\0\1"s) + srgb}) {
        BOOST_TEST(halved(chunks) == "128 linear");
    }
    const auto colour_of = [&](const std::string &bytes) {
        save_bytes("in.png", bytes);
        return open("in.png").format.color;
    };
    BOOST_TEST(colour_of(png(1, 1, 16, 0, "ab")) == TEXQ_COLOR_LINEAR);
    BOOST_TEST(colour_of(png(1, 1, 16, 0, "ab", gama(45455))) == TEXQ_COLOR_SRGB);
    BOOST_TEST(colour_of(png(1, 1, 16, 2, "abcdef")) == TEXQ_COLOR_SRGB);
    // Release 220dc44 wrote sRGB under a linear profile.
    BOOST_TEST(colour_of(png(1, 1, 8, 0, "a", iccp(1) + chunk("tEXt", "Software\0texq"s))) ==
               TEXQ_COLOR_SRGB);
}

BOOST_AUTO_TEST_CASE(a_linear_profile_is_obeyed_and_stays_true) {
    save_ramp(iccp(1));
    const std::string profile = grey_profile(1);
    for (const std::string name : {"out.png", "out.tif", "out.jpg"}) {
        BOOST_TEST_INFO_SCOPE(name);
        BOOST_TEST(note("in.png", name) == "");
        BOOST_TEST((tags_in(name).icc_profile == Bytes(profile.begin(), profile.end())));
        // With none of our own tags left.
        python("from PIL import Image\nimage = Image.open('" + name +
               "')\nImage.new('L', (1, 1)).save('other." + name +
               "', icc_profile=image.info['icc_profile'])");
        BOOST_TEST(open("other." + name).format.color == TEXQ_COLOR_LINEAR);
    }
    BOOST_TEST(holds(note("in.png", "out.png --color srgb"), "left out its ICC profile"));
    BOOST_TEST(tags_in("out.png").icc_profile.empty());
    succeed("texq warp in.png out.webp --scale 0.5 --quality 100 && texq warp in.png bare.webp "
            "--scale 0.5 --quality 100 --strip");
    BOOST_TEST(first_row("out.webp") + first_row("bare.webp") == "128,128,128 188,188,188 ");
    BOOST_TEST(open("out.webp").format.color == TEXQ_COLOR_LINEAR);
}

BOOST_AUTO_TEST_CASE(another_curve_is_carried_or_named) {
    save_ramp(gama(55556));
    BOOST_TEST(holds(note("in.png", "out.png"), "its curve is gamma 1.8"));
    BOOST_TEST(holds(bytes_of("out.png"), gama(55556)));
    BOOST_TEST(!holds(bytes_of("out.png"), "sRGB"));
    for (const std::string name : {"out.tif", "out.jpg", "out.webp"}) {
        BOOST_TEST(!holds(note("in.png", name), "left out"));
        BOOST_TEST((tags_in(name).other_curve() != nullptr));
    }
    for (const std::string name : {"out.exr", "out.dds", "out.ktx2", "out.jpg --strip"}) {
        BOOST_TEST(holds(note("in.png", name), "left out its curve (gamma 1.8)"));
    }
    BOOST_TEST(note("in.png", "out.png --color srgb") == "");
    BOOST_TEST(holds(bytes_of("out.png"), "sRGB"));

    const std::string pq = chunk("cICP", "\11\20\0\1"s);
    save_bytes("pq.png", png(1, 1, 16, 2, "\x80\x00\x40\x00\x20\x00"s, pq));
    BOOST_TEST(holds(note("pq.png", "out.ktx2"), "its curve is PQ"));
    BOOST_TEST(holds(note("out.ktx2", "back.png"), "its curve is PQ"));
    BOOST_TEST(holds(bytes_of("back.png"), pq));
    BOOST_TEST(first_row("back.png") == "32768,16384,8192 ");
    BOOST_TEST(holds(note("pq.png", "out.jpg"), "left out its curve (PQ)"));
}

BOOST_AUTO_TEST_CASE(the_note_says_assumed_only_of_what_was) {
    save_bytes("in.png", png(1, 1, 8, 6, "abcd"));
    BOOST_TEST(note("in.png", "out.png") == "texq: in.png: assumed sRGB colour\n");
    for (const std::string name : {"out.png", "out.tif", "out.ktx2", "out.dds", "out.exr"}) {
        succeed("texq warp in.png --scale 1 " + name);
        BOOST_TEST(run("texq info " + name).err == "");
    }
    python("from PIL import Image\nImage.open('in.png').save('old.dds')");
    BOOST_TEST(run("texq info old.dds").err ==
               "texq: old.dds: assumed sRGB colour and straight alpha\n");
    BOOST_TEST(run("texq info old.dds --color linear --alpha data").err == "");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
