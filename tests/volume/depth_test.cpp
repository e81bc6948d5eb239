// 3D textures through the C interface.
#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "corpus/volume_jobs.h"
#include "tests/support/calls.h"
#include "tests/support/reference_engine.h"
#include "tests/volume_reference/volumes.h"

namespace texq::test {

namespace {

texq_texture_options of_depth(int depth) {
    auto options = tagged<texq_texture_options>();
    options.depth = depth;
    return options;
}

} // namespace

BOOST_AUTO_TEST_SUITE(depth)

BOOST_AUTO_TEST_CASE(every_back_end_agrees_with_the_reference) {
    std::uint32_t seed = 0;
    for (int round = 0; round < 5; ++round) {
        for (const TexelFormat &format : all_formats()) {
            const auto run = [&, own = ++seed](Engine &engine) {
                Random random(own);
                return textures_3d(engine, {1, 1, format}, random);
            };
            const Pictures expected = run(*reference_engine());
            for (const ContextHandle &context : all_contexts()) {
                const Pictures actual = run(*library_engine(context.get(), float_control::usual));
                BOOST_REQUIRE(actual.size() == expected.size());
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

// Rows and columns of more than one span, and bands that start inside a slice.
BOOST_AUTO_TEST_CASE(long_sides_reduce_as_the_reference_does) {
    Random random(2);
    for (const auto [width, height, depth] : {std::array{1, 701, 100}, {601, 9, 27}, {1, 1, 999}}) {
        const Stack stack{random.image(width, height * depth, grey8, false), of_depth(depth)};
        const Chain expected = reference::chain_in_depth(stack);
        for (const ContextHandle &context : all_contexts()) {
            BOOST_TEST((library_engine(context.get(), float_control::usual)->levels_of(stack) ==
                        expected));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_worked_values_hold) {
    const Stack stack{make_image(1, 5, grey8, {{0}, {0}, {0}, {0}, {255}}), of_depth(5)};
    const auto engine = library_engine(best_context(), float_control::usual);
    BOOST_TEST(first_channel(engine->levels_of(stack)[1]) == (std::vector<std::uint32_t>{0, 102}));

    const TextureHandle texture = make_texture(best_context(), stack.image.image(), stack.options);
    const std::array<float, 3> middle{0.5, 0.5, 0.5};
    const std::array<float, 3> w{0.8F, 1, 1.1F};
    std::array<std::uint8_t, 3> results{};
    auto batch = tagged<texq_batch>();
    batch.count = 3;
    batch.u = batch.v = middle.data();
    batch.w = w.data();
    batch.results = results.data();
    auto sampler = tagged<texq_sampler>();
    sampler.address_w = TEXQ_ADDRESS_WRAP;
    check(texq_sample(texture.get(), &sampler, &batch));
    BOOST_TEST(results == (std::array<std::uint8_t, 3>{128, 128, 0}),
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(given_levels_have_half_the_depth) {
    Random random(4);
    for (const ContextHandle &context : all_contexts()) {
        const TextureHandle texture =
            make_texture(context.get(), random.image(2, 2 * 9, rgba8, false).image(), of_depth(9));
        const texq_image wrong = random.image(1, 9, rgba8, false).image();
        BOOST_TEST(refused(texq_texture_set_level(texture.get(), 1, &wrong), TEXQ_ERROR_ARGUMENT,
                           "must be 1x4"));
        for (int level = 1; const int depth : {4, 2, 1}) {
            const Pixels given = random.image(1, depth, rgba8, false);
            const texq_image image = given.image();
            check(texq_texture_set_level(texture.get(), level, &image));
            BOOST_TEST(same_texels(read_level(texture.get(), level++), given));
        }
    }
}

BOOST_AUTO_TEST_CASE(what_they_cannot_do_is_refused_by_name) {
    const Pixels pixels = make_image(4, 8, grey8, {{1}});
    const texq_image image = pixels.image();
    texq_texture *none = nullptr;
    texq_texture_options options = of_depth(3);
    BOOST_TEST(refused(texq_texture_create(best_context(), &image, &options, &none),
                       TEXQ_ERROR_ARGUMENT, "3 slices"));
    options.depth = options.layers = 2;
    BOOST_TEST(refused(texq_texture_create(best_context(), &image, &options, &none),
                       TEXQ_ERROR_ARGUMENT, "no layers"));

    const TextureHandle texture = make_texture(best_context(), image, of_depth(1));
    auto mips = tagged<texq_mip_options>();
    mips.kernel = TEXQ_KERNEL_KAISER;
    BOOST_TEST(
        refused(texq_texture_build_mips(texture.get(), &mips), TEXQ_ERROR_UNSUPPORTED, "box"));
    BOOST_TEST(refused(texq_warp(texture.get(), nullptr, identity.data(), nullptr, &image),
                       TEXQ_ERROR_ARGUMENT, "3D"));
    texq_bound_sampler *bound = nullptr;
    BOOST_TEST(
        refused(texq_bind_sampler(texture.get(), nullptr, 0, &bound), TEXQ_ERROR_ARGUMENT, "3D"));

    const std::array<float, 4> zeros{};
    std::uint8_t result = 0;
    auto batch = tagged<texq_batch>();
    batch.count = 1;
    batch.u = batch.v = zeros.data();
    batch.results = &result;
    BOOST_TEST(refused(texq_sample(texture.get(), nullptr, &batch), TEXQ_ERROR_ARGUMENT, "need w"));
    batch.w = zeros.data();
    BOOST_TEST(refused(
        texq_sample(make_texture(best_context(), image, TEXQ_STORAGE_VIEW).get(), nullptr, &batch),
        TEXQ_ERROR_ARGUMENT, "not 3D"));
    const texq_sampler bicubic = make_sampler(TEXQ_FILTER_BICUBIC, wrap, wrap);
    BOOST_TEST(
        refused(texq_sample(texture.get(), &bicubic, &batch), TEXQ_ERROR_UNSUPPORTED, "trilinear"));
    batch.derivatives = zeros.data();
    BOOST_TEST(refused(texq_sample(texture.get(), nullptr, &batch), TEXQ_ERROR_UNSUPPORTED,
                       "derivatives"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
