// JPEG and WebP, CMYK, and the metadata that cameras write, against Pillow.
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

struct Photographs : Workspace {
    // 32x16 as stored, and 16x32 upright.
    Photographs() {
        with_pillow(R"(
image = Image.merge('RGB', [Image.linear_gradient('L').rotate(turn).resize((32, 16)) for turn in (0, 90, 180)])
exif = Image.Exif()
exif[274], exif[271] = 6, 'Maker'
exif.get_ifd(0x8769)[0x9003] = '2020:01:02 03:04:05'
exif.get_ifd(0x8825)[1] = 'N'
xmp = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><a tiff:Orientation="6">words</a></x:xmpmeta>'
profile = ImageCms.ImageCmsProfile(ImageCms.createProfile('sRGB')).tobytes()
image.save('in.jpg', exif=exif, xmp=xmp, icc_profile=profile, dpi=(300, 150), quality=100, subsampling=0)
image.save('in.webp', exif=exif, lossless=True)
image.save('in.png', exif=exif)
image.transpose(Image.Transpose.ROTATE_270).save('upright.png'))");
    }

    std::string with_pillow(const std::string &program) const {
        return python("from PIL import Image, ImageChops, ImageCms\n" + program);
    }

    [[nodiscard]] std::string facts_of(const std::string &name) const {
        return with_pillow("image = Image.open('" + name + R"(')
exif, xmp = image.getexif(), image.info.get('xmp', b'')
dpi = (exif[282], exif[283]) if 282 in exif else (0, 0)
print(image.size, exif.get(274, 1), exif.get(271), exif.get_ifd(0x8769).get(0x9003), exif.get_ifd(0x8825).get(1),
      b'"1">words' in xmp, 'icc_profile' in image.info, [round(each) for each in dpi], end=''))");
    }

    [[nodiscard]] int distance_from_upright(const std::string &name) const {
        return std::stoi(
            with_pillow("print(max(high for _, high in "
                        "ImageChops.difference(Image.open('upright.png'), Image.open('" +
                        name + "')).getextrema()))"));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(photographs, Photographs)

BOOST_AUTO_TEST_CASE(png_and_webp_are_turned_upright) {
    BOOST_TEST(same_texels(open("in.png"), open("upright.png")));
    BOOST_TEST(same_texels(open("in.webp"), open("upright.png")));
}

BOOST_AUTO_TEST_CASE(quality_trades_size_for_faithfulness) {
    for (const std::string kind : {"JPG", "webp"}) {
        BOOST_TEST_INFO_SCOPE(kind);
        const std::string job = "texq warp upright.png --scale 1 ";
        succeed(job + "usual." + kind + " && " + job + "same." + kind + " --quality 90 && " + job +
                "low." + kind + " --quality 10 && " + job + "best." + kind + " --quality 100");
        BOOST_TEST((bytes_of("usual." + kind) == bytes_of("same." + kind)));
        BOOST_TEST(bytes_of("low." + kind).size() < bytes_of("usual." + kind).size());
        BOOST_TEST(distance_from_upright("usual." + kind) <= 16);
        BOOST_TEST(distance_from_upright("best." + kind) <= (kind == "webp" ? 0 : 3));
        BOOST_TEST(fails(job + "out." + kind + " --type u16", 2, "hold u8"));
        BOOST_TEST(fails(job + "out." + kind + " --size 70000x30000 --max-memory 1MB", 1,
                         "pixels a side"));
    }
    BOOST_TEST(fails("texq warp in.jpg out.png --scale 1 --quality 50", 2, "JPEG and WebP"));
    BOOST_TEST(fails("texq warp in.jpg out.jpg --scale 1 --quality 0", 2, "1 to 100"));
    succeed("texq mip in.jpg --out-dir . --format webp");
    BOOST_TEST(open("in_4.webp").height == 2);
}

BOOST_AUTO_TEST_CASE(metadata_is_carried_or_named) {
    const std::string all = "(16, 32) 1 Maker 2020:01:02 03:04:05 N True True [150, 300]";
    for (const std::string output :
         {"out.jpg", "out.webp", "out.png --keep-metadata", "out.tif --keep-metadata"}) {
        BOOST_TEST_INFO_SCOPE(output);
        const std::string name = output.substr(0, output.find(' '));
        BOOST_TEST(!holds(run("texq warp in.jpg --scale 1 " + output).err, "left out"));
        BOOST_TEST(facts_of(name) == all);
        succeed("texq warp " + name + " again.jpg --scale 1");
        BOOST_TEST(facts_of("again.jpg") == all);
        BOOST_TEST(holds(run("texq warp in.jpg --scale 1 --strip " + name).err,
                         "left out its ICC profile, EXIF, XMP and resolution"));
        BOOST_TEST(facts_of(name) == "(16, 32) 1 None None None False False [0, 0]");
    }
    BOOST_TEST(holds(run("texq warp in.jpg out.png --scale 1").err,
                     "left out its EXIF, XMP and resolution, which --keep-metadata"));
    BOOST_TEST(facts_of("out.png") == "(16, 32) 1 None None None False True [0, 0]");
    BOOST_TEST(fails("texq warp in.jpg out.png --scale 1 --strip --keep-metadata", 2, "excludes"));
}

BOOST_AUTO_TEST_CASE(exif_has_the_last_word_on_what_cameras_put_there) {
    with_pillow(R"(
exif = Image.Exif()
exif[270], exif[282], exif[283], exif[296] = 'A caption', 300.0, 300.0, 2
exif.get_ifd(0x8769).update({0xA001: 0xFFFF, 0xA005: {1: 'R03'}})
Image.new('RGB', (8, 8)).save('adobe.jpg', exif=exif, dpi=(72, 72))
Image.new('RGB', (8, 8)).save('captioned.tif', description='A caption'))");
    succeed("texq warp adobe.jpg out.jpg --scale 1");
    BOOST_TEST(facts_of("out.jpg") == "(8, 8) 1 None None None False True [300, 300]");
    BOOST_TEST(holds(run("texq warp adobe.jpg out.tif --scale 1 --keep-metadata").err,
                     "part of its EXIF (ImageDescription)"));
    succeed("texq warp captioned.tif out.jpg --scale 1");
    BOOST_TEST(holds(bytes_of("out.jpg"), "A caption"));
}

BOOST_AUTO_TEST_CASE(a_bigtiff_gives_its_exif_as_any_tiff_does) {
    const std::string to_bigtiff = "oiiotool upright.png --attrib tiff:bigtiff 1 ";
    succeed(to_bigtiff + "--attrib Exif:DateTimeOriginal '2020:01:02 03:04:05' -o dated.tif && " +
            "texq warp dated.tif out.jpg --scale 1");
    BOOST_TEST(bytes_of("dated.tif").starts_with("II+"));
    BOOST_TEST(holds(facts_of("out.jpg"), "2020:01:02 03:04:05"));
    // texq's own BigTIFFs have the same sRGB tag.
    succeed(to_bigtiff + "--iscolorspace sRGB -o srgb.tif");
    const std::string said = run("texq warp srgb.tif out.tif --scale 1").err;
    BOOST_TEST(!holds(said, "assumed"));
    BOOST_TEST(!holds(said, "BigTIFF"));
}

BOOST_AUTO_TEST_CASE(webp_keeps_alpha_and_jpeg_lies_on_black) {
    save("soft.png", make_image(2, 1, srgb_straight, {{255, 255, 255, 128}, {9, 8, 7, 0}}));
    succeed("texq warp soft.png out.webp --scale 1 --quality 100");
    BOOST_TEST(same_texels(open("out.webp"), open("soft.png")));
    BOOST_TEST(holds(run("texq warp soft.png out.jpg --scale 1 --quality 100").err,
                     "laid the picture on black"));
    BOOST_TEST(first_row("out.jpg", 2) == "188,188,188 0,0,0 ");
    save("grey.exr", make_image(1, 1, grey_float, {{float_bits(0.5)}}));
    succeed("texq warp grey.exr out.jpg --scale 1");
    BOOST_TEST(first_row("out.jpg") == "188 ");
}

BOOST_AUTO_TEST_CASE(an_animation_gives_its_first_frame_and_says_so) {
    with_pillow(R"(
first, second = (Image.new('RGBA', (4, 4), colour) for colour in ((1, 2, 3, 255), 'white'))
for name in 'moving.webp', 'moving.png':
    first.save(name, save_all=True, append_images=[second], lossless=True))");
    for (const std::string name : {"moving.webp", "moving.png"}) {
        BOOST_TEST(first_row(name) == "1,2,3,255 ");
        BOOST_TEST(holds(run("texq info " + name).err, "left out its other frames"));
    }
}

BOOST_AUTO_TEST_CASE(cmyk_becomes_rgb) {
    with_pillow(R"(
inks = Image.new('CMYK', (8, 8), (255, 102, 0, 51))
inks.save('inks.tif')
inks.save('inks.jpg', quality=100))");
    for (const std::string name : {"inks.tif", "inks.jpg"}) {
        BOOST_TEST(first_row(name) == "0,122,204 ");
        BOOST_TEST(holds(run("texq info " + name).err, "assumed ideal inks"));
    }
    // A profile in which only cyan does anything: it darkens paper from white to black.
    const std::string expected = with_pillow(R"(
import io, struct
ramp = bytes(range(256))
table = b'mft1\0\0\0\0' + bytes([4, 3, 2, 0]) + struct.pack('>9i', *[65536, 0, 0, 0] * 2, 65536)
table += ramp * 4 + bytes([255, 128, 128] * 8 + [0, 128, 128] * 8) + ramp * 3
header = struct.pack('>3I', 144 + len(table), 0, 0x02100000) + b'scnrCMYKLab ' + bytes(12) + b'acsp'
header += bytes(28) + struct.pack('>3I', 0xF6D6, 0x10000, 0xD32D)
profile = header.ljust(128, b'\0') + struct.pack('>I4s2I', 1, b'A2B0', 144, len(table)) + table
inks = Image.new('CMYK', (8, 8), (102, 255, 0, 0))
inks.save('inks.tif', icc_profile=profile)
inks.save('inks.jpg', icc_profile=profile, quality=100)
rgb = ImageCms.profileToProfile(inks, io.BytesIO(profile), ImageCms.createProfile('sRGB'), outputMode='RGB')
print(rgb.getpixel((0, 0))[1]))");
    for (const std::string name : {"inks.tif", "inks.jpg"}) {
        BOOST_TEST(std::abs(int(load(open(name), 0, 0)[1]) - std::stoi(expected)) <= 1);
        BOOST_TEST(holds(run("texq info " + name).err, "through its ICC profile"));
    }
}

BOOST_AUTO_TEST_CASE(cut_files_and_false_sizes_are_refused) {
    save_bytes("cut.webp", bytes_of("in.webp").substr(0, 60));
    BOOST_TEST(fails("texq info cut.webp", 1, "truncated"));
    std::string jpeg = bytes_of("in.jpg");
    save_bytes("vast.jpg", jpeg.replace(jpeg.rfind("\xFF\xC0") + 5, 4, "@@@@"));
    BOOST_TEST(fails("texq info vast.jpg --max-memory 1MB", 1, "too short for 16448x16448"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
