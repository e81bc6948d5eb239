// The bounds and worked results of matrices, regions and ST-maps.
#include "corpus/scenes.h"
#include "tests/support/calls.h"

#include <cmath>

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;

Pixels map_of(const std::vector<double> &u) {
    std::vector<Texel> texels;
    texels.reserve(u.size());
    for (const double each : u) {
        texels.push_back({float_bits(each), float_bits(0.5)});
    }
    return make_image(static_cast<int>(u.size()), 1, {TEXQ_TYPE_FLOAT, 2}, texels);
}

void check_identity(const Pixels &source, bool remap_too) {
    const Pixels map(remap_too ? source.width : 1, source.height, {TEXQ_TYPE_FLOAT, 2});
    const texq_image described = map.image();
    check(texq_identity_map(best_context(), TEXQ_SAMPLER_V_UP, &described));
    for (int filter = TEXQ_FILTER_NEAREST; filter <= anisotropic; ++filter) {
        BOOST_TEST_INFO_SCOPE(describe(source.format)
                              << ", " << source.width << " wide, filter " << filter);
        texq_sampler sampler = make_sampler(filter, 0, 0);
        BOOST_TEST(same_texels(
            warped(best_context(), source, sampler, identity, source.width, source.height),
            source));
        if (remap_too) {
            sampler.flags = TEXQ_SAMPLER_V_UP;
            BOOST_TEST(same_texels(remapped(best_context(), source, sampler, map), source));
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(warps)

BOOST_AUTO_TEST_CASE(identity_warps_and_remaps_are_exact_copies) {
    Random random(20);
    for (const TexelFormat &format : all_formats()) {
        check_identity(random.image(1, 1, format, true), true);
        check_identity(random.image(451, 300, format, true), true);
    }
    // Sizes try the coordinates, which know no format.
    for (const TexelFormat &format : {grey_float, srgb_straight}) {
        check_identity(random.image(1920, 1080, format, true), true);
        check_identity(random.image(81920, 3, format, true), false);
        check_identity(random.image(262143, 3, format, true), false);
    }
}

BOOST_AUTO_TEST_CASE(worked_stretch_and_shrink) {
    BOOST_TEST(first_channel(warped(best_context(), make_image(2, 1, grey8, {{0}, {255}}),
                                    make_sampler(TEXQ_FILTER_BILINEAR, clamp, clamp),
                                    {2, 0, 0, 0, 1, 0, 0, 0, 1}, 4, 1)) ==
               Values({0, 64, 191, 255}));
    const Pixels lines = make_image(64, 8, grey8, {{255}, {}, {}, {}, {}, {}, {}, {}});
    for (const int filter : {+TEXQ_FILTER_TRILINEAR, anisotropic}) {
        for (const double down : {0.125, 1.0}) {
            for (const std::uint32_t value :
                 first_channel(warped(best_context(), lines, make_sampler(filter, wrap, wrap),
                                      {0.125, 0, 0, 0, down, 0, 0, 0, 1}, 8, 8))) {
                BOOST_TEST((value >= 31 && value <= 33));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_seam_or_an_islands_edge_is_not_blurred) {
    const Pixels source = Random(21).image(256, 1, grey8, false);
    const Values texels = first_channel(source);
    const auto under = [&](std::vector<double> u) {
        for (double &each : u) {
            each /= 256;
        }
        return first_channel(
            remapped(best_context(), source, make_sampler(0, wrap, wrap), map_of(u)));
    };
    BOOST_TEST(under({254.5, 255.5, 0.5, 1.5}) ==
               Values({texels[254], texels[255], texels[0], texels[1]}));
    BOOST_TEST(under({0.5, 0.5, 90.5, 0.5, 0.5})[2] == texels[90]);

    // An island that shrinks is filtered right up to its edge.
    const Pixels stripes = make_image(256, 1, grey8, {{0}, {200}});
    BOOST_TEST(first_channel(remapped(best_context(), stripes, make_sampler(0, wrap, wrap),
                                      map_of({0.5 / 256, 0.5 / 256, 100.5 / 256, 104.5 / 256,
                                              108.5 / 256}))) == Values({0, 0, 100, 100, 100}));
}

BOOST_AUTO_TEST_CASE(perspective_positions_are_within_a_subtexel) {
    const Pixels ramp(2048, 2048, grey_float);
    for (int index = 0; index < ramp.width * ramp.height; ++index) {
        reference::store(ramp, index, 0, {float_bits(index % ramp.width + 0.5)});
    }
    const Pixels result(1920, 40, grey_float);
    const Matrix &m = scenes::keystone;
    warp_into(make_texture(best_context(), ramp.image(), TEXQ_STORAGE_VIEW).get(),
              make_sampler(TEXQ_FILTER_BILINEAR, clamp, clamp), m,
              warp_options(TEXQ_DESTINATION_TO_SOURCE, 0, 1000), result.image());
    for (int index = 0; index < result.width * result.height; ++index) {
        const int row = index / result.width;
        const double x = index % result.width + 0.5;
        const double y = row + 1000.5;
        BOOST_REQUIRE_LE(std::abs(first_value(result, index) - scenes::project(m, x, y)[0]),
                         1.0 / 500);
    }
}

BOOST_AUTO_TEST_CASE(the_sky_has_the_border_colour_under_either_sign) {
    const Pixels source = make_image(16, 16, grey8, {{200}});
    texq_sampler sampler = make_sampler(0, wrap, wrap);
    sampler.border[0] = 7;
    const TextureHandle texture = make_texture(best_context(), source.image(), TEXQ_STORAGE_VIEW);
    for (const double s : {1.0, -1.0}) {
        const Pixels result(1, 4, grey8);
        warp_into(texture.get(), sampler, {s, 0, 0, 0, 0, 10 * s, 0, s, -1.5 * s},
                  warp_options(TEXQ_DESTINATION_TO_SOURCE), result.image());
        BOOST_TEST(first_channel(result) == Values({7, 7, 200, 200}));
    }
}

BOOST_AUTO_TEST_CASE(a_region_is_the_crop_of_the_whole) {
    Random random(22);
    const Pixels source = random.image(150, 90, srgb_straight, false);
    const TextureHandle texture = make_texture(best_context(), source.image(), TEXQ_STORAGE_VIEW);
    for (int turn = 0; turn < 40; ++turn) {
        const Matrix matrix = turn % 2 == 0 ? random.perspective(150, 90) : random.affine(150, 90);
        const texq_sampler sampler = random.sampler(1 + turn % 5, source.format);
        const Pixels whole(200, 70, source.format);
        const Pixels part(61, 33, source.format);
        warp_into(texture.get(), sampler, matrix, warp_options(1), whole.image());
        warp_into(texture.get(), sampler, matrix, warp_options(1, 101, 19), part.image());
        for (int y = 0; y < part.height; ++y) {
            for (int x = 0; x < part.width; ++x) {
                BOOST_REQUIRE(load(part, x, y) == load(whole, x + 101, y + 19));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_corner_pin_lands_on_its_corners) {
    const std::array<double, 8> corners{40, 10, 300, 35, 380, 290, -20, 200};
    Matrix matrix{};
    check(texq_corner_pin(64, 48, corners.data(), matrix.data()));
    for (int corner = 0; corner < 4; ++corner) {
        const auto [x, y] =
            scenes::project(matrix, corner == 1 || corner == 2 ? 64 : 0, corner < 2 ? 0 : 48);
        BOOST_TEST(std::hypot(x - corners[2 * corner], y - corners[2 * corner + 1]) < 1e-9);
    }
}

BOOST_AUTO_TEST_CASE(mirror_101_on_level_0_is_wrap_on_a_copy_with_its_reflection) {
    Random random(17);
    constexpr int mode = TEXQ_ADDRESS_MIRROR_101;
    for (int turn = 0; turn < 300; ++turn) {
        const TexelFormat format = all_formats()[turn % all_formats().size()];
        const Pixels source =
            random.image(random.among({1, 2, 3, 40}), random.among({1, 2, 25}), format, true);
        const Pixels padded(std::max(2 * source.width - 2, 1), std::max(2 * source.height - 2, 1),
                            format);
        for (int y = 0; y < padded.height; ++y) {
            for (int x = 0; x < padded.width; ++x) {
                store(padded, x, y,
                      load(source, std::min(x, padded.width - x), std::min(y, padded.height - y)));
            }
        }
        const int filter =
            random.among({TEXQ_FILTER_NEAREST, TEXQ_FILTER_BILINEAR, TEXQ_FILTER_BICUBIC});
        // Its horizon lies far from both copies' centres.
        Matrix matrix = random.affine(source.width, source.height);
        if (turn % 2 == 1) {
            matrix = {1.3,
                      0.4,
                      random.between(-90, 90),
                      -0.3,
                      0.9,
                      random.between(-90, 90),
                      random.between(0, 1e-3),
                      1e-3,
                      1};
        }
        const auto draw = [&](const Pixels &image, int address) {
            const Pixels drawn(70, 40, format);
            warp_into(make_texture(best_context(), image.image(), TEXQ_STORAGE_VIEW).get(),
                      make_sampler(filter, address, address), matrix,
                      warp_options(TEXQ_DESTINATION_TO_SOURCE), drawn.image());
            return drawn;
        };
        BOOST_REQUIRE(same_texels(draw(source, mode), draw(padded, wrap)));
    }
}

BOOST_AUTO_TEST_CASE(mirror_101_draws_the_side_of_the_horizon_that_has_the_centre) {
    const texq_sampler sampler = make_sampler(0, TEXQ_ADDRESS_MIRROR_101, TEXQ_ADDRESS_MIRROR_101);
    const Pixels drawn = warped(best_context(), make_image(100, 100, grey8, {{7}}), sampler,
                                {1, 0, 0, 0, 1, 0, 0, -1.0 / 70, 1}, 50, 50);
    BOOST_TEST(same_texels(drawn, make_image(50, 50, grey8, {{7}})));
}

BOOST_AUTO_TEST_CASE(horizon_chooses_the_side_that_is_drawn) {
    const Pixels white = make_image(100, 100, grey8, {{255}});
    const texq_sampler sampler = make_sampler(0, clamp, clamp);
    // Its w is negative above row 62.5 of the source, which lands above row 75 of the result.
    const Matrix road{0.12, 0.48, -36, 0, 1.2, -84, 0, 0.016, -1};
    const Matrix mirrored{-0.12, 0.48, -24, 0, 1.2, -84, 0, 0.016, -1};
    const Matrix negative{-0.12, -0.48, 36, 0, -1.2, 84, 0, -0.016, 1};
    for (const ContextHandle &context : all_contexts()) {
        const TextureHandle texture = make_texture(context.get(), white.image(), TEXQ_STORAGE_VIEW);
        const auto road_and_sky = [&](const Matrix &matrix, int horizon) {
            texq_warp_options options = warp_options(TEXQ_SOURCE_TO_DESTINATION);
            options.horizon = horizon;
            const Pixels drawn(64, 150, grey8);
            warp_into(texture.get(), sampler, matrix, options, drawn.image());
            return Texel{load(drawn, 30, 30)[0], load(drawn, 30, 140)[0]};
        };
        for (const Matrix &matrix : {road, mirrored, negative}) {
            BOOST_TEST(road_and_sky(matrix, TEXQ_HORIZON_CENTRE) == Texel({0, 255}));
            BOOST_TEST(road_and_sky(matrix, TEXQ_HORIZON_BOTH) == Texel({255, 255}));
            BOOST_TEST(road_and_sky(matrix, TEXQ_HORIZON_POSITIVE) ==
                       (matrix == negative ? Texel{0, 255} : Texel{255, 0}));
        }
    }
}

BOOST_AUTO_TEST_CASE(mirror_101s_mips_line_up_with_level_0_in_every_reflection) {
    constexpr int side = 64;
    const Pixels ramp(side, 1, grey_float);
    for (int x = 0; x < side; ++x) {
        store(ramp, x, 0, {float_bits(x)});
    }
    const TextureHandle texture = mipped_texture(best_context(), ramp);
    const texq_sampler sampler =
        make_sampler(TEXQ_FILTER_TRILINEAR, TEXQ_ADDRESS_MIRROR_101, clamp);
    for (int period = -3; period <= 3; ++period) {
        for (const float texel : {9.25F, 31.5F, 55.0F, -9.25F, -55.0F}) {
            const float u = (texel + 0.5F + static_cast<float>(period * (2 * side - 2))) / side;
            const Pixels found =
                sample_at(texture.get(), sampler, {{u, 0, 0}, {u, 0, 1.5F}, {u, 0, 3}}, grey_float);
            for (int lod = 0; lod < 3; ++lod) {
                BOOST_TEST(std::abs(first_value(found, lod) - std::abs(texel)) < 0.02);
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
