// The bounds and worked results of resizes. The harness compares them with the reference.
#include "tests/support/calls.h"

#include <cmath>
#include <numbers>

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;

Pixels resized(const Pixels &source, int width, int height, int kernel = TEXQ_RESIZE_SHARP) {
    auto options = tagged<texq_resize_options>();
    options.kernel = kernel;
    const Pixels result(width, height, source.format);
    resize(best_context(), source, options, result);
    return result;
}

// The exact filter's weights for one pixel, by the texel that they fall on.
std::vector<double> lanczos_weights(int texels, int pixels, int pixel) {
    const double step = static_cast<double>(texels) / pixels;
    const double stretch = std::max(step, 1.0);
    const auto sinc = [](double x) {
        return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
    };
    std::vector<double> weights(texels);
    double total = 0;
    for (int texel = -4 * texels; texel < 5 * texels; ++texel) {
        const double distance = (texel + 0.5 - (pixel + 0.5) * step) / stretch;
        const double weight = std::abs(distance) < 3 ? sinc(distance) * sinc(distance / 3) : 0;
        weights[std::clamp(texel, 0, texels - 1)] += weight;
        total += weight;
    }
    for (double &weight : weights) {
        weight /= total;
    }
    return weights;
}

double exact_lanczos(const Pixels &source, const std::vector<double> &across,
                     const std::vector<double> &down) {
    double sum = 0;
    for (int y = 0; y < source.height; ++y) {
        for (int x = 0; down[y] != 0 && x < source.width; ++x) {
            const double code = load(source, x, y)[0];
            const double light =
                code <= 10.3 ? code / 255 / 12.92 : std::pow((code / 255 + 0.055) / 1.055, 2.4);
            sum += down[y] * across[x] * (source.format == srgb_grey ? light : code);
        }
    }
    if (source.format == srgb_grey) {
        sum = 255 * (sum <= 0.0031308 ? 12.92 * sum : 1.055 * std::pow(sum, 1 / 2.4) - 0.055);
    }
    return std::clamp(sum, 0.0, source.format.type == TEXQ_TYPE_U16 ? 65535.0 : 255.0);
}

} // namespace

BOOST_AUTO_TEST_SUITE(resizes)

BOOST_AUTO_TEST_CASE(lanczos3_is_within_one_code_of_the_exact_filter) {
    Random random(160);
    for (const TexelFormat &format : {grey8, srgb_grey, TexelFormat{TEXQ_TYPE_U16, 1}}) {
        const Pixels source = random.image(150, 40, format, true);
        for (const auto &[width, height] :
             {std::pair(48, 13), {149, 41}, {5, 40}, {3, 1}, {225, 30}, {31, 97}}) {
            const Pixels result = resized(source, width, height, TEXQ_RESIZE_LANCZOS3);
            double worst = 0;
            for (int y = 0; y < height; ++y) {
                const std::vector<double> down = lanczos_weights(source.height, height, y);
                for (int x = 0; x < width; ++x) {
                    const double exact =
                        exact_lanczos(source, lanczos_weights(source.width, width, x), down);
                    worst = std::max(worst, std::abs(load(result, x, y)[0] - std::round(exact)));
                }
            }
            BOOST_TEST(worst <= 1, describe(format) << " to " << width << "x" << height);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_same_size_is_an_exact_copy) {
    Random random(161);
    for (const TexelFormat &format : all_formats()) {
        const Pixels source = random.image(70, 37, format, true);
        BOOST_TEST(same_texels(resized(source, 70, 37), source), describe(format));
    }
}

BOOST_AUTO_TEST_CASE(every_code_stays_constant) {
    for (std::uint32_t code = 0; code < 256; ++code) {
        for (const TexelFormat &format : {grey8, srgb_grey, srgb_straight}) {
            const Texel texel{code, 255 - code, code / 2, 1 + code % 255};
            const int kernel = static_cast<int>(code % (TEXQ_RESIZE_OPENCV_LANCZOS4 + 1));
            for (const int width : {1, 29, 97}) {
                BOOST_REQUIRE(
                    same_texels(resized(make_image(41, 9, format, {texel}), width, 13, kernel),
                                make_image(width, 13, format, {texel})));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(worked_results) {
    const Pixels pair = make_image(2, 1, srgb_grey, {{0}, {255}});
    BOOST_TEST(first_channel(resized(pair, 1, 1)) == Values{188});
    BOOST_TEST(first_channel(resized(pair, 5, 1, TEXQ_RESIZE_NEAREST)) ==
               Values({0, 0, 255, 255, 255}));
    BOOST_TEST(first_channel(resized(make_image(3, 1, grey8, {{0}, {90}, {30}}), 2, 1,
                                     TEXQ_RESIZE_BOX)) == Values({30, 50}));
    const Pixels edge = make_image(2, 1, srgb_straight, {{255, 255, 0, 255}, {0, 0, 255, 0}});
    BOOST_TEST(load(resized(edge, 1, 1), 0, 0) == Texel({255, 255, 0, 128}));
}

BOOST_AUTO_TEST_CASE(an_origin_and_a_step_crop_flip_and_pad) {
    auto options = tagged<texq_resize_options>();
    options.address_u = TEXQ_ADDRESS_BORDER;
    options.border[0] = 9;
    options.origin[0] = 4;
    options.step[0] = -1;
    const Pixels result(3, 1, grey8);
    resize(best_context(), make_image(3, 1, grey8, {{1}, {2}, {3}}), options, result);
    BOOST_TEST(first_channel(result) == Values({9, 3, 2}));
}

BOOST_AUTO_TEST_CASE(scratch_memory_does_not_grow_with_the_picture) {
    static std::size_t allocated = 0;
    auto options = tagged<texq_context_options>();
    options.threads = 1;
    options.allocate = [](void * /*user*/, std::size_t bytes, std::size_t alignment) {
        allocated += bytes;
        return std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
    };
    options.release = [](void * /*user*/, void *block) { std::free(block); };
    texq_context *made = nullptr;
    check(texq_context_create(&options, &made));
    const ContextHandle context(made);
    const Pixels source(4000, 3000, srgb_straight);
    std::memset(source.data(), 200, source.size());
    resize(context.get(), source, tagged<texq_resize_options>(), Pixels(1280, 960, srgb_straight));
    BOOST_TEST(allocated < 2 << 20);
}

BOOST_AUTO_TEST_CASE(refusals_name_the_cause_and_leave_the_output_alone) {
    const Pixels source = make_image(4, 4, grey8, {{1}});
    const Pixels output = make_image(2, 2, grey8, {{7}});
    const auto with = [&](const std::function<void(texq_resize_options &, texq_image &)> &change) {
        auto options = tagged<texq_resize_options>();
        const texq_image from = source.image();
        texq_image to = output.image();
        change(options, to);
        return texq_resize(best_context(), &from, &options, &to);
    };
    constexpr texq_status argument = TEXQ_ERROR_ARGUMENT;
    BOOST_TEST(refused(with([](auto &how, auto &) { how.kernel = 12; }), argument, "kernel"));
    BOOST_TEST(refused(with([](auto &how, auto &) { how.address_v = 7; }), argument, "address_v"));
    BOOST_TEST(refused(with([](auto &how, auto &) { how.step[1] = NAN; }), argument, "step"));
    BOOST_TEST(
        refused(with([](auto &how, auto &) { how.origin[0] = 1e9; }), TEXQ_ERROR_LIMIT, "origin"));
    BOOST_TEST(
        refused(with([](auto &how, auto &) { how.step[0] = -33; }), TEXQ_ERROR_LIMIT, "step"));
    BOOST_TEST(refused(with([](auto &, auto &to) { to.color = TEXQ_COLOR_SRGB; }), argument,
                       "destination"));
    BOOST_TEST(
        refused(with([&](auto &, auto &to) { to.pixels = source.data(); }), argument, "same"));
    BOOST_TEST(first_channel(output) == Values(4, 7));
}

BOOST_AUTO_TEST_CASE(coverage_and_normals_match_the_reference) {
    Random random(7);
    for (const TexelFormat &format : all_formats()) {
        const Pixels source = random.image(37, 29, format, false);
        auto options = tagged<texq_resize_options>();
        options.coverage = format.channels == 3 ? 0 : 0.4F;
        if (format.channels > 2 && format.color == TEXQ_COLOR_LINEAR &&
            format.alpha != TEXQ_ALPHA_STRAIGHT) {
            options.normals = format.floating() ? TEXQ_NORMALS_SIGNED : TEXQ_NORMALS_BIASED;
        }
        const Pixels expected(12, 17, format);
        const Pixels found(12, 17, format);
        reference::resize(source, options, expected);
        for (const ContextHandle &context : all_contexts()) {
            resize(context.get(), source, options, found);
            BOOST_TEST(same_texels(found, expected));
        }
    }
    auto options = tagged<texq_resize_options>();
    options.coverage = 0.5;
    BOOST_CHECK_EXCEPTION(
        resize(best_context(), random.image(4, 4, srgb_grey, false), options, {2, 2, grey_float}),
        std::runtime_error,
        [](const auto &failure) { return holds(failure.what(), "one format"); });
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
