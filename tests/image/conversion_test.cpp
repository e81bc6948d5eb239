// texq_convert() on every usable back end against the scalar reference, with no tolerance.
#include "tests/support/calls.h"
#include "tests/support/guarded.h"

namespace texq::test {

BOOST_AUTO_TEST_SUITE(conversion)

BOOST_AUTO_TEST_CASE(between_all_formats) {
    Random random(4);
    for (const TexelFormat &from : all_formats()) {
        for (const TexelFormat &to : all_formats()) {
            if (from.channels != to.channels) {
                continue;
            }
            const Pixels source =
                random.image(random.among({1, 33, 300}), 2, from, random.below(2) == 0);
            const Pixels expected = reference::convert(source, to);
            const Guarded input(source, random);
            for (const ContextHandle &context : all_contexts()) {
                BOOST_TEST_INFO_SCOPE(describe(from) << " to " << describe(to) << " on "
                                                     << texq_context_backend(context.get()));
                const Guarded output(make_image(source.width, 2, to, {{9}}), random);
                check(texq_convert(context.get(), &input.image(), &output.image()));
                BOOST_REQUIRE(same_texels(output.content(), expected));
            }
        }
    }
}

// Reads every entry of every sRGB table, and every half.
BOOST_AUTO_TEST_CASE(of_all_16_bit_values) {
    std::vector<Texel> codes(65536);
    for (std::uint32_t code = 0; code < codes.size(); ++code) {
        codes[code] = {code};
    }
    for (const TexelFormat &from : all_formats()) {
        for (const TexelFormat &to : all_formats()) {
            if (from.channels == 1 && to.channels == 1 && from.channel_bytes() == 2) {
                const Pixels source = make_image(256, 256, from, codes);
                const Pixels expected = reference::convert(source, to);
                for (const ContextHandle &context : all_contexts()) {
                    BOOST_REQUIRE(same_texels(converted(context.get(), source, to), expected));
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_composite_blends_in_linear_light) {
    const Pixels plate = make_image(3, 1, srgb_grey, {{0}, {77}, {0}});
    const Pixels top = make_image(3, 1, {TEXQ_TYPE_U8, 2, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT},
                                  {{255, 128}, {255, 255}, {9, 255}});
    composite(best_context(), top, make_image(3, 1, grey8, {{255}, {0}, {255}}), plate);
    BOOST_TEST(first_channel(plate) == std::vector<std::uint32_t>({188, 77, 9}));

    const auto over_plate = [&](const Pixels &source) {
        const std::array images{source.image(), plate.image()};
        return texq_composite(best_context(), images.data(), nullptr, &images[1]);
    };
    BOOST_TEST(refused(over_plate(Pixels(2, 1, srgb_grey)), TEXQ_ERROR_ARGUMENT, "2x1"));
    BOOST_TEST(refused(over_plate(Pixels(3, 1, srgb_straight)), TEXQ_ERROR_ARGUMENT, "grey"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
