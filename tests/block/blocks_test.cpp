// Compressed blocks and the other steps of a bake: the library against the scalar reference, with
// no tolerance, and then what texq.h promises.
#include "common/bptc.h"
#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "corpus/verify.h"
#include "tests/block_reference/blocks.h"
#include "tests/support/calls.h"
#include "tests/support/guarded.h"

#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace texq::test {
namespace {

constexpr std::array every_effort{TEXQ_EFFORT_FAST, TEXQ_EFFORT_DEFAULT, TEXQ_EFFORT_BEST};

std::vector<texq_context *> on_the_cpu() {
    std::vector<texq_context *> contexts;
    for (const ContextHandle &context : all_contexts()) {
        if (!is_gpu(texq_context_backend(context.get()))) {
            contexts.push_back(context.get());
        }
    }
    return contexts;
}

std::unique_ptr<Engine> engine_on(texq_context *context = best_context()) {
    return library_engine(context, float_control::usual);
}

texq_compress_options at_effort(int effort, float coverage = 0) {
    auto options = tagged<texq_compress_options>();
    options.effort = effort;
    options.coverage = coverage;
    return options;
}

// Blocks have no pitch, so they are guarded as one row.
Pixels in_one_row(Pixels blocks) {
    blocks.width *= std::exchange(blocks.height, 1);
    return blocks;
}

Pixels round_trip(const Pixels &image, int format, const texq_compress_options &options) {
    Pixels result(image.width, image.height, image.format);
    engine_on()->decompress(format, engine_on()->compress(image, format, options), result);
    return result;
}

void check_coding(const Pixels &image, int format, const texq_compress_options &options,
                  Random &random) {
    const Pixels expected = in_one_row(reference::compress(image, format, options));
    const Guarded source(image, random);
    for (texq_context *const context : on_the_cpu()) {
        BOOST_TEST_INFO_SCOPE(describe(image.format)
                              << " to format " << format << " at effort " << options.effort
                              << " on " << texq_context_backend(context));
        const Guarded output(make_image(expected.width, 1, grey8, {{9}}), random);
        check(texq_compress(context, &source.image(), format, &options, output.image().pixels,
                            expected.size()));
        BOOST_REQUIRE(same_texels(output.content(), expected));
    }
}

// Each block has two values in each channel, and at times just one texel has the second.
Pixels two_toned(Random &random, int blocks, const TexelFormat &format,
                 const std::vector<int> &tones) {
    Pixels image(4 * blocks, 4, format);
    for (int block = 0; block < blocks; ++block) {
        std::array<Texel, 2> pair{};
        for (int index = 0; index < 8; ++index) {
            pair[index / 4][index % 4] = tones[random.below(static_cast<int>(tones.size()))];
        }
        const int rarity = random.among({2, 2, 16});
        const bool together = random.below(2) == 0;
        for (int place = 0; place < 16; ++place) {
            Texel texel = pair[random.below(rarity) == 0 ? 1 : 0];
            for (int channel = 1; channel < 4 && !together; ++channel) {
                texel[channel] = pair[random.below(rarity) == 0 ? 1 : 0][channel];
            }
            store(image, 4 * block + place % 4, place / 4, texel);
        }
    }
    return image;
}

std::vector<int> tones_round(int cutoff) {
    return {0, 255, 1, 254, cutoff, std::max(cutoff - 1, 0), std::min(cutoff + 2, 255)};
}

Pixels solid_blocks(const TexelFormat &format, const std::vector<Texel> &colours) {
    std::vector<Texel> row;
    for (const Texel &colour : colours) {
        row.insert(row.end(), 4, colour);
    }
    return make_image(static_cast<int>(row.size()), 4, format, row);
}

std::set<int> modes_in(const Pixels &blocks, int format) {
    std::set<int> modes;
    for (std::size_t start = 0; start < blocks.size(); start += 16) {
        const auto first = std::to_integer<unsigned>(blocks.data()[start]);
        const int bc6h_mode = static_cast<int>(first % 4 < 2 ? first % 4 : first % 32);
        modes.insert(format == TEXQ_BLOCK_BC7 ? std::countr_zero(first) : bc6h_mode);
    }
    return modes;
}

// Arguments that are right, and outputs that show any change.
struct Untouched {
    Untouched() = default;
    Untouched(const Untouched &) = delete;
    Untouched &operator=(const Untouched &) = delete;
    ~Untouched() { BOOST_TEST(same_texels(output, make_image(8, 4, srgb_straight, texels))); }

    static texq_image changed(texq_image image, std::int32_t texq_image::*field, int value) {
        image.*field = value;
        return image;
    }

    static constexpr texq_status argument = TEXQ_ERROR_ARGUMENT;
    static constexpr texq_status unsupported = TEXQ_ERROR_UNSUPPORTED;
    std::vector<Texel> texels{{7, 7, 7, 0}, {9, 9, 9, 9}};
    texq_context *context = best_context();
    Pixels input = Random(1).image(8, 4, srgb_straight, false);
    Pixels output = make_image(8, 4, srgb_straight, texels);
    texq_image from = input.image();
    texq_image to = output.image();
    texq_image narrower = changed(from, &texq_image::width, 7);
    texq_image on_device = changed(to, &texq_image::memory, TEXQ_MEMORY_DEVICE);
};

} // namespace

BOOST_AUTO_TEST_SUITE(blocks)

BOOST_AUTO_TEST_CASE(decoding_matches_the_reference) {
    Random random(31);
    for (int format = TEXQ_BLOCK_BC1; format <= TEXQ_BLOCK_EAC_RG11_SIGNED; ++format) {
        for (int round = 0; round < 12; ++round) {
            const int width = random.among({1, 6, 64, 131, 530});
            const int height = random.among({1, 4, 11, 34});
            const Pixels coded = random_blocks(random, format, width, height);
            const Pixels expected(width, height, {block_texel_type(format), 1 + round % 4});
            reference::decompress(format, coded, expected);
            BOOST_TEST(texq_compressed_bytes(format, width, height) == coded.size());
            const Guarded input(in_one_row(coded), random);
            for (texq_context *const context : on_the_cpu()) {
                BOOST_TEST_INFO_SCOPE(format << " on " << texq_context_backend(context));
                const Guarded output(make_image(width, height, expected.format, {{9}}), random);
                check(texq_decompress(context, format, input.image().pixels, coded.size(),
                                      &output.image()));
                BOOST_REQUIRE(same_texels(output.content(), expected));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(coding_matches_the_reference) {
    Random random(32);
    for (const int format : compressible_formats) {
        for (int round = 0; round < 36; ++round) {
            const TexelFormat texel{block_texel_type(format), 1 + round % 4, TEXQ_COLOR_LINEAR,
                                    round % 3};
            const int width = random.among({1, 6, 32, 67, 141});
            const Pixels image = patchwork(random, width, random.among({2, 4, 8, 11}), texel);
            check_coding(image, format, random_compress_options(random), random);
        }
    }
}

// The library's numbers are narrower than the reference's.
BOOST_AUTO_TEST_CASE(extreme_blocks_overflow_nothing) {
    Random random(33);
    const std::vector halves{0,      1,      511,    512,    0x7A00, 0x7BFF,
                             0x7C00, 0x7E00, 0x8001, 0x81FF, 0xFBFF};
    for (const int format : compressible_formats) {
        const TexelFormat texel{block_texel_type(format), 4, TEXQ_COLOR_LINEAR,
                                TEXQ_ALPHA_STRAIGHT};
        for (const int effort : every_effort) {
            for (const float coverage : {0.0F, 0.001F, 0.5F, 1.0F}) {
                const std::vector tones =
                    texel.floating() ? halves : tones_round(reference::cutoff_of(coverage));
                for (const Pixels &image :
                     {two_toned(random, 40, texel, tones), random.image(40, 4, texel, true)}) {
                    check_coding(image, format, at_effort(effort, coverage), random);
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(every_mode_wins_somewhere_in_the_corpus) {
    static std::map<int, std::set<int>> winners;
    Section watched = *std::ranges::find(sections(), &block_coding, &Section::jobs);
    watched.jobs = [](Engine &engine, const Pixels &image, Random &random) {
        Pictures results = block_coding(engine, image, random);
        for (std::size_t index = 0; index < results.size(); ++index) {
            const int format = compressible_formats[index];
            winners[format].merge(modes_in(results[index], format));
        }
        return results;
    };
    BOOST_TEST(!watched.run(*engine_on()).empty());
    BOOST_TEST(winners[TEXQ_BLOCK_BC6H].size() == bptc::bc6h_modes.size());
    BOOST_TEST(winners[TEXQ_BLOCK_BC6H_SIGNED].size() == bptc::bc6h_modes.size());
    BOOST_TEST(winners[TEXQ_BLOCK_BC7].size() == bptc::bc7_modes.size());
}

BOOST_AUTO_TEST_CASE(a_solid_colour_is_exact_in_bc4_and_bc7) {
    std::vector<Texel> colours;
    for (std::uint32_t code = 0; code < 256; ++code) {
        for (const std::uint32_t alpha : {0U, 20U, 255U, code * 7 % 256}) {
            colours.push_back({code, 255 - code, code * 3 % 256, alpha});
        }
    }
    for (const int effort : every_effort) {
        for (const auto &[format, texel] :
             {std::pair(TEXQ_BLOCK_BC4, grey8), std::pair(TEXQ_BLOCK_BC7, rgba8),
              std::pair(TEXQ_BLOCK_BC7, srgb_straight)}) {
            BOOST_TEST_INFO_SCOPE(describe(texel) << " at effort " << effort);
            const Pixels image = solid_blocks(texel, colours);
            BOOST_TEST(same_texels(round_trip(image, format, at_effort(effort)), image));
            BOOST_TEST(same_texels(round_trip(image, format, at_effort(effort, 0.5F)), image));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_solid_half_is_exact_in_bc6h) {
    for (const int effort : every_effort) {
        for (const int format : {TEXQ_BLOCK_BC6H, TEXQ_BLOCK_BC6H_SIGNED}) {
            const std::uint32_t sign = format == TEXQ_BLOCK_BC6H ? 0 : 0x8000;
            std::vector<Texel> colours;
            for (std::uint32_t half = 1; half <= 0x7BFF;
                 half += effort == TEXQ_EFFORT_FAST ? 1 : 59) {
                colours.push_back({half, sign + 0x7C00 - half, half / 2});
            }
            const Pixels image = solid_blocks({TEXQ_TYPE_HALF, 3}, colours);
            BOOST_TEST(same_texels(round_trip(image, format, at_effort(effort)), image));
        }
    }
}

BOOST_AUTO_TEST_CASE(opaque_stays_opaque_in_bc7) {
    Random random(34);
    for (int round = 0; round < 12; ++round) {
        const Pixels image = patchwork(random, 127, 15, round % 2 == 0 ? rgba8 : srgb_straight);
        reference::copy_channel(std::nullopt, {0, 0, 1, 3}, image);
        const Pixels result = round_trip(image, TEXQ_BLOCK_BC7, random_compress_options(random));
        BOOST_TEST(reference::measure(result, std::nullopt).least[3] == 1);
    }
}

BOOST_AUTO_TEST_CASE(each_texel_stays_on_its_side_of_a_cutoff) {
    Random random(35);
    for (const int format : {TEXQ_BLOCK_BC1, TEXQ_BLOCK_BC3, TEXQ_BLOCK_BC4, TEXQ_BLOCK_BC7}) {
        const TexelFormat texel = format == TEXQ_BLOCK_BC4 ? grey8 : srgb_straight;
        for (int cutoff = 1; cutoff < 256; ++cutoff) {
            const auto passes = [&](const Pixels &image) {
                std::vector<bool> passed(image.width * image.height);
                for (int index = 0; index < std::ssize(passed); ++index) {
                    passed[index] =
                        std::cmp_greater_equal(load(image, index, 0)[texel.channels - 1], cutoff);
                }
                return passed;
            };
            const auto options = at_effort(cutoff % 3, static_cast<float>(cutoff) / 255);
            for (const Pixels &image : {patchwork(random, 31, 7, texel),
                                        two_toned(random, 16, texel, tones_round(cutoff))}) {
                BOOST_TEST((passes(round_trip(image, format, options)) == passes(image)),
                           "format " << format << " with the cutoff " << cutoff);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(bands_of_rows_give_the_same_blocks) {
    Random random(36);
    for (const int format : compressible_formats) {
        const Pixels image = patchwork(random, 45, 30, {block_texel_type(format)});
        const texq_compress_options options = random_compress_options(random);
        const Pixels whole = engine_on()->compress(image, format, options);
        for (const int rows : {4, 12}) {
            for (int top = 0; top < image.height; top += rows) {
                BOOST_TEST(
                    same_texels(engine_on()->compress(image.rows(top, rows), format, options),
                                whole.rows(top / 4, rows / 4)));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(copying_a_channel_matches_the_reference) {
    Random random(37);
    const std::vector<TexelFormat> formats = all_formats();
    for (int round = 0; round < 400; ++round) {
        const int width = random.among({1, 33, 300});
        const Pixels source =
            random.image(width, 3, formats[round % formats.size()], round % 3 == 0);
        const bool in_place = round % 5 == 0;
        const bool constant = round % 5 == 1;
        const Pixels before =
            in_place ? source
                     : random.image(width, 3, formats[random.bits() % formats.size()], true);
        const ChannelCopy how = random_channel_copy(random, source.format, before.format);
        const Pixels expected = reference::convert(before, before.format);
        reference::copy_channel(constant ? std::nullopt : std::optional(source), how, expected);
        const Guarded input(source, random);
        for (texq_context *const context : on_the_cpu()) {
            BOOST_TEST_INFO_SCOPE(describe(source.format) << " to " << describe(before.format));
            const Guarded output(before, random);
            const texq_image &from = (in_place ? output : input).image();
            check(texq_copy_channel(context, constant ? nullptr : &from, how.from, how.scale,
                                    how.offset, &output.image(), how.to));
            BOOST_REQUIRE(same_texels(output.content(), expected));
        }
    }
}

BOOST_AUTO_TEST_CASE(measures_match_the_reference) {
    Random random(38);
    for (const TexelFormat &format : all_formats()) {
        for (const int width : {1, 33, 1100}) {
            const int height = random.among({1, 5});
            const Pixels image = random.image(width, height, format, random.below(2) == 0);
            const Pixels other =
                random.image(width, height, {random.below(4), format.channels}, width == 33);
            const bool alone = random.below(4) == 0;
            const texq_measures expected =
                reference::measure(image, alone ? std::nullopt : std::optional(other));
            const Guarded first(image, random);
            const Guarded second(other, random);
            for (texq_context *const context : on_the_cpu()) {
                auto found = tagged<texq_measures>();
                check(texq_measure(context, &first.image(), alone ? nullptr : &second.image(),
                                   &found));
                using Bytes = std::array<std::byte, sizeof found>;
                BOOST_TEST((std::bit_cast<Bytes>(found) == std::bit_cast<Bytes>(expected)),
                           describe(format) << " against " << describe(other.format));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(bleeding_matches_the_reference) {
    Random random(39);
    for (const TexelFormat &format : all_formats()) {
        for (int round = 0; round < 10 && format.alpha == TEXQ_ALPHA_STRAIGHT; ++round) {
            const int width = random.among({1, 2, 37, 130});
            const Pixels image =
                random.image(width, random.among({1, 8, 23}), format, round % 3 == 0);
            cut_holes(random, image);
            const texq_bleed_options options = random_bleed_options(random);
            const Pixels expected = reference::convert(image, format);
            reference::bleed(options, expected);
            for (const ContextHandle &context : all_contexts()) {
                BOOST_TEST_INFO_SCOPE(describe(format)
                                      << " on " << texq_context_backend(context.get()));
                const Guarded in_place(image, random);
                check(texq_bleed(context.get(), &in_place.image(), &options));
                BOOST_REQUIRE(same_texels(in_place.content(), expected));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(bleeding_changes_only_the_colour_of_clear_texels) {
    Random random(40);
    const Pixels image = random.image(50, 21, srgb_straight, true);
    const Pixels bled = reference::convert(image, image.format);
    engine_on()->bleed(tagged<texq_bleed_options>(), bled);
    BOOST_TEST(!(bled == image));
    for (int index = 0; index < image.width * image.height; ++index) {
        const Texel before = load(image, index, 0);
        const Texel after = load(bled, index, 0);
        BOOST_REQUIRE((before[3] == 0 ? after[3] == 0 : after == before));
    }

    const Pixels speck = make_image(50, 21, srgb_straight, {{1, 2, 3, 0}});
    const texq_image in_place = speck.image();
    check(texq_bleed(best_context(), &in_place, nullptr));
    BOOST_TEST(same_texels(speck, make_image(50, 21, srgb_straight, {{1, 2, 3, 0}})));
    store(speck, 49, 20, {200, 100, 50, 1});
    check(texq_bleed(best_context(), &in_place, nullptr));
    BOOST_TEST((load(speck, 0, 0) == Texel{200, 100, 50, 0}));
}

BOOST_AUTO_TEST_CASE(there_are_no_bytes_for_a_bad_format_or_size) {
    BOOST_TEST(texq_compressed_bytes(0, 4, 4) == 0);
    BOOST_TEST(texq_compressed_bytes(TEXQ_BLOCK_EAC_RG11_SIGNED + 1, 4, 4) == 0);
    BOOST_TEST(texq_compressed_bytes(TEXQ_BLOCK_BC7, 0, 4) == 0);
    BOOST_TEST(texq_compressed_bytes(TEXQ_BLOCK_BC7, 4, -4) == 0);
    BOOST_TEST(texq_compressed_bytes(TEXQ_BLOCK_BC7, TEXQ_MAX_SIDE + 1, 4) == 0);
    BOOST_TEST(texq_compressed_bytes(TEXQ_BLOCK_BC7, TEXQ_MAX_SIDE, 8191) == 1ULL << 31);
}

BOOST_FIXTURE_TEST_CASE(refusals_to_compress, Untouched) {
    const auto compress = [&](const texq_image *source, int format, std::size_t bytes = 32) {
        return texq_compress(context, source, format, nullptr, to.pixels, bytes);
    };
    BOOST_TEST(refused(texq_compress(nullptr, &from, TEXQ_BLOCK_BC7, nullptr, to.pixels, 32),
                       argument, "context"));
    BOOST_TEST(refused(texq_compress(context, &from, TEXQ_BLOCK_BC7, nullptr, nullptr, 32),
                       argument, "blocks"));
    BOOST_TEST(refused(compress(nullptr, TEXQ_BLOCK_BC7), argument, "source"));
    BOOST_TEST(refused(compress(&from, TEXQ_BLOCK_BC7, 31), argument, "31 bytes"));
    BOOST_TEST(refused(compress(&from, 0), argument, "format is 0"));
    BOOST_TEST(refused(compress(&from, TEXQ_BLOCK_BC2), unsupported, "BC2"));
    BOOST_TEST(refused(compress(&from, TEXQ_BLOCK_ETC2_RGB), unsupported, "ETC2"));
    BOOST_TEST(refused(compress(&from, TEXQ_BLOCK_BC6H), argument, "half"));
    BOOST_TEST(refused(compress(&on_device, TEXQ_BLOCK_BC7), unsupported, "device"));

    const auto with = [&](texq_compress_options options) {
        options.struct_size = sizeof options;
        return texq_compress(context, &from, TEXQ_BLOCK_BC7, &options, to.pixels, 32);
    };
    BOOST_TEST(refused(with({0, 3, 0, 0, 0}), argument, "effort is 3"));
    BOOST_TEST(refused(with({0, 0, TEXQ_NEWEST_CODER + 1, 0, 0}), unsupported, "coder"));
    BOOST_TEST(refused(with({0, 0, 0, 1U << 31, 0}), unsupported, "flags"));
    for (const float coverage : {-0.1F, 1.5F, NAN}) {
        BOOST_TEST(refused(with(at_effort(0, coverage)), argument, "coverage"));
    }
}

BOOST_FIXTURE_TEST_CASE(refusals_to_decompress, Untouched) {
    const auto decompress = [&](int format, std::size_t bytes, const texq_image *destination) {
        return texq_decompress(context, format, from.pixels, bytes, destination);
    };
    BOOST_TEST(
        refused(texq_decompress(context, TEXQ_BLOCK_BC7, nullptr, 32, &to), argument, "blocks"));
    BOOST_TEST(refused(decompress(TEXQ_BLOCK_BC7, 32, nullptr), argument, "destination"));
    BOOST_TEST(refused(decompress(TEXQ_BLOCK_BC7, 31, &to), argument, "31 bytes"));
    BOOST_TEST(refused(decompress(99, 32, &to), argument, "format is 99"));
    BOOST_TEST(refused(decompress(TEXQ_BLOCK_EAC_R11, 32, &to), argument, "u16"));
    BOOST_TEST(refused(decompress(TEXQ_BLOCK_BC7, 32, &on_device), unsupported, "device"));
}

BOOST_FIXTURE_TEST_CASE(refusals_to_copy_a_channel, Untouched) {
    BOOST_TEST(
        refused(texq_copy_channel(context, &from, 0, 1, 0, nullptr, 0), argument, "destination"));
    BOOST_TEST(refused(texq_copy_channel(context, &from, 4, 1, 0, &to, 0), argument, "from is 4"));
    BOOST_TEST(refused(texq_copy_channel(context, &from, 0, 1, 0, &to, -1), argument, "to is -1"));
    BOOST_TEST(refused(texq_copy_channel(context, &from, 0, NAN, 0, &to, 0), argument, "scale"));
    BOOST_TEST(
        refused(texq_copy_channel(context, &from, 0, 1, INFINITY, &to, 0), argument, "offset"));
    BOOST_TEST(refused(texq_copy_channel(context, &narrower, 0, 1, 0, &to, 0), argument, "7x4"));
    BOOST_TEST(
        refused(texq_copy_channel(context, &from, 0, 1, 0, &on_device, 0), unsupported, "device"));
}

BOOST_FIXTURE_TEST_CASE(refusals_to_measure, Untouched) {
    texq_measures found{};
    BOOST_TEST(refused(texq_measure(context, &from, &to, &found), argument, "struct_size"));
    found.struct_size = sizeof found;
    const texq_image colours = changed(from, &texq_image::channels, 3);
    BOOST_TEST(refused(texq_measure(context, nullptr, &to, &found), argument, "image"));
    BOOST_TEST(refused(texq_measure(context, &from, &to, nullptr), argument, "measures"));
    BOOST_TEST(refused(texq_measure(context, &from, &narrower, &found), argument, "7x4"));
    BOOST_TEST(refused(texq_measure(context, &from, &colours, &found), argument, "with 3"));
    BOOST_TEST(found.channels == 0);
}

BOOST_FIXTURE_TEST_CASE(refusals_to_bleed, Untouched) {
    for (const texq_image &image : {changed(to, &texq_image::alpha, TEXQ_ALPHA_DATA),
                                    changed(to, &texq_image::alpha, TEXQ_ALPHA_PREMULTIPLIED),
                                    changed(to, &texq_image::channels, 3)}) {
        BOOST_TEST(refused(texq_bleed(context, &image, nullptr), argument, "straight alpha"));
    }
    const texq_bleed_options options{sizeof options, 0, 99};
    BOOST_TEST(refused(texq_bleed(context, &to, &options), argument, "address_v is 99"));
    BOOST_TEST(refused(texq_bleed(context, nullptr, nullptr), argument, "image"));
    BOOST_TEST(refused(texq_bleed(context, &on_device, nullptr), unsupported, "device"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
