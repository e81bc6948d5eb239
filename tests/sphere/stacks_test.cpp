// Arrays, directions and comparisons.
#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "corpus/sphere_jobs.h"
#include "tests/reference/spheres.h"
#include "tests/support/calls.h"
#include "tests/support/guarded.h"
#include "tests/support/reference_engine.h"

namespace texq::test {

namespace {

texq_texture_options shown_as(int projection, int layers = 0) {
    auto options = tagged<texq_texture_options>();
    options.storage = TEXQ_STORAGE_VIEW;
    options.projection = projection;
    options.layers = layers;
    return options;
}

} // namespace

BOOST_AUTO_TEST_SUITE(stacks)

BOOST_AUTO_TEST_CASE(every_back_end_agrees_with_the_reference) {
    std::uint32_t seed = 0;
    for (const auto jobs :
         {arrays, directions, directions, reprojections, reprojections, lighting}) {
        for (const TexelFormat &format : all_formats()) {
            const auto run = [&, own = ++seed](Engine &engine) {
                Random random(own);
                return jobs(engine, {1, 1, format}, random);
            };
            const Pictures expected = run(*reference_engine());
            for (const ContextHandle &context : all_contexts()) {
                const Pictures actual = run(*library_engine(context.get(), float_control::usual));
                for (std::size_t job = 0; job < expected.size(); ++job) {
                    BOOST_TEST_INFO_SCOPE(texq_context_backend(context.get())
                                          << ", seed " << seed << ", job " << job << ", "
                                          << describe(format));
                    BOOST_TEST(same_texels(actual[job], expected[job]));
                }
            }
        }
    }
}

// Whole tiles lie inside a face or pass its edges, threads share them, and the mips are the call's.
BOOST_AUTO_TEST_CASE(large_pictures_in_awkward_memory) {
    Random random(5);
    for (const auto &[projection, width, height, format] :
         {std::tuple(+TEXQ_PROJECTION_CUBE, 90, 540, TexelFormat{TEXQ_TYPE_U8, 3}),
          {TEXQ_PROJECTION_EQUIRECT, 601, 270, rgba8},
          {TEXQ_PROJECTION_EAC, 41, 246, srgb_straight},
          {TEXQ_PROJECTION_OCTAHEDRAL, 100, 90, {TEXQ_TYPE_HALF, 3}}}) {
        Stack stack{random.image(width, height, format, format.floating()), shown_as(projection)};
        const reference::Slices slices(stack, reference::Slices::Mips::built);
        for (const int filter : {TEXQ_FILTER_NEAREST, TEXQ_FILTER_BILINEAR, TEXQ_FILTER_ANISOTROPIC,
                                 TEXQ_FILTER_SHARP}) {
            const texq_sampler sampler = make_sampler(filter, 0, 0);
            const texq_reproject_options how{sizeof how, TEXQ_PROJECTION_FISHEYE, 300, 150, 40, 10};
            const Pixels expected(filter == TEXQ_FILTER_SHARP ? 60 : 200,
                                  filter == TEXQ_FILTER_SHARP ? 40 : 100, format);
            slices.reproject(sampler, how, expected);
            for (const ContextHandle &context : all_contexts()) {
                BOOST_TEST_INFO_SCOPE(texq_context_backend(context.get())
                                      << ", projection " << projection << ", filter " << filter);
                stack.options.storage = random.below(2);
                const Guarded source(stack.image, random);
                const Guarded output(make_image(expected.width, expected.height, format, {{}}),
                                     random);
                check(
                    texq_reproject(make_texture(context.get(), source.image(), stack.options).get(),
                                   &sampler, &how, &output.image()));
                BOOST_TEST(same_texels(output.content(), expected));
            }
        }
    }
}

// A short direction has vast derivatives, and a limit on the LOD keeps them off the last level.
BOOST_AUTO_TEST_CASE(a_vast_round_footprint_is_a_circle) {
    const Pixels image = Random(7).image(64, 64, grey8, false);
    texq_sampler sampler = make_sampler(TEXQ_FILTER_SHARP, wrap, wrap);
    sampler.flags = TEXQ_SAMPLER_MAX_LOD;
    sampler.max_lod = 1;
    for (const ContextHandle &context : all_contexts()) {
        const std::array<float, 8> derivatives{256, 0, 0, 256, 4096, 0, 0, 4096};
        const std::array<float, 2> place{0.3F, 0.3F};
        std::array<float, 2> results{};
        auto batch = tagged<texq_batch>();
        batch.count = 2;
        batch.u = batch.v = place.data();
        batch.derivatives = derivatives.data();
        batch.result_type = TEXQ_RESULT_FLOAT;
        batch.results = results.data();
        check(texq_sample(mipped_texture(context.get(), image).get(), &sampler, &batch));
        BOOST_TEST(results[0] == results[1], texq_context_backend(context.get()));
    }
}

BOOST_AUTO_TEST_CASE(each_slice_has_its_own_chain) {
    const Pixels image = Random(6).image(13, 3 * 6, srgb_straight, false);
    for (const ContextHandle &context : all_contexts()) {
        for (const int kernel : {TEXQ_KERNEL_BOX, TEXQ_KERNEL_LANCZOS3}) {
            auto options = tagged<texq_mip_options>();
            options.kernel = kernel;
            const TextureHandle texture =
                make_texture(context.get(), image.image(), shown_as(TEXQ_PROJECTION_EQUIRECT, 3));
            check(texq_texture_build_mips(texture.get(), &options));
            options.address_u = wrap;
            options.address_v = clamp;
            const Chain second = reference::mip_chain(image.rows(6, 6), options);
            BOOST_REQUIRE(texq_texture_level_count(texture.get()) == 4);
            for (int level = 0; const Pixels &expected : second) {
                BOOST_TEST(same_texels(
                    read_level(texture.get(), level++).rows(expected.height, expected.height),
                    expected));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(textures_that_do_not_fit_are_refused) {
    const auto made = [](int width, int height, const texq_texture_options &options) {
        const Pixels unread(1, 1, grey8);
        texq_image image = unread.image();
        image.width = width;
        image.height = height;
        texq_texture *texture = nullptr;
        return texq_texture_create(best_context(), &image, &options, &texture);
    };
    BOOST_TEST(refused(made(4, 25, shown_as(TEXQ_PROJECTION_CUBE)), TEXQ_ERROR_ARGUMENT, "4x24"));
    BOOST_TEST(refused(made(4, 25, shown_as(0, 2)), TEXQ_ERROR_ARGUMENT, "2 layers"));
    BOOST_TEST(refused(made(5, 2, shown_as(TEXQ_PROJECTION_DUAL_FISHEYE)), TEXQ_ERROR_ARGUMENT,
                       "two lenses"));
    BOOST_TEST(
        refused(made(16385, 6 * 16385, shown_as(TEXQ_PROJECTION_EAC)), TEXQ_ERROR_LIMIT, "16384"));
    BOOST_TEST(refused(made(4, 4, shown_as(8)), TEXQ_ERROR_ARGUMENT, "projection"));
    texq_texture_options options = shown_as(TEXQ_PROJECTION_VIEW);
    options.fov = NAN;
    BOOST_TEST(refused(made(4, 4, options), TEXQ_ERROR_ARGUMENT, "field of view"));
}

BOOST_AUTO_TEST_CASE(calls_that_do_not_fit_are_refused) {
    const Pixels image = make_image(2, 12, grey8, {{}});
    const TextureHandle cube =
        make_texture(best_context(), image.image(), shown_as(TEXQ_PROJECTION_CUBE));
    const TextureHandle flat = make_texture(best_context(), image.image(), TEXQ_STORAGE_VIEW);
    const Pixels output = make_image(2, 12, grey8, {{7}});
    const texq_image to = output.image();
    const std::array<float, 3> values{};
    auto batch = tagged<texq_batch>();
    batch.count = 1;
    batch.results = output.data();
    batch.directions = values.data();
    auto sampler = tagged<texq_sampler>();
    BOOST_TEST(
        refused(texq_sample(flat.get(), nullptr, &batch), TEXQ_ERROR_ARGUMENT, "no projection"));
    sampler.flags = TEXQ_SAMPLER_V_UP;
    BOOST_TEST(refused(texq_sample(cube.get(), &sampler, &batch), TEXQ_ERROR_ARGUMENT,
                       "directions cannot use"));
    sampler.flags = 0;
    sampler.compare = TEXQ_COMPARE_LESS;
    BOOST_TEST(refused(texq_sample(cube.get(), &sampler, &batch), TEXQ_ERROR_ARGUMENT,
                       "references is null"));
    BOOST_TEST(refused(texq_warp(flat.get(), &sampler, identity.data(), nullptr, &to),
                       TEXQ_ERROR_ARGUMENT, "compare"));
    BOOST_TEST(refused(texq_reproject(cube.get(), &sampler, nullptr, &to), TEXQ_ERROR_ARGUMENT,
                       "comparison"));
    batch.u = values.data();
    BOOST_TEST(
        refused(texq_sample(cube.get(), nullptr, &batch), TEXQ_ERROR_ARGUMENT, "one or the other"));
    texq_bound_sampler *bound = nullptr;
    BOOST_TEST(refused(texq_bind_sampler(cube.get(), nullptr, 0, &bound), TEXQ_ERROR_ARGUMENT,
                       "cube or an array"));
    texq_plan *plan = nullptr;
    const texq_texture_options eac = shown_as(TEXQ_PROJECTION_EAC);
    check(texq_plan_reproject(best_context(), 2, 12, &eac, nullptr, nullptr, 2, 12, &plan));
    BOOST_TEST(refused(texq_plan_apply(PlanHandle(plan).get(), cube.get(), &to),
                       TEXQ_ERROR_ARGUMENT, "projection"));
    const texq_image *const level = &to;
    BOOST_TEST(refused(texq_prefilter(cube.get(), nullptr, &level, 1), TEXQ_ERROR_ARGUMENT,
                       "3 or 4 channels"));
    BOOST_TEST(
        refused(texq_prefilter(cube.get(), nullptr, &level, 3), TEXQ_ERROR_ARGUMENT, "count"));
    const texq_image from = image.image();
    BOOST_TEST(refused(texq_arrange_cube(best_context(), &from, TEXQ_CUBE_LAYOUT_COLUMN, &to,
                                         TEXQ_CUBE_LAYOUT_CROSS),
                       TEXQ_ERROR_ARGUMENT, "8x6"));
    BOOST_TEST(same_texels(output, make_image(2, 12, grey8, {{7}})));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
