// The worked values and the bounds of docs/arithmetic.md, against exact mathematics.
#include "tests/support/calls.h"

#include <cmath>
#include <set>

namespace texq::test {
namespace {

using Values = std::vector<std::uint32_t>;
using reference::load;

constexpr int mirror = TEXQ_ADDRESS_MIRROR;
constexpr int border = TEXQ_ADDRESS_BORDER;

Pixels level_one(const Pixels &base) {
    return read_level(mipped_texture(best_context(), base).get(), 1);
}

// Each texel holds its own column and row, plus one, so that 0 is the border.
Pixels self_describing(int width, int height) {
    Pixels image(width, height, {TEXQ_TYPE_U16, 4});
    for (std::uint32_t y = 1; std::cmp_less_equal(y, height); ++y) {
        for (std::uint32_t x = 1; std::cmp_less_equal(x, width); ++x) {
            reference::store(image, int(x - 1), int(y - 1),
                             {x & 0xFFFF, x >> 16, y & 0xFFFF, y >> 16});
        }
    }
    return image;
}

std::pair<int, int> texel_hit(const Texel &texel) {
    return {int(texel[0] + (texel[1] << 16)) - 1, int(texel[2] + (texel[3] << 16)) - 1};
}

int column_hit(const texq_texture *texture, std::int32_t q, int mode) {
    const Pixels result(1, 1, {TEXQ_TYPE_U16, 4});
    const std::int32_t top = 0;
    const texq_sampler sampler = make_sampler(TEXQ_FILTER_NEAREST, mode, mode);
    auto batch = tagged<texq_batch>();
    batch.coordinate_type = TEXQ_COORDINATES_Q16;
    batch.count = 1;
    batch.u = &q;
    batch.v = &top;
    batch.results = result.data();
    check(texq_sample(texture, &sampler, &batch));
    return texel_hit(load(result, 0, 0)).first;
}

// Blends a random 2x2 texture at random fractions, and calls expect(result, mean), where mean(f) is
// the exact weighted mean of f(tap).
template <typename Expect>
void for_random_blends(const TexelFormat &format, const std::function<Texel(Random &)> &draw,
                       const Expect &expect) {
    Random random(6);
    for (int turn = 0; turn < 3000; ++turn) {
        const std::vector<Texel> taps{draw(random), draw(random), draw(random), draw(random)};
        const double fx = random.among({1, 255, random.below(256)}) / 256.0;
        const double fy = random.among({0, 1, random.below(256)}) / 256.0;
        const Pixels image = make_image(2, 2, format, taps);
        const Pixels result =
            sample_at(make_texture(best_context(), image.image(), TEXQ_STORAGE_VIEW).get(),
                      make_sampler(TEXQ_FILTER_BILINEAR, clamp, clamp),
                      {{float(0.25 + fx / 2), float(0.25 + fy / 2)}}, format);
        expect(load(result, 0, 0), [&](const auto &of) {
            return (1 - fy) * ((1 - fx) * of(taps[0]) + fx * of(taps[1])) +
                   fy * ((1 - fx) * of(taps[2]) + fx * of(taps[3]));
        });
    }
}

void check_integer_blend(const TexelFormat &format, const Texel &result, const auto &mean) {
    const double full = format.type == TEXQ_TYPE_U8 ? 255 : 65535;
    const bool srgb = format.color == TEXQ_COLOR_SRGB;
    const double coverage = mean([](const Texel &tap) { return double(tap[3]); });
    const bool weighted = format.alpha == TEXQ_ALPHA_STRAIGHT && coverage > 0;
    BOOST_REQUIRE_LE(std::abs(result[3] - coverage), 0.5);
    for (int channel = 0; channel < 3; ++channel) {
        const double light = mean([&](const Texel &tap) {
            const double value = tap[channel] / full;
            return (srgb ? reference::srgb_to_linear(value) : value) *
                   (weighted ? tap[3] / coverage : 1);
        });
        const double exact = full * (srgb ? reference::linear_to_srgb(light) : light);
        BOOST_REQUIRE_LE(std::abs(result[channel] - exact), srgb ? 0.55 : 0.501);
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(contract)

BOOST_AUTO_TEST_CASE(worked_addresses) {
    const TextureHandle texture = mipped_texture(best_context(), self_describing(16, 1));
    const auto hits = [&](std::int32_t q) {
        return std::vector{column_hit(texture.get(), q, wrap), column_hit(texture.get(), q, clamp),
                           column_hit(texture.get(), q, mirror),
                           column_hit(texture.get(), q, border)};
    };
    const std::vector<std::pair<int, std::vector<int>>> table{
        {-98304, {8, 0, 8, -1}},  {-65536, {0, 0, 15, -1}}, {-32768, {8, 0, 7, -1}},
        {0, {0, 0, 0, 0}},        {32768, {8, 8, 8, 8}},    {65535, {15, 15, 15, 15}},
        {65536, {0, 15, 15, -1}}, {98304, {8, 15, 7, -1}},  {131072, {0, 15, 0, -1}},
        {196608, {0, 15, 15, -1}}};
    for (const auto &[q, expected] : table) {
        BOOST_TEST(hits(q) == expected);
    }
    std::vector<int> counts(6);
    for (int x = 0; x < 64; ++x) {
        const std::vector<int> hit = hits(-98304 + 5120 * x);
        const std::array holds{std::set(hit.begin(), hit.end()).size() == 1,
                               hit[0] != hit[1],
                               hit[0] != hit[2],
                               hit[0] != hit[3],
                               hit[1] != hit[3],
                               hit[2] != hit[3]};
        std::ranges::transform(counts, holds, counts.begin(), std::plus());
    }
    BOOST_TEST(counts == std::vector({12, 49, 32, 52, 52, 52}));
}

BOOST_AUTO_TEST_CASE(float_coordinates_hit_texel_centres) {
    for (const int side : {3, 1000, 1080, 4095, 16383, 16384}) {
        const Pixels column = self_describing(1, side);
        std::vector<Point> centres(side);
        for (int y = 0; y < side; ++y) {
            centres[y] = {0.5F, float((y + 0.5) / side)};
        }
        BOOST_TEST(same_texels(sample_at(mipped_texture(best_context(), column).get(),
                                         make_sampler(0, wrap, wrap), centres, column.format),
                               column));
    }
}

BOOST_AUTO_TEST_CASE(worked_mips) {
    const auto reduced = [](const TexelFormat &format, const std::vector<Texel> &row) {
        return level_one(make_image(int(row.size()), 1, format, row));
    };
    const TexelFormat srgb{TEXQ_TYPE_U8, 2, TEXQ_COLOR_SRGB};
    BOOST_TEST(load(reduced(srgb, {{0, 0}, {255, 255}}), 0, 0) == Texel({188, 128}));
    BOOST_TEST(first_channel(reduced(grey8, {{0}, {255}})) == Values({128}));
    BOOST_TEST(load(reduced(srgb_straight, {{255, 255, 0, 255}, {}}), 0, 0) ==
               Texel({255, 255, 0, 128}));
    BOOST_TEST(load(level_one(make_image(2, 2, srgb_straight, {{200, 100, 50, 0}})), 0, 0) ==
               Texel({200, 100, 50, 0}));
    BOOST_TEST(first_channel(reduced(grey8, {{0}, {0}, {255}, {0}, {0}})) == Values({51, 51}));
    BOOST_TEST(first_channel(reduced(grey8, {{0}, {0}, {0}, {0}, {255}})) == Values({0, 102}));
    BOOST_TEST(first_channel(reduced(grey8, {{0}, {1}, {1}, {2}})) == Values({0, 2}));
    BOOST_TEST(first_channel(reduced({TEXQ_TYPE_HALF, 1}, {{0x7BFF}, {0x7BFF}})) ==
               Values({0x7BFF}));
}

BOOST_AUTO_TEST_CASE(a_constant_texture_gives_that_constant) {
    Random random(7);
    for (const TexelFormat &format : all_formats()) {
        for (int turn = 0; turn < 20; ++turn) {
            Texel constant = random.texel(format, true);
            for (std::uint32_t &bits : constant) {
                bits = std::isnan(reference::value_of(bits, format.type)) ? 1 : bits;
            }
            const TextureHandle texture =
                mipped_texture(best_context(), make_image(130 + turn % 2, 6, format, {constant}));
            std::vector<Point> points(40);
            for (Point &point : points) {
                point = {random.coordinate(130), random.coordinate(6), random.lod(8)};
            }
            BOOST_TEST_INFO(describe(format));
            BOOST_REQUIRE(
                same_texels(sample_at(texture.get(), make_sampler(2 + turn % 4 / 2, wrap, mirror),
                                      points, format),
                            make_image(1, 40, format, {constant})));
        }
    }
}

// The texels round each one are NaN or infinite as often as not, and have no weight.
BOOST_AUTO_TEST_CASE(whole_texel_moves_are_exact_copies) {
    Random random(8);
    for (const TexelFormat &format : all_formats()) {
        const Pixels source = random.image(67, 35, format, true);
        const texq_sampler sampler = make_sampler(TEXQ_FILTER_BILINEAR, wrap, wrap);
        const auto moved = [&](const Pixels &image, const Matrix &matrix, int width, int height) {
            return warped(best_context(), image, sampler, matrix, width, height);
        };
        BOOST_TEST_INFO_SCOPE(describe(format));
        BOOST_TEST(same_texels(moved(source, identity, 67, 35), source));
        BOOST_TEST(same_texels(moved(source, {1, 0, -670, 0, 1, 35, 0, 0, 1}, 67, 35), source));
        const Matrix flip{-1, 0, 67, 0, 1, 0, 0, 0, 1};
        BOOST_TEST(same_texels(moved(moved(source, flip, 67, 35), flip, 67, 35), source));
        Matrix there{};
        Matrix back{};
        check(texq_rotation(90, 33.5, 17.5, 17.5, 33.5, there.data()));
        check(texq_rotation(-450, 17.5, 33.5, 33.5, 17.5, back.data()));
        const Pixels turned = moved(source, there, 35, 67);
        BOOST_TEST(load(turned, 0, 0) == load(source, 66, 0));
        BOOST_TEST(same_texels(moved(turned, back, 67, 35), source));
    }
}

BOOST_AUTO_TEST_CASE(a_warp_hits_the_texel_under_each_pixel_centre) {
    Matrix to_source{};
    check(texq_rotation(-33, 100, 50, 131000.25, 20, to_source.data()));
    const double radians = -33 * std::acos(-1) / 180;
    BOOST_TEST(std::abs(to_source[0] - std::cos(radians)) < 1e-15);
    BOOST_TEST(std::abs(to_source[1] - std::sin(radians)) < 1e-15);
    const Pixels source = self_describing(262144, 7);
    const Pixels result(200, 100, source.format);
    warp_into(make_texture(best_context(), source.image(), TEXQ_STORAGE_VIEW).get(),
              make_sampler(TEXQ_FILTER_NEAREST, clamp, clamp), to_source,
              warp_options(TEXQ_DESTINATION_TO_SOURCE), result.image());
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const double exact = to_source[0] * (x + 0.5) + to_source[1] * (y + 0.5) + to_source[2];
            BOOST_REQUIRE_LE(std::abs(texel_hit(load(result, x, y)).first + 0.5 - exact), 0.5001);
        }
    }
}

BOOST_AUTO_TEST_CASE(every_srgb_code_survives_decoding_and_encoding) {
    for (const int type : {TEXQ_TYPE_U8, TEXQ_TYPE_U16}) {
        const int codes = type == TEXQ_TYPE_U8 ? 256 : 65536;
        std::vector<Texel> once;
        std::vector<Texel> twice;
        for (std::uint32_t code = 0; std::cmp_less(code, codes); ++code) {
            once.push_back({code});
            twice.insert(twice.end(), 2, {code});
        }
        const TexelFormat format{type, 1, TEXQ_COLOR_SRGB};
        BOOST_TEST(same_texels(level_one(make_image(2 * codes, 2, format, twice)),
                               make_image(codes, 1, format, once)));
    }
}

BOOST_AUTO_TEST_CASE(integer_colour_is_near_the_exact_mean) {
    for (const TexelFormat &format : all_formats()) {
        if (format.floating() || format.channels != 4) {
            continue;
        }
        const auto draw = [&](Random &random) {
            Texel texel = random.texel(format, random.below(2) == 0);
            texel[0] = random.below(40); // the dark end, where a code is the least light
            return texel;
        };
        BOOST_TEST_INFO_SCOPE(describe(format));
        for_random_blends(format, draw, [&](const Texel &result, const auto &mean) {
            check_integer_blend(format, result, mean);
        });
    }
}

BOOST_AUTO_TEST_CASE(floating_blends_are_within_an_ulp) {
    for (const int type : {TEXQ_TYPE_HALF, TEXQ_TYPE_FLOAT}) {
        const TexelFormat format{type, 1};
        const auto value = [&](const Texel &texel) { return reference::value_of(texel[0], type); };
        const auto draw = [&](Random &random) {
            const Texel texel = random.texel(format, random.below(2) == 0);
            return std::isfinite(value(texel)) ? texel : Texel{1};
        };
        for_random_blends(format, draw, [&](const Texel &result, const auto &mean) {
            const double magnitude = mean([&](const Texel &tap) { return std::abs(value(tap)); });
            const bool half = type == TEXQ_TYPE_HALF;
            const int exponent = std::ilogb(std::max(magnitude, half ? 0x1p-14 : 0x1p-126));
            BOOST_REQUIRE_LE(std::abs(value(result) - mean(value)),
                             std::ldexp(0.7, exponent - (half ? 10 : 23)));
        });
    }
}

BOOST_AUTO_TEST_CASE(float_results_come_from_the_unrounded_sum) {
    const TexelFormat format{TEXQ_TYPE_U8, 2, TEXQ_COLOR_SRGB};
    const Pixels result = sample_at(
        mipped_texture(best_context(), make_image(2, 1, format, {{0, 0}, {128, 1}})).get(),
        make_sampler(0, 0, 0), {{0.5F, 0.5F}}, reference::linear_float(format));
    const Texel texel = load(result, 0, 0);
    BOOST_TEST(reference::value_of(texel[0], TEXQ_TYPE_FLOAT) ==
                   reference::srgb_to_linear(128 / 255.0) / 2,
               boost::test_tools::tolerance(1e-6));
    BOOST_TEST(reference::value_of(texel[1], TEXQ_TYPE_FLOAT) == float(0.5 / 255));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
