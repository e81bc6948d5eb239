// Wider kernels, coverage, normals and values that are not finite: against the reference on every
// back end, and then their worked results.
#include "tests/support/calls.h"
#include "tests/support/guarded.h"

#include <cmath>
#include <list>

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;
using reference::load;

texq_mip_options with_kernel(int kernel, int mode) {
    auto options = tagged<texq_mip_options>();
    options.kernel = kernel;
    options.address_u = options.address_v = mode;
    return options;
}

Pixels level_of(const Pixels &base, const texq_mip_options &options, int level = 1) {
    return read_level(mipped_texture(best_context(), base, &options).get(), level);
}

Pixels rearranged(const Pixels &image, const std::function<std::pair<int, int>(int, int)> &from) {
    Pixels result(image.width, image.height, image.format);
    for (int index = 0; index < image.width * image.height; ++index) {
        const auto [x, y] = from(index % image.width, index / image.width);
        reference::store(result, index, 0, load(image, x, y));
    }
    return result;
}

Pixels turned_round(const Pixels &image) {
    return rearranged(
        image, [&](int x, int y) { return std::pair(image.width - 1 - x, image.height - 1 - y); });
}

void check_chain(const Pixels &base, const texq_mip_options &options, Random &random) {
    const Chain expected = reference::mip_chain(base, options);
    for (const ContextHandle &context : all_contexts()) {
        BOOST_TEST_INFO_SCOPE(describe(base.format)
                              << ", " << base.width << "x" << base.height << ", kernel "
                              << options.kernel << ", coverage " << options.coverage << " on "
                              << texq_context_backend(context.get()));
        std::list<Guarded> levels;
        std::vector<const texq_image *> images;
        for (const Pixels &level : expected) {
            levels.emplace_back(
                images.empty() ? level : make_image(level.width, level.height, level.format, {{9}}),
                random);
            images.push_back(&levels.back().image());
        }
        check(texq_reduce(context.get(), images.data(), static_cast<int>(images.size()), &options));
        for (int index = 0; const Guarded &level : levels) {
            BOOST_REQUIRE(same_texels(level.content(), expected[index++]));
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(mips)

BOOST_AUTO_TEST_CASE(every_format_and_option_matches_the_reference) {
    Random random(30);
    random.address_modes.push_back(TEXQ_ADDRESS_MIRROR_101);
    for (const TexelFormat &format : all_formats()) {
        for (const auto &[width, height] : {std::pair(1, 7),
                                            {1, 531},
                                            {2, 2},
                                            {3, 5},
                                            {11, 13},
                                            {30, 16},
                                            {130, 4},
                                            {262, 2},
                                            {199, 3}}) {
            for (const bool worst : {false, true}) {
                const texq_mip_options options = random.mip_options(format);
                check_chain(random.image(width, height, format, worst), options, random);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(wide_rows_of_bytes_match_the_reference) {
    Random random(31);
    for (const int channels : {1, 3, 4}) {
        for (int kernel = TEXQ_KERNEL_TRIANGLE; kernel <= TEXQ_KERNEL_KAISER; ++kernel) {
            for (const int width : {128, 258, 410}) {
                texq_mip_options options = with_kernel(kernel, 1 + random.below(4));
                options.address_u = 1 + random.below(5);
                options.levels = 2;
                check_chain(random.image(width, 14, {TEXQ_TYPE_U8, channels}, true), options,
                            random);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(nonfinite_values_are_found_and_fixed) {
    Random random(32);
    for (const TexelFormat &format : all_formats()) {
        const Pixels image = random.image(random.among({1, 40, 230, 460}), 4, format, true);
        for (const ContextHandle &context : all_contexts()) {
            const Guarded copy(image, random);
            check(texq_fix_nonfinite(context.get(), &copy.image()));
            BOOST_REQUIRE(same_texels(copy.content(), reference::fix_nonfinite(image)));
        }
    }
    const Pixels image = make_image(300, 3, {TEXQ_TYPE_HALF, 3}, {{0x7BFF, 0xFBFF, 0}});
    reference::store(image, 299, 1, {0, 0, 0xFC00});
    reference::store(image, 0, 2, {0x7C01, 0x7C00, 0});
    const texq_image described = image.image();
    auto found = tagged<texq_nonfinite>();
    check(texq_find_nonfinite(best_context(), &described, &found));
    BOOST_TEST(std::vector<long>({found.x, found.y, found.channel, found.count}) ==
               std::vector<long>({299, 1, 2, 3}));
}

BOOST_AUTO_TEST_CASE(a_kernel_wider_than_the_level_keeps_a_constant) {
    for (int kernel = TEXQ_KERNEL_BOX; kernel <= TEXQ_KERNEL_KAISER; ++kernel) {
        for (const int side : {2, 3}) {
            BOOST_TEST(first_channel(level_of(make_image(side, 2, grey8, {{171}}),
                                              with_kernel(kernel, TEXQ_ADDRESS_WRAP))) ==
                       Values({171}));
        }
    }
}

BOOST_AUTO_TEST_CASE(nothing_drifts_and_a_tiling_texture_still_tiles) {
    Random random(33);
    for (int kernel = TEXQ_KERNEL_BOX; kernel <= TEXQ_KERNEL_KAISER; ++kernel) {
        for (const TexelFormat &format :
             {grey8, srgb_straight, {TEXQ_TYPE_HALF, 3}, {TEXQ_TYPE_FLOAT, 1}}) {
            const Pixels odd = random.image(301, 203, format, false);
            const texq_mip_options clamped = with_kernel(kernel, 0);
            BOOST_TEST(same_texels(level_of(turned_round(odd), clamped, 3),
                                   turned_round(level_of(odd, clamped, 3))));

            const auto rolled = [](const Pixels &image) {
                return rearranged(image, [&](int x, int y) {
                    return std::pair((x + image.width / 4) % image.width,
                                     (y + image.height / 2) % image.height);
                });
            };
            const Pixels tile = random.image(256, 8, format, false);
            const texq_mip_options wrapped = with_kernel(kernel, TEXQ_ADDRESS_WRAP);
            BOOST_TEST(same_texels(level_of(rolled(tile), wrapped, 2),
                                   rolled(level_of(tile, wrapped, 2))));
        }
    }
}

BOOST_AUTO_TEST_CASE(negative_lobes_keep_light_positive) {
    const Pixels sun = make_image(32, 32, {TEXQ_TYPE_HALF, 1}, {{0x1000}});
    reference::store(sun, 15, 15, {0x7BFF});
    for (const std::uint32_t bits :
         first_channel(level_of(sun, with_kernel(TEXQ_KERNEL_LANCZOS3, 0)))) {
        BOOST_REQUIRE_LT(bits, 0x7C00U);
    }
}

BOOST_AUTO_TEST_CASE(a_warp_builds_its_mips_with_the_kernel_asked_for) {
    const Pixels image = Random(34).image(40, 20, rgba8, false);
    texq_sampler sampler = make_sampler(0, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP);
    sampler.mip_kernel = TEXQ_KERNEL_KAISER;
    BOOST_TEST(
        same_texels(warped(best_context(), image, sampler, {0.5, 0, 0, 0, 0.5, 0, 0, 0, 1}, 20, 10),
                    level_of(image, with_kernel(TEXQ_KERNEL_KAISER, TEXQ_ADDRESS_WRAP))));
}

BOOST_AUTO_TEST_CASE(worked_coverage_and_normals) {
    texq_mip_options options = with_kernel(TEXQ_KERNEL_BOX, 0);
    options.coverage = 0.5F;
    const Pixels leaves = make_image(8, 1, grey8, {{200}, {}, {160}, {}, {100}, {}, {60}, {}});
    BOOST_TEST(first_channel(level_of(leaves, options)) == Values({128, 102, 64, 38}));
    // From the unscaled 90 and 40; half a texel is a tie.
    BOOST_TEST(first_channel(level_of(leaves, options, 2)) == Values({128, 57}));

    options.coverage = 0;
    options.normals = TEXQ_NORMALS_BIASED;
    const TexelFormat rgb{TEXQ_TYPE_U8, 3};
    BOOST_TEST(load(level_of(make_image(9, 7, rgb, {{128, 128, 255}}), options, 3), 0, 0) ==
               Texel({128, 128, 255}));
    BOOST_TEST(load(level_of(make_image(2, 1, rgb, {{218, 128, 218}, {38, 128, 218}}), options), 0,
                    0) == Texel({128, 128, 255}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
