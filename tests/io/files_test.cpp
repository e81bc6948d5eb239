// Readers and writers. Input PNGs are assembled by hand, so that libpng is not on both sides.
#include "io/coordinates_file.h"
#include "tests/io/made_files.h"
#include "tests/support/workspace.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>

namespace texq::test {
namespace {

using reference::load;

struct Files : Workspace {
    [[nodiscard]] Pixels decode(const std::string &bytes) const {
        save_bytes("in.png", bytes);
        return open("in.png");
    }

    // One pixel, whose channels hold 1, 2, 3 and so on.
    void save_exr(const std::vector<std::string> &names) const {
        Imf::Header header(1, 1);
        std::vector<float> values(names.size());
        Imf::FrameBuffer buffer;
        for (std::size_t index = 0; index < names.size(); ++index) {
            values[index] = float(index + 1);
            header.channels().insert(names[index], Imf::Channel(Imf::FLOAT));
            buffer.insert(names[index],
                          {Imf::FLOAT, reinterpret_cast<char *>(&values[index]), 4, 4});
        }
        Imf::OutputFile file((folder / "in.exr").c_str(), header);
        file.setFrameBuffer(buffer);
        file.writePixels(1);
    }
};

std::string listed(std::string_view text) {
    std::ostringstream list;
    try {
        std::istringstream in{std::string(text)};
        for (const Coordinate &each : CoordinateReader(in, false).next(SIZE_MAX)) {
            list << each.u << ' ' << each.v;
            for (const double value : each.detail) {
                list << ' ' << value;
            }
            list << '/';
        }
    } catch (const std::runtime_error &failure) {
        return failure.what();
    }
    return list.str();
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(files, Files)

BOOST_AUTO_TEST_CASE(png_of_every_colour_type) {
    BOOST_TEST(first_channel(decode(png(4, 1, 2, 0, "\x1B"))) ==
               std::vector({0U, 85U, 170U, 255U}));
    BOOST_TEST(load(decode(png(1, 1, 16, 0, "\x01\x02")), 0, 0) == Texel({0x102}));
    BOOST_TEST(load(decode(png(1, 1, 8, 4, "\x01\x02")), 0, 0) == Texel({1, 2}));
    BOOST_TEST(load(decode(png(1, 1, 8, 2, "\x01\x02\x03")), 0, 0) == Texel({1, 2, 3}));
    BOOST_TEST(load(decode(png(1, 1, 16, 6, "\x01\x02\x03\x04\x05\x06\x07\x08")), 0, 0) ==
               Texel({0x102, 0x304, 0x506, 0x708}));
    const std::string palette = chunk("PLTE", "\x01\x02\x03\x04\x05\x06") + chunk("tRNS", "\x09");
    const Pixels indexed = decode(png(2, 1, 1, 3, "\x80", palette));
    BOOST_TEST(same_texels(indexed,
                           make_image(2, 1, {TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT},
                                      {{4, 5, 6, 255}, {1, 2, 3, 9}})));
}

BOOST_AUTO_TEST_CASE(what_is_written_reads_back) {
    Random random(12);
    for (TexelFormat format : all_formats()) {
        const int native = format.floating() ? TEXQ_ALPHA_PREMULTIPLIED : TEXQ_ALPHA_STRAIGHT;
        format.alpha = format.has_alpha() ? native : TEXQ_ALPHA_DATA;
        const Pixels pixels = random.image(19, 21, format, true);
        save("é and spaces", pixels);
        BOOST_TEST(same_texels(open("é and spaces"), pixels));
    }
}

BOOST_AUTO_TEST_CASE(exr_channels) {
    const auto sampled = [&](const std::vector<std::string> &names) {
        save_exr(names);
        return run("texq sample in.exr --at 0,0");
    };
    BOOST_TEST(sampled({"A", "B", "G", "R"}).out == "4,3,2,1\n");
    BOOST_TEST(sampled({"r", "g"}).out == "1,2,0\n");
    BOOST_TEST(sampled({"A", "Y"}).out == "2,1\n");
    BOOST_TEST(sampled({"Z"}).out == "1\n");
    BOOST_TEST(holds(sampled({"R", "G", "B", "depth"}).err, "left out channels depth"));
    BOOST_TEST(sampled({"N.x", "N.y"}).out == "1,2,0\n");
}

BOOST_AUTO_TEST_CASE(exr_luminance_and_chroma_becomes_rgb) {
    {
        std::vector<Imf::Rgba> red(4, Imf::Rgba(1.0F, 0.25F, 0.25F));
        Imf::RgbaOutputFile file((folder / "in.exr").c_str(), 2, 2, Imf::WRITE_YC);
        file.setFrameBuffer(red.data(), 1, 2);
        file.writePixels(2);
    }
    const Pixels pixels = open("in.exr");
    BOOST_TEST(pixels.format.channels == 3);
    BOOST_TEST(reference::value_of(load(pixels, 1, 1)[0], TEXQ_TYPE_HALF) == 1,
               boost::test_tools::tolerance(0.05));
}

BOOST_AUTO_TEST_CASE(truncated_and_oversized_files_are_refused) {
    Random random(13);
    save("whole.png", random.image(40, 40, rgba8, false));
    save("whole.exr", random.image(40, 40, {TEXQ_TYPE_HALF, 4}, false));
    for (const std::string name : {"whole.png", "whole.exr"}) {
        const std::string whole = bytes_of(name);
        for (const std::size_t length :
             {std::size_t{0}, std::size_t{20}, whole.size() / 2, whole.size() - 1}) {
            save_bytes("cut", whole.substr(0, length));
            BOOST_TEST(fails("texq info cut", 1, "cannot read cut"));
        }
    }
    save_bytes("wide.png", png(262145, 1, 8, 0, "a"));
    BOOST_TEST(fails("texq info wide.png", 1, "262145x1 is past the limits"));
    save_bytes("hollow.png", png(40000, 40000, 8, 0, "a"));
    BOOST_TEST(fails("texq info hollow.png --max-memory 1MB", 1, "too short for 40000x40000"));
    save_bytes("vast.png", png(200000, 200000, 16, 6, "a"));
    BOOST_TEST(fails("texq info vast.png", 1, "200000x200000 is past the limits"));
}

BOOST_AUTO_TEST_CASE(coordinates_as_people_save_them) {
    for (const char *text :
         {"0.5,-1\n2,0.25,3\n", "\xEF\xBB\xBFu,v,lod\r\n0.5,-1,\r\n\r\n2,0.25,3",
          "0,5;-1\r2;0,25;3\r;;\r", "Probe points, take 2\n\nLOD\tV\tU\n\t-1\t0.5\n3\t.25\t+2\n",
          "  0.5   -1\n# note\n2 2.5e-1 3 \n", "\"0.5\", -1\n\"2\", 0.25, 3\n",
          "name|U|V|lod\na|0.5|-1\nb|2|0.25|3\n", "x,y\n0.5,-1\n2,0.25,3\n"}) {
        BOOST_TEST(listed(text) == "0.5 -1/2 0.25 3/");
    }
    BOOST_TEST(listed("1,2,3,4,5,6\n7,8\n") == "1 2 3 4 5 6/7 8/");
    BOOST_TEST(listed("du/dx;du/dy;dv/dx;dv/dy;U;V\n3;5;4;6;1;2\n") == "1 2 3 4 5 6/");
    BOOST_TEST(holds(listed("u,v,dudx\n1,2,3\n"), "a number for dvdx"));
    BOOST_TEST(holds(listed("u,v,lod,dudx\n1,2,3,4\n"), "both"));
    BOOST_TEST(holds(listed("0.5,oops\n1,2\n"), "line 1 has 'oops'"));
    BOOST_TEST(holds(listed("1,2\r\n\r\n3\r\n"), "line 3 has nothing"));
    BOOST_TEST(holds(listed("#N/A,1\n1,2\n"), "line 1 has '#N/A'"));
    BOOST_TEST(holds(listed("0,5,0,25\n"), "4 cells"));
    BOOST_TEST(holds(listed("u,v,U\n1,2,3\n"), "names u twice"));
    BOOST_TEST(holds(listed("u,v\n"), "no row of numbers"));
    BOOST_TEST(holds(listed("\xFF\xFE"
                            "1\0,\0"s),
                     "UTF-16"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
