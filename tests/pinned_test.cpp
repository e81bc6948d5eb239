// Hashes that pin the bytes for later releases. A new feature adds a case; none of these may
// change.
#include "calls.h"
#include "sha256.h"

#include <xmmintrin.h>

namespace texq::test {
namespace {

using Section = void (*)(texq_context *, const Pixels &, Random &, Sha256 &);

void mips(texq_context *context, const Pixels &image, Random & /*random*/, Sha256 &hash) {
    const TextureHandle texture = mipped_texture(context, image);
    for (int level = 1; level < texq_texture_level_count(texture.get()); ++level) {
        hash.add(read_level(texture.get(), level));
    }
}

void shaped_mips(texq_context *context, const Pixels &image, Random &random, Sha256 &hash) {
    const texq_mip_options options = random.mip_options(image.format);
    const texq_image in_place = image.image();
    check(texq_fix_nonfinite(context, &in_place));
    const TextureHandle texture = mipped_texture(context, image, &options);
    for (int level = 0; level < texq_texture_level_count(texture.get()); ++level) {
        hash.add(read_level(texture.get(), level));
    }
}

void samples(texq_context *context, const Pixels &image, Random &random, Sha256 &hash) {
    const TextureHandle texture = mipped_texture(context, image);
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_TRILINEAR; ++filter) {
        std::vector<Point> points(200);
        for (Point &point : points) {
            point = {random.coordinate(image.width), random.coordinate(image.height),
                     random.lod(8)};
        }
        for (const TexelFormat &result : {image.format, reference::linear_float(image.format)}) {
            hash.add(
                sample_at(texture.get(), random.sampler(filter, image.format), points, result));
        }
    }
}

void affine_warps(texq_context *context, const Pixels &image, Random &random, Sha256 &hash) {
    for (const int filter : {TEXQ_FILTER_NEAREST, TEXQ_FILTER_BILINEAR}) {
        Matrix matrix{};
        check(texq_rotation(random.between(-400, 400), 60, 9, 30, 20, matrix.data()));
        matrix[0] *= 1.7;
        hash.add(warped(context, image, random.sampler(filter, image.format), matrix, 70, 40));
    }
}

void filtered_warps(texq_context *context, const Pixels &image, Random &random, Sha256 &hash) {
    for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_ANISOTROPIC; ++filter) {
        const texq_sampler sampler = random.full_sampler(filter, image.format);
        hash.add(warped(context, image, sampler, random.perspective(20, 20), 40, 20));
        hash.add(remapped(context, image, sampler, random.map(40, 9, image.width)));
    }
}

void conversions(texq_context *context, const Pixels &image, Random & /*random*/, Sha256 &hash) {
    for (const TexelFormat &format : all_formats()) {
        if (format.channels == image.format.channels) {
            hash.add(converted(context, image, format));
        }
    }
}

void check_section(Section section, const std::string &pinned) {
    for (const ContextHandle &context : all_contexts()) {
        Random random(2026);
        Sha256 hash;
        for (const TexelFormat &format : all_formats()) {
            section(context.get(), random.image(140, 18, format, false), random, hash);
            section(context.get(), random.image(133, 5, format, true), random, hash);
        }
        BOOST_TEST_INFO(texq_context_backend(context.get()));
        BOOST_TEST(hash.hex() == pinned);
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(pinned)

BOOST_AUTO_TEST_CASE(box_mips) {
    check_section(mips, "2d06374556e4eca8e24e4edb2a182f4d43b2129fe2fbc2e7b5ea89c854d1594e");
}

BOOST_AUTO_TEST_CASE(kernels_coverage_and_normals) {
    check_section(shaped_mips, "8acfee43f662976ecd1faefebccf921910c1533f7177faf366e77abbf2ad448f");
}

BOOST_AUTO_TEST_CASE(batches) {
    check_section(samples, "2ac523993b103c1a264fba1ff5d1bf0ce5cbc62c2edc483537a504689b059818");
}

BOOST_AUTO_TEST_CASE(warps) {
    check_section(affine_warps, "ac5a48199524f2b4a9af41c49568895ab448a40d24fada527007738f1d885bc8");
}

BOOST_AUTO_TEST_CASE(perspective_and_st_maps) {
    check_section(filtered_warps,
                  "fe87b3540c6f922665b80c8d1214e5b8630bc901f88832e71afe05179150beb1");
}

BOOST_AUTO_TEST_CASE(format_conversions) {
    check_section(conversions, "359c148386adf47e2ed67e2ea0f4d58dbfb06c358cc63e64afd44c45f2717a2a");
}

BOOST_AUTO_TEST_CASE(the_callers_float_settings_change_nothing) {
    constexpr unsigned flush_denormals = 0x8040;
    constexpr unsigned round_up = 0x4000;
    Random random(9);
    const Pixels image = random.image(300, 200, {TEXQ_TYPE_FLOAT, 4}, true);
    const auto draw = [&] {
        const ContextHandle context = make_context(nullptr, 2);
        Matrix matrix{};
        check(texq_rotation(17, 150, 100, 150, 100, matrix.data()));
        return warped(context.get(), image, make_sampler(TEXQ_FILTER_BILINEAR, 0, 0), matrix, 300,
                      200);
    };
    const Pixels expected = draw();
    const unsigned usual = _mm_getcsr();
    _mm_setcsr(usual | flush_denormals | round_up);
    const Pixels actual = draw();
    const unsigned afterwards = _mm_getcsr();
    _mm_setcsr(usual);
    BOOST_TEST(same_texels(actual, expected));
    BOOST_TEST(afterwards == (usual | flush_denormals | round_up));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
