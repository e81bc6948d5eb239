// What the manual promises of the sharp filter, and so of the resize that it uses when it can.
#include "common/matrix3.h"
#include "tests/support/calls.h"

#include <complex>
#include <numbers>

namespace texq::test {
namespace {

using std::numbers::pi;

// From a small output to a source that holds all of its taps.
struct View {
    static constexpr int side = 16;

    View(double degrees, double across, double down) {
        const std::complex turn = std::polar(1.0, degrees * pi / 180);
        const std::array<std::complex<double>, 2> steps{turn * across,
                                                        turn * std::complex(0.0, down)};
        const auto extent = [&](double first, double second) {
            return static_cast<int>((std::abs(first) + std::abs(second)) * (side + 8)) / 8 * 8 + 8;
        };
        width = extent(steps[0].real(), steps[1].real());
        height = extent(steps[0].imag(), steps[1].imag());
        const std::complex corner = std::complex(width / 2.0 + 0.37, height / 2.0 + 0.5) -
                                    (steps[0] + steps[1]) * (side / 2.0);
        to_source = {steps[0].real(),
                     steps[1].real(),
                     corner.real(),
                     steps[0].imag(),
                     steps[1].imag(),
                     corner.imag(),
                     0,
                     0,
                     1};
    }

    // `shade` has a texel's place in pixels along a direction, counted from the output's middle.
    [[nodiscard]] Pixels draw(const TexelFormat &format, std::complex<double> direction,
                              const std::function<std::uint32_t(double)> &shade) const {
        const Matrix back = reversed(to_source);
        const Pixels source(width, height, format);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const auto row = [&](int first) {
                    return (back[first] * (x + 0.5) + back[first + 1] * (y + 0.5) +
                            back[first + 2]) /
                               back[8] -
                           side / 2.0;
                };
                store(source, x, y, {shade(row(0) * direction.real() + row(3) * direction.imag())});
            }
        }
        const Pixels drawn(side, side, format);
        warp_into(make_texture(best_context(), source.image(), TEXQ_STORAGE_VIEW).get(),
                  make_sampler(TEXQ_FILTER_SHARP, clamp, clamp), to_source,
                  warp_options(TEXQ_DESTINATION_TO_SOURCE), drawn.image());
        return drawn;
    }

    // Of a grating at that share of the output's Nyquist frequency, aliases included.
    [[nodiscard]] double contrast(double frequency, double degrees) const {
        double power = 0;
        for (const double phase : {0.0, pi / 2}) {
            const Pixels drawn =
                draw(grey_float, std::polar(1.0, degrees * pi / 180), [&](double at) {
                    return float_bits(2 + std::cos(pi * frequency * at + phase));
                });
            for (int index = 0; index < side * side; ++index) {
                power += std::pow(
                    std::bit_cast<float>(load(drawn, index % side, index / side)[0]) - 2.0, 2);
            }
        }
        return std::sqrt(power) / side;
    }

    int width;
    int height;
    Matrix to_source{};
};

template <typename Check> void for_each_view(const Check &check) {
    for (const auto &[across, down] : {std::pair(1.0, 1.0),
                                       {1.12, 1.12},
                                       {1.13, 1.13},
                                       {1.45, 1.45},
                                       {1.45, 1},
                                       {1, 2.5},
                                       {5.9, 5.9},
                                       {6.1, 6.1},
                                       {16, 1},
                                       {3, 16},
                                       {16, 16}}) {
        for (const double degrees : {0, 2, 45}) {
            BOOST_TEST_INFO_SCOPE(across << " by " << down << ", turned " << degrees);
            check(View(degrees, across, down), across, down);
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(sharp)

BOOST_AUTO_TEST_CASE(it_keeps_fine_gratings_and_removes_finer_ones) {
    for_each_view([](const View &view, double across, double down) {
        for (const double degrees : {0, 45, 90}) {
            BOOST_TEST(view.contrast(0.7, degrees) >= 0.8);
        }
        for (const auto &[step, degrees] : {std::pair(across, 0), {down, 90}}) {
            if (step >= 1.45) {
                BOOST_TEST(view.contrast(1.35, degrees) <= 0.1);
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(a_step_gets_no_halo) {
    for_each_view([](const View &view, double /*across*/, double /*down*/) {
        for (const double radians : {0.0, 0.2, 2.3}) {
            const auto [least, most] = std::ranges::minmax(
                first_channel(view.draw(srgb_grey, std::polar(1.0, radians),
                                        [](double at) { return at < 0.3 ? 40 : 230; })));
            BOOST_TEST((least >= 39 && least <= 40 && most >= 230 && most <= 231));
        }
    });
}

BOOST_AUTO_TEST_CASE(the_sun_gets_no_dark_rim) {
    for_each_view([](const View &view, double /*across*/, double /*down*/) {
        const Pixels drawn = view.draw(
            grey_float, 1, [](double at) { return float_bits(std::abs(at) < 1.3 ? 5e4 : 0.5); });
        BOOST_TEST(std::ranges::min(first_channel(drawn), {},
                                    std::bit_cast<float, std::uint32_t>) == float_bits(0.5));
    });
}

BOOST_AUTO_TEST_CASE(a_thin_matte_stays_from_0_to_1) {
    for (const double degrees : {0, 5}) {
        const Pixels drawn = View(degrees, 0.5, 0.5).draw(grey_float, 1, [](double at) {
            return float_bits(std::abs(at) < 2 ? 1 : 0);
        });
        BOOST_TEST(std::ranges::max(first_channel(drawn)) == float_bits(1));
    }
}

BOOST_AUTO_TEST_CASE(constants_stay_constant) {
    for_each_view([](const View &view, double /*across*/, double /*down*/) {
        for (const auto &[format, bits] : {std::pair(srgb_grey, 3U),
                                           {{TEXQ_TYPE_U16, 1}, 65534},
                                           {{TEXQ_TYPE_HALF, 1}, 0x7BFF},
                                           {grey_float, float_bits(-0.1)}}) {
            BOOST_TEST(same_texels(view.draw(format, 1, [same = bits](double) { return same; }),
                                   make_image(View::side, View::side, format, {{bits}})));
        }
    });
}

BOOST_AUTO_TEST_CASE(whole_shifts_and_quarter_turns_are_exact_copies) {
    Random random(162);
    for (const TexelFormat &format : all_formats()) {
        const Pixels source = random.image(37, 21, format, true);
        for (const Matrix &matrix :
             {identity, Matrix{1, 0, 5, 0, 1, -3, 0, 0, 1}, Matrix{0, 1, 0, -1, 0, 37, 0, 0, 1},
              Matrix{-1, 0, 37, 0, -1, 21, 0, 0, 1}}) {
            const auto with = [&](int filter) {
                return warped(best_context(), source, make_sampler(filter, wrap, wrap), matrix, 37,
                              37);
            };
            BOOST_TEST(same_texels(with(TEXQ_FILTER_SHARP), with(TEXQ_FILTER_NEAREST)),
                       describe(format));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_warp_that_only_scales_is_the_resize_in_any_region) {
    Random random(163);
    for (const TexelFormat &format : all_formats()) {
        const Pixels source = random.image(150, 40, format, false);
        const Pixels expected(47, 60, format);
        resize(best_context(), source, tagged<texq_resize_options>(), expected);
        const Pixels part(47, 25, format);
        warp_into(make_texture(best_context(), source.image(), TEXQ_STORAGE_VIEW).get(),
                  make_sampler(TEXQ_FILTER_SHARP, clamp, clamp),
                  {150.0 / 47, 0, 0, 0, 40.0 / 60, 0, 0, 0, 1},
                  warp_options(TEXQ_DESTINATION_TO_SOURCE, 0, 35), part.image());
        BOOST_TEST(same_texels(part, expected.rows(35, 25)), describe(format));
    }
}

BOOST_AUTO_TEST_CASE(settings_that_it_would_ignore_are_refused) {
    const Pixels image = make_image(2, 2, grey8, {{1}});
    const Pixels output(2, 2, grey8);
    const texq_image destination = output.image();
    const auto warp = [&](int filter, std::int32_t texq_sampler::*field) {
        texq_sampler sampler = make_sampler(filter, 0, 0);
        sampler.*field = 2;
        return texq_warp(mipped_texture(best_context(), image).get(), &sampler, identity.data(),
                         nullptr, &destination);
    };
    BOOST_TEST(refused(warp(TEXQ_FILTER_SHARP, &texq_sampler::mag_filter), TEXQ_ERROR_ARGUMENT,
                       "mag_filter"));
    BOOST_TEST(refused(warp(TEXQ_FILTER_OPENCV_CUBIC, &texq_sampler::max_anisotropy),
                       TEXQ_ERROR_ARGUMENT, "max_anisotropy"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
