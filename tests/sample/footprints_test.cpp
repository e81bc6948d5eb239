// The bounds and worked results of LODs, anisotropy and bicubic.
#include "corpus/scenes.h"
#include "tests/support/calls.h"

#include <bit>
#include <cmath>

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;
using reference::load;

template <typename Result>
Result ask(const Pixels &image, const texq_sampler &sampler, int result_type, float u, float v,
           const Derivatives &derivatives = {}) {
    Result result{};
    auto batch = tagged<texq_batch>();
    batch.count = 1;
    batch.result_type = static_cast<std::int16_t>(result_type);
    batch.u = &u;
    batch.v = &v;
    batch.derivatives = derivatives.data();
    batch.results = &result;
    check(texq_sample(mipped_texture(best_context(), image).get(), &sampler, &batch));
    return result;
}

float lod_of(texq_sampler sampler, const Derivatives &texels) {
    sampler.flags |= TEXQ_SAMPLER_TEXELS;
    return ask<float>(make_image(1, 1, grey8, {{}}), sampler, TEXQ_RESULT_LOD, 0, 0, texels);
}

} // namespace

BOOST_AUTO_TEST_SUITE(footprints)

BOOST_AUTO_TEST_CASE(lod_is_log2_of_the_longer_derivative) {
    const texq_sampler trilinear = make_sampler(TEXQ_FILTER_TRILINEAR, 0, 0);
    float before = -INFINITY;
    for (int step = -2000; step <= 9000; ++step) {
        const float length = std::exp2(static_cast<float>(step) / 500);
        const float lod = lod_of(trilinear, {0.1F * length, 0, 0.6F * length, -0.8F * length});
        BOOST_REQUIRE_LE(std::abs(lod - std::log2(length)), 1.0 / 128);
        BOOST_REQUIRE_GE(lod, before);
        before = lod;
    }
    for (int power = -8; power <= 20; ++power) {
        BOOST_TEST(lod_of(trilinear, {0, std::ldexp(1.0F, power), 0, 0}) == power);
    }
}

BOOST_AUTO_TEST_CASE(bias_comes_before_the_limits) {
    texq_sampler sampler = make_sampler(TEXQ_FILTER_TRILINEAR, 0, 0);
    sampler.lod_bias = 1.5F;
    BOOST_TEST(lod_of(sampler, {4, 0, 0, 1}) == 3.5F);
    sampler.flags = TEXQ_SAMPLER_MAX_LOD;
    BOOST_TEST(lod_of(sampler, {4, 0, 0, 1}) == 0);
    sampler.flags = TEXQ_SAMPLER_MIN_LOD;
    sampler.min_lod = 5;
    BOOST_TEST(lod_of(sampler, {4, 0, 0, 1}) == 5);
}

BOOST_AUTO_TEST_CASE(anisotropy_follows_the_ellipse_up_to_the_cap) {
    texq_sampler sampler = make_sampler(anisotropic, 0, 0);
    BOOST_TEST(lod_of(sampler, {32, 28, 28, 32}) == 2); // axes of 60 and 4
    BOOST_TEST(lod_of(sampler, {0, 256, 1, 0}) == 4);
    sampler.max_anisotropy = 4;
    BOOST_TEST(lod_of(sampler, {0, 256, 1, 0}) == 6);
}

BOOST_AUTO_TEST_CASE(magnification_and_minification_have_their_own_filters) {
    const Pixels image = make_image(4, 1, grey8, {{0}, {200}, {100}, {100}});
    texq_sampler sampler = make_sampler(TEXQ_FILTER_TRILINEAR, clamp, clamp);
    sampler.mag_filter = TEXQ_FILTER_NEAREST;
    sampler.mip_filter = TEXQ_MIP_NEAREST;
    const auto at = [&](float texels) {
        return int{ask<std::uint8_t>(image, sampler, TEXQ_RESULT_TEXEL, 0.3125F, 0, {texels / 4})};
    };
    BOOST_TEST(at(1) == 200);
    BOOST_TEST(at(1.4F) == 150);
    BOOST_TEST(at(1.42F) == 100);
}

BOOST_AUTO_TEST_CASE(conventions_address_the_expected_texel) {
    using Index = std::array<std::int32_t, 2>;
    const Pixels wide = make_image(262143, 3, grey8, {{}});
    const auto index = [&](unsigned flags, float u, float v) {
        texq_sampler sampler = make_sampler(0, TEXQ_ADDRESS_BORDER, wrap);
        sampler.flags = flags;
        return ask<Index>(wide, sampler, TEXQ_RESULT_INDEX, u, v);
    };
    BOOST_TEST(index(0, 1, 1) == Index({-1, 0}));
    BOOST_TEST(index(TEXQ_SAMPLER_V_UP, 0, 0) == Index({0, 2}));
    BOOST_TEST(index(TEXQ_SAMPLER_CORNER_ALIGNED, 1, 1) == Index({262142, 2}));
    BOOST_TEST(index(TEXQ_SAMPLER_TEXELS, 262001, 4) == Index({262001, 1}));
    BOOST_TEST(index(TEXQ_SAMPLER_TEXELS, 262000.98F, -0.5F) == Index({262000, 2}));
}

BOOST_AUTO_TEST_CASE(bicubic_is_catmull_rom_and_keeps_light_positive) {
    const auto stretched = [](const std::vector<Texel> &row) {
        return warped(best_context(), make_image(4, 1, grey_float, row),
                      make_sampler(TEXQ_FILTER_BICUBIC, clamp, clamp),
                      {64, 0, -95.5, 0, 1, 0, 0, 0, 1}, 64, 1);
    };
    const Pixels curve =
        stretched({{float_bits(3)}, {float_bits(1)}, {float_bits(2)}, {float_bits(7)}});
    const Pixels spike =
        stretched({{float_bits(60000)}, {float_bits(0.001)}, {float_bits(0)}, {float_bits(0)}});
    for (int x = 0; x < 64; ++x) {
        const double t = x / 64.0;
        BOOST_TEST(std::abs(first_value(curve, x) - (1 + t * (-0.5 + t * (1 + t * 0.5)))) < 0.002);
        BOOST_TEST(first_value(spike, x) >= 0);
    }
}

BOOST_AUTO_TEST_CASE(anisotropic_filtering_is_near_a_supersample) {
    const TextureHandle checker = mipped_texture(best_context(), scenes::checker());
    for (const auto &[matrix, limit] :
         {std::pair(scenes::floor, 3.5), std::pair(scenes::diagonal, 7.0)}) {
        const Pixels picture(scenes::width, scenes::height, grey8);
        warp_into(checker.get(), make_sampler(anisotropic, wrap, wrap), matrix,
                  warp_options(TEXQ_DESTINATION_TO_SOURCE), picture.image());
        const double error = scenes::checker_error(picture, matrix);
        BOOST_TEST_MESSAGE("RMSE " << error);
        BOOST_TEST(error <= limit);
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
