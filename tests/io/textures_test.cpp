// TIFF, KTX2, DDS and the other formats, against readers and writers that we did not write.
#include "io/shared/sha256.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

constexpr TexelFormat srgb_colour{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB};

// Smooth, so that lossy codecs stay near it, and with no two channels or corners alike.
Pixels gradient(int width, int height, const TexelFormat &format) {
    std::vector<Texel> texels;
    for (std::uint32_t y = 0; std::cmp_less(y, height); ++y) {
        for (std::uint32_t x = 0; std::cmp_less(x, width); ++x) {
            texels.push_back({2 * x, 200 - 2 * y, 90 + x, 255 - y});
        }
    }
    return make_image(width, height, format, texels);
}

// Over the channels that both have, in 8-bit codes.
int largest_difference(const Pixels &left, const Pixels &right) {
    BOOST_REQUIRE((left.width == right.width && left.height == right.height));
    int largest = 0;
    for (int texel = 0; texel < left.width * left.height; ++texel) {
        for (int channel = 0; channel < std::min(left.format.channels, right.format.channels);
             ++channel) {
            const auto code = [&](const Pixels &pixels) {
                return int(pixels.data()[texel * pixels.format.channels + channel]);
            };
            largest = std::max(largest, std::abs(code(left) - code(right)));
        }
    }
    return largest;
}

struct Textures : Workspace {
    Textures() {
        save("rgba.png", gradient(70, 36, srgb_straight));
        save("rgb.png", gradient(70, 36, srgb_colour));
    }

    [[nodiscard]] Chain levels(const std::string &name) const {
        return read_image(folder / name).picture().levels;
    }

    [[nodiscard]] Pixels through_pillow(const std::string &name) const {
        python("from PIL import Image\nImage.open('" + name + "').save('pillow.png')");
        return open("pillow.png");
    }

    // With a 32-bit field of a file replaced.
    void save_changed(const std::string &name, std::size_t offset, std::uint32_t value) const {
        std::string bytes = bytes_of(name);
        std::memcpy(&bytes[offset], &value, sizeof value);
        save_bytes("changed", bytes);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(textures, Textures)

BOOST_AUTO_TEST_CASE(every_level_reads_back_and_a_second_run_gives_the_same_file) {
    Random random(31);
    const TexelFormat half{TEXQ_TYPE_HALF, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_PREMULTIPLIED};
    for (const TexelFormat &format : {srgb_straight, grey8, TexelFormat{TEXQ_TYPE_U16, 1}, half,
                                      TexelFormat{TEXQ_TYPE_FLOAT, 3}}) {
        save("in", random.image(67, 21, format, false));
        const Chain expected = reference::mip_chain(open("in"));
        for (const std::string name : {"out.TX", "out.ktx2", "out.dds"}) {
            BOOST_TEST_CONTEXT(describe(format) << " in " << name) {
                succeed("texq mip in " + name + " && texq mip in again." + name + " --threads 1");
                BOOST_TEST((levels(name) == expected));
                BOOST_TEST((bytes_of(name) == bytes_of("again." + name)));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(openimageio_reads_our_tx) {
    succeed("texq mip rgb.png out.tx --address wrap,mirror");
    const std::string header = succeed("iinfo -v out.tx");
    for (const char *fact : {"70x36 35x18 17x9 8x4 4x2 2x1 1x1", "tile size: 64 x 64",
                             "periodic,mirror", "oiio:ColorSpace: \"sRGB\""}) {
        BOOST_TEST(holds(header, fact), fact << " is missing from " << header);
    }
    BOOST_TEST(!holds(header, "DateTime"));
    succeed("oiiotool out.tx --selectmip 2 -o level.png");
    BOOST_TEST(largest_difference(open("level.png"), levels("out.tx")[2]) == 0);
}

BOOST_AUTO_TEST_CASE(pyktx2_reads_our_ktx2) {
    save("square.png", gradient(16, 16, srgb_straight));
    for (const auto &[type, format] :
         {std::pair("half", "R16G16B16A16_SFLOAT"), std::pair("u8", "R8G8B8A8_SRGB")}) {
        succeed(std::string("texq mip square.png out.ktx2 --type ") + type);
        std::string expected = std::string("VK_FORMAT_") + format + "\n";
        for (const Pixels &level : levels("out.ktx2")) {
            expected += Sha256().add(level).hex() + "\n";
        }
        BOOST_TEST(python(R"(
import hashlib, pathlib
from pyktx2 import parser
# Its tables lack the RGBA colour model, and all texel sizes but one.
parser.ColorModel = int
parser.get_stride = lambda format: 4 if 'R8' in format.name else 8
file = parser.parse_path(pathlib.Path('out.ktx2'))
print(file.vkFormat.name)
for level in file[-1]: print(hashlib.sha256(level.data).hexdigest())
)") == expected);
    }
}

BOOST_AUTO_TEST_CASE(pillow_reads_our_dds) {
    succeed("texq mip rgba.png out.dds");
    BOOST_TEST(largest_difference(through_pillow("out.dds"), open("rgba.png")) == 0);
    BOOST_TEST(python("from PIL import Image\nprint(Image.open('out.dds').info)") ==
               "{'gamma': 0.45454545454545453}\n");
    for (const std::string job : {"rgb.png --compress bc1", "rgba.png --compress bc3",
                                  "rgb.png --compress bc4", "rgb.png --compress bc5"}) {
        BOOST_TEST_CONTEXT(job) {
            succeed("texq mip " + job + " out.dds --color linear");
            BOOST_TEST(largest_difference(through_pillow("out.dds"), open("out.dds")) <= 1);
        }
    }
}

BOOST_AUTO_TEST_CASE(compressed_files_stay_near_their_source_and_can_be_sampled) {
    const Chain expected = reference::mip_chain(open("rgba.png"));
    for (const std::string format : {"astc-4x4", "astc-6x5", "astc-12x12", "bc3"}) {
        BOOST_TEST_CONTEXT(format) {
            succeed("texq mip rgba.png out.ktx2 --compress " + format);
            succeed("texq mip rgba.png again.ktx2 --threads 1 --compress " + format +
                    " && cmp out.ktx2 again.ktx2");
            const Chain decoded = levels("out.ktx2");
            BOOST_TEST(decoded.size() == expected.size());
            BOOST_TEST((decoded.front().format == srgb_straight));
            BOOST_TEST(largest_difference(decoded.front(), expected.front()) <= 20);
            BOOST_TEST(largest_difference(decoded.back(), expected.back()) <= 4);
            BOOST_TEST(std::stoul(succeed("texq sample out.ktx2 --at 0,0,9")) ==
                       reference::load(decoded.back(), 0, 0)[0]);
        }
    }
    succeed("texq mip rgb.png out.dds --compress bc4");
    BOOST_TEST(succeed("texq sample out.dds --at 1,0") == "138\n");
    BOOST_TEST(fails("texq mip rgb.png out.dds --compress astc-4x4", 2, "KTX2"));
    BOOST_TEST(fails("texq mip rgb.png out.tx --compress bc1", 2, "KTX2 and DDS"));
    BOOST_TEST(fails("texq mip rgb.png out.dds --compress bc1 --type half", 2, "half"));
    BOOST_TEST(fails("texq mip rgb.png out.dds --compression piz", 2, "EXR"));
}

BOOST_AUTO_TEST_CASE(files_that_others_wrote) {
    const Pixels source = open("rgb.png");
    for (const std::string job :
         {"-o out.TGA", "-o out.tif", "--tile 16 16 --compression lzw -o out.tif",
          "--planarconfig separate -o out.tif", "-otex out.tx"}) {
        BOOST_TEST_CONTEXT(job) {
            succeed("oiiotool rgb.png " + job);
            BOOST_TEST(same_texels(open(job.substr(job.rfind(' ') + 1)), source));
        }
    }
    BOOST_TEST(levels("out.tx").size() == 7U);
    succeed("oiiotool rgb.png --compression jpeg:98 -o out.jpg");
    BOOST_TEST((open("out.jpg").format == srgb_colour));
    BOOST_TEST(largest_difference(open("out.jpg"), source) <= 4);
    succeed("oiiotool --pattern constant:color=4,0.5,2 3x2 3 -d float -o out.hdr -o float.tif");
    BOOST_TEST(succeed("texq sample out.hdr --at 0,0 && texq sample float.tif --at 0,0") ==
               "4,0.5,2\n4,0.5,2\n");

    python("from PIL import Image\nimage = "
           "Image.open('rgba.png')\nimage.save('out.dds')\nimage.save('out.tif')");
    BOOST_TEST(same_texels(open("out.dds"), open("rgba.png")));
    BOOST_TEST(same_texels(open("out.tif"), open("rgba.png")));
}

BOOST_AUTO_TEST_CASE(a_photograph_is_turned_upright) {
    for (int orientation = 2; orientation <= 8; ++orientation) {
        BOOST_TEST_CONTEXT(orientation) {
            python("from PIL import Image, ImageOps\nexif = Image.Exif()\nexif[274] = " +
                   std::to_string(orientation) + R"(
Image.open('rgb.png').save('turned.jpg', exif=exif)
ImageOps.exif_transpose(Image.open('turned.jpg')).save('upright.png'))");
            BOOST_TEST(largest_difference(open("turned.jpg"), open("upright.png")) <= 2);
        }
    }
}

BOOST_AUTO_TEST_CASE(cut_files_and_false_sizes_are_refused) {
    succeed("texq mip rgb.png out.ktx2 && texq mip rgb.png out.dds && texq mip rgb.png out.tx");
    succeed("oiiotool rgb.png -o out.jpg -o out.hdr -o out.tga");
    for (const std::string extension : {".ktx2", ".dds", ".tx", ".jpg", ".hdr", ".tga"}) {
        const std::string whole = bytes_of("out" + extension);
        for (const std::size_t length : {std::size_t{12}, whole.size() / 2}) {
            save_bytes("cut" + extension, whole.substr(0, length));
            BOOST_TEST(fails("texq info cut" + extension, 1, "cannot read cut"));
        }
        BOOST_TEST(fails("texq info --max-memory 7KB out" + extension, 1, "--max-memory"));
    }
    for (const auto &[name, width_offset] : {std::pair("out.ktx2", 20), std::pair("out.dds", 16)}) {
        save_changed(name, width_offset, 262145);
        BOOST_TEST(fails("texq info changed", 1, "262145x36 is past the limits"));
        save_changed(name, width_offset, 262144);
        BOOST_TEST(fails("texq info changed", 1, "262144x36"));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
