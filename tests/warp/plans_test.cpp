// Plans, and the classes of tiles that every warp has. The harness covers wild matrices and maps.
#include "tests/support/calls.h"

namespace texq::test {
namespace {

constexpr int planned_width = 150;
constexpr int planned_height = 100;

PlanHandle plan_of(const Pixels &source, const texq_sampler &sampler, const Matrix &matrix) {
    texq_plan *plan = nullptr;
    check(texq_plan_warp(best_context(), source.width, source.height, &sampler, matrix.data(),
                         nullptr, planned_width, planned_height, &plan));
    return PlanHandle(plan);
}

Pixels applied(const PlanHandle &plan, const texq_texture *texture, const TexelFormat &format) {
    const Pixels drawn(planned_width, planned_height, format);
    const texq_image destination = drawn.image();
    check(texq_plan_apply(plan.get(), texture, &destination));
    return drawn;
}

// A page that is seen from aside, and covers about `size` of the frame.
Matrix page(Random &random, const Pixels &source, double size) {
    std::array<double, 8> corners{-1, -1, 1, -1, 1, 1, -1, 1};
    const double skew = random.among({0.02, 0.2, 0.45});
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const double half = (index % 2 == 0 ? planned_width : planned_height) / 2.0;
        corners[index] = half + half * size * (corners[index] + random.between(-skew, skew));
    }
    Matrix matrix{};
    check(texq_corner_pin(source.width, source.height, corners.data(), matrix.data()));
    return matrix;
}

} // namespace

BOOST_AUTO_TEST_SUITE(plans)

BOOST_AUTO_TEST_CASE(smooth_warps_have_tiles_of_every_class_and_the_references_bytes) {
    Random random(41);
    for (int turn = 0; turn < 60; ++turn) {
        const TexelFormat format = random.among({srgb_straight, srgb_straight,
                                                 TexelFormat{TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB},
                                                 rgba8, TexelFormat{TEXQ_TYPE_HALF}, grey_float});
        const Pixels source =
            random.image(random.among({140, 256}), random.among({99, 130}), format, false);
        for (std::size_t alpha = 3; format == srgb_straight && alpha < source.size(); alpha += 4) {
            source.data()[alpha] = std::byte{255};
        }
        const texq_sampler sampler =
            turn % 2 == 0 ? make_sampler(anisotropic, TEXQ_ADDRESS_BORDER, TEXQ_ADDRESS_BORDER)
                          : random.full_sampler(random.among({+TEXQ_FILTER_TRILINEAR, anisotropic,
                                                              +TEXQ_FILTER_SHARP}),
                                                format);
        const Matrix matrix = page(random, source, random.among({0.15, 0.5, 0.9, 1.3, 2.5}));
        const Pixels expected(planned_width, planned_height, format);
        reference::warp(reference::built_chain(source, sampler), sampler, matrix, warp_options(0),
                        expected);
        BOOST_TEST_INFO_SCOPE("turn " << turn << ", " << describe(format));
        const PlanHandle plan = plan_of(source, sampler, matrix);
        for (const ContextHandle &context : all_contexts()) {
            const std::string backend = texq_context_backend(context.get());
            if (backend != "opencl" && backend != "cuda") {
                const TextureHandle view =
                    make_texture(context.get(), source.image(), TEXQ_STORAGE_VIEW);
                BOOST_REQUIRE(same_texels(
                    warped(context.get(), source, sampler, matrix, planned_width, planned_height),
                    expected));
                BOOST_REQUIRE(same_texels(applied(plan, view.get(), format), expected));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(one_plan_serves_any_format_and_any_length_of_chain) {
    Random random(42);
    const std::array samplers{make_sampler(0, 0, 0), make_sampler(TEXQ_FILTER_SHARP, 0, 0)};
    const Pixels shape(300, 200, grey8);
    const Matrix matrix = page(random, shape, 0.2);
    const std::array plans{plan_of(shape, samplers[0], matrix),
                           plan_of(shape, samplers[1], matrix)};
    for (const TexelFormat &format : all_formats()) {
        const TextureHandle texture = make_texture(
            best_context(), random.image(300, 200, format, true).image(), TEXQ_STORAGE_COPY);
        auto options = tagged<texq_mip_options>();
        options.levels = random.below(5);
        check(texq_texture_build_mips(texture.get(), &options));
        const Pixels expected(planned_width, planned_height, format);
        for (const int which : {0, 1}) {
            warp_into(texture.get(), samplers[which], matrix, warp_options(0), expected.image());
            BOOST_TEST(same_texels(applied(plans[which], texture.get(), format), expected),
                       describe(format));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_call_may_bring_its_own_border) {
    Random random(43);
    const Pixels source = random.image(300, 200, grey8, false);
    texq_sampler sampler = make_sampler(0, 0, 0);
    const Matrix matrix = page(random, source, 0.2);
    const PlanHandle plan = plan_of(source, sampler, matrix);
    const TextureHandle view = make_texture(best_context(), source.image(), TEXQ_STORAGE_VIEW);
    const Pixels drawn(planned_width, planned_height, grey8);
    const texq_image to = drawn.image();
    sampler.border[0] = 77;
    check(texq_plan_apply_with_border(plan.get(), view.get(), sampler.border, &to));
    BOOST_TEST(same_texels(
        drawn, warped(best_context(), source, sampler, matrix, planned_width, planned_height)));
    BOOST_TEST(refused(texq_plan_apply_with_border(plan.get(), view.get(), nullptr, &to),
                       TEXQ_ERROR_ARGUMENT, "border"));
}

BOOST_AUTO_TEST_CASE(its_memory_is_as_the_header_says) {
    const auto per_pixel = [&](int filter, const Matrix &matrix) {
        constexpr int side = 512; // whole tiles, of whatever shape the tuner has chosen
        const texq_sampler sampler = make_sampler(filter, wrap, wrap);
        const texq_warp_options options = warp_options(0);
        texq_plan *plan = nullptr;
        check(texq_plan_warp(best_context(), 300, 200, &sampler, matrix.data(), &options, side,
                             side, &plan));
        return static_cast<double>(texq_plan_bytes(PlanHandle(plan).get())) / (side * side);
    };
    const Matrix squeezed{0.1, 0, 0, 0, 0.5, 0, 1e-5, 0, 1};
    BOOST_TEST(per_pixel(anisotropic, {0.1, 0, 0, 0, 0.5, 0, 0, 0, 1}) == 0);
    BOOST_TEST(per_pixel(TEXQ_FILTER_BILINEAR, squeezed) == 8.125);
    BOOST_TEST(per_pixel(TEXQ_FILTER_TRILINEAR, squeezed) == 12);
    BOOST_TEST(per_pixel(anisotropic, squeezed) == 20);
    BOOST_TEST(texq_plan_bytes(nullptr) == 0U);
}

BOOST_AUTO_TEST_CASE(other_sizes_and_bad_arguments_are_refused) {
    const Pixels source = make_image(30, 20, grey8, {{1}});
    const PlanHandle plan = plan_of(source, make_sampler(0, 0, 0), identity);
    const Pixels drawn = make_image(planned_width, planned_height, grey8, {{9}});
    const texq_image destination = drawn.image();
    const texq_image small = source.image();
    const TextureHandle right = make_texture(best_context(), source.image(), TEXQ_STORAGE_COPY);
    const TextureHandle wrong = make_texture(best_context(), destination, TEXQ_STORAGE_COPY);
    BOOST_TEST(refused(texq_plan_apply(plan.get(), wrong.get(), &destination), TEXQ_ERROR_ARGUMENT,
                       "the texture is 150x100, but the plan was made for 30x20"));
    BOOST_TEST(refused(texq_plan_apply(plan.get(), right.get(), &small), TEXQ_ERROR_ARGUMENT,
                       "destination is 30x20"));
    BOOST_TEST(refused(texq_plan_apply(nullptr, right.get(), &destination), TEXQ_ERROR_ARGUMENT,
                       "plan is null"));
    BOOST_TEST(first_channel(drawn) == std::vector<std::uint32_t>(drawn.size(), 9));

    texq_plan *never = nullptr;
    const auto plan_warp = [&](int source_width, const Matrix &matrix, int width) {
        return texq_plan_warp(best_context(), source_width, 9, nullptr, matrix.data(), nullptr,
                              width, width, &never);
    };
    BOOST_TEST(refused(plan_warp(0, identity, 9), TEXQ_ERROR_ARGUMENT, "the source is 0x9"));
    BOOST_TEST(
        refused(plan_warp(9, identity, TEXQ_MAX_SIDE), TEXQ_ERROR_LIMIT, "the destination is"));
    BOOST_TEST(refused(plan_warp(9, {}, 9), TEXQ_ERROR_ARGUMENT, "singular"));
    BOOST_TEST(refused(texq_plan_remap(best_context(), 9, 9, nullptr, &small, &never),
                       TEXQ_ERROR_ARGUMENT, "1 channel"));
    BOOST_TEST(never == nullptr);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
