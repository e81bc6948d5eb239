// Each fast kernel of each CPU back end, called by its name, against the general route.
#include "corpus/inputs.h"
#include "runtime/image/convert.h"
#include "runtime/image/general_route.h"
#include "runtime/image/srgb_tables.h"
#include "runtime/sample/hints.h"
#include "tests/kernels/kernel_table.h"
#include "tests/support/guarded.h"

#include <boost/test/unit_test.hpp>

#include <numeric>
#include <regex>

namespace texq::test {
namespace {

using corpus::Random;

constexpr int samples = 64;
constexpr int window_side = 24;

// From a name such as halve_u8x4_srgb_straight.
TexelFormat format_in(const std::string &name) {
    std::smatch parts;
    BOOST_REQUIRE(std::regex_search(name, parts, std::regex("(u8|u16|f16|f32)x(\\d)")));
    const std::array types{"u8", "u16", "f16", "f32"};
    const auto has = [&](const char *word) { return name.find(word) != std::string::npos; };
    return {static_cast<int>(std::ranges::find(types, parts.str(1)) - types.begin()),
            std::stoi(parts[2]), has("srgb") ? TEXQ_COLOR_SRGB : TEXQ_COLOR_LINEAR,
            has("straight") ? TEXQ_ALPHA_STRAIGHT : TEXQ_ALPHA_DATA};
}

Image image_of(const Pixels &pixels) {
    const texq_image described = pixels.image();
    return check_image(&described, "a test's image");
}

// Random probes in a window, as a blend kernel takes them.
struct Probes {
    Probes(Random &random, int side_count, int most) : sides(side_count), most_probes(most) {
        for (int entry = 0; entry < sides * most_probes * samples; ++entry) {
            for (auto *const axis : {&x, &y}) {
                axis->push_back(
                    random.below(window_side - 2) * subtexels +
                    random.among({0, 1, 128, 255, random.below(256), random.below(256)}));
            }
        }
        for (std::int32_t &detail : details) {
            detail =
                (sides == 1 ? 0 : random.among({0, 256, random.below(256), random.below(256)})) |
                random.below(most_probes + 1) << detail_lod_bits;
        }
        // A sample with fewer probes repeats its last.
        for (std::size_t entry = 0; entry < x.size(); ++entry) {
            const int probe = static_cast<int>(entry / samples) % most_probes;
            if (probe >= std::max(1, details[entry % samples] >> detail_lod_bits)) {
                x[entry] = x[entry - samples];
                y[entry] = y[entry - samples];
            }
        }
    }

    void run(Kernels::Blend *kernel, const void *texels, std::ptrdiff_t texel_bytes, void *results,
             PermuteTaps *permutes = nullptr) const {
        std::vector<std::int32_t> offsets(x.size());
        for (std::size_t entry = 0; entry < x.size(); ++entry) {
            offsets[entry] = static_cast<std::int32_t>(
                (y[entry] / subtexels * window_side + x[entry] / subtexels) * texel_bytes);
        }
        if (permutes != nullptr) {
            offsets.resize(4 * x.size());
            permutes({static_cast<const std::byte *>(texels), window_side * texel_bytes, 0, 0,
                      window_side, window_side},
                     x.data(), y.data(), samples,
                     reinterpret_cast<std::uint32_t *>(offsets.data()));
        }
        const auto upper = std::uint64_t{reinterpret_cast<std::uintptr_t>(texels)};
        const std::array pair{upper, upper + window_side * texel_bytes};
        const TapRows rows{pair, pair};
        const LevelPair levels{256, 0, 511};
        const std::array<std::uint64_t, Hints::most> hints{};
        kernel(Arg(rows), Arg(offsets.data()), Arg(x.data()), Arg(y.data()), Arg(details),
               Arg(&levels), sides, most_probes, Arg(hints), Arg(results, samples));
    }

    int sides;
    int most_probes;
    std::vector<std::int32_t> x;
    std::vector<std::int32_t> y;
    std::array<std::int32_t, samples> details{};
};

void check_blend(const Kernels &kernels, Kernels::Blend *kernel, const Pixels &window,
                 const Probes &probes) {
    const Format format = image_of(window).format;
    SpanOf<std::byte, largest_texel_bytes> fast{};
    SpanOf<std::byte, largest_texel_bytes> general{};
    probes.run(kernel, window.data(), format.texel_bytes(), fast.data(),
               kernel == kernels.blend_permuted[index_of(format)]
                   ? plain_permutes[format.texel_bytes()]
                   : nullptr);
    ChannelSums sums(kernels, format, format);
    sums.add(window.data(), format.channels, window_side * window_side,
             [&](const double *taps, const double *, double *means, int) {
                 probes.run(kernels.blend_channel[sums.in_binary32() ? 1 : 0], taps, sizeof(double),
                            means);
             });
    sums.finish(Ties::up, samples, general.data());
    for (std::ptrdiff_t i = 0; i < samples; ++i) {
        const std::ptrdiff_t at = i * format.slot_bytes();
        BOOST_REQUIRE_MESSAGE(std::memcmp(&fast[at], &general[at], format.texel_bytes()) == 0,
                              "sample " << i);
    }
}

// The kernels that weight by alpha take what sRGB decodes to, which has 8 bits of it.
Pixels window_for(const std::string &name, Random &random) {
    const bool cut_out = name == "blend_cut_out";
    const TexelFormat format = format_in(cut_out ? "u16x4_straight" : name);
    const Pixels window =
        random.image(window_side, window_side, format, !format.floating() && random.below(2) == 0);
    for (int index = 0; format.alpha == TEXQ_ALPHA_STRAIGHT && index < window_side * window_side;
         ++index) {
        corpus::Texel texel = corpus::load(window, index, 0);
        texel[3] = cut_out ? 255 : texel[3] % 256;
        corpus::store(window, index, 0, cut_out && random.below(2) == 0 ? corpus::Texel{} : texel);
    }
    return window;
}

std::vector<std::byte> next_level(texq_context *context, const Pixels &image, int kernel) {
    const Pixels next(image.width / 2, image.height / 2, image.format);
    const std::array images{image.image(), next.image()};
    const std::array levels{images.data(), &images[1]};
    auto options = tagged<texq_mip_options>();
    options.kernel = kernel;
    check(texq_reduce(context, levels.data(), 2, &options));
    return {next.data(), next.data() + next.size()};
}

// Calls test(context, table) for each back end.
template <typename Test> void on_each_back_end(const Test &test) {
    const std::vector<ContextHandle> contexts = cpu_contexts();
    BOOST_REQUIRE(!contexts.empty());
    for (const ContextHandle &context : contexts) {
        BOOST_TEST_INFO_SCOPE(texq_context_backend(context.get()));
        KernelTable table(*context);
        test(*context, table);
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(kernels)

BOOST_AUTO_TEST_CASE(blends) {
    Random random(51);
    on_each_back_end([&](texq_context &context, KernelTable &table) {
        for (const std::string &name : table.names("blend_")) {
            BOOST_TEST_INFO_SCOPE(name);
            const bool is_fast = !name.starts_with("blend_channel") &&
                                 name.find("_lines_") == std::string::npos &&
                                 name != "blend_corners";
            for (int turn = 0; is_fast && turn < 40; ++turn) {
                const bool single =
                    name.starts_with("blend_one") || name.starts_with("blend_permuted");
                const int most_probes = single ? 1 : 1 + turn % most_anisotropy;
                const int sides = single ? 1 : std::max(random.among({1, 2}), 3 - most_probes);
                check_blend(context.kernels, table.slot<Kernels::Blend>(name),
                            window_for(name, random), Probes(random, sides, most_probes));
            }
        }
        BOOST_TEST(table.calls("blend_one") > 0);
    });
}

#ifdef __x86_64__
// The window ends where its memory does, and blocks slant, bend and jump.
BOOST_AUTO_TEST_CASE(permutes_against_plain_copies) {
    std::vector<const Permutes *> sets{&plain_permutes};
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
        sets.push_back(&avx512_permutes);
    }
    if (__builtin_cpu_supports("avx512vbmi")) {
        sets.push_back(&avx512_vbmi_permutes);
    }
    BOOST_TEST_MESSAGE(sets.size() << " sets of permutes");
    Random random(55);
    for (int turn = 0; turn < 3000; ++turn) {
        const int bytes = random.among({1, 3, 4});
        const Pixels image =
            random.image(2 + random.below(70), 2 + random.below(7), {TEXQ_TYPE_U8, bytes}, false);
        const Guarded guarded(image, random);
        const std::ptrdiff_t pitch = guarded.image().pitch == 0
                                         ? std::ptrdiff_t{image.width} * bytes
                                         : guarded.image().pitch;
        const TapWindow window{static_cast<const std::byte *>(guarded.image().pixels),
                               pitch,
                               random.below(99) - 50,
                               random.below(99) - 50,
                               image.width,
                               image.height};
        const auto line = [&](int first, int side, double slope) {
            std::array<std::int32_t, samples> positions{};
            double at = 0;
            for (int i = 0; i < samples; ++i) {
                at = i % block_samples == 0 || random.below(99) == 0
                         ? random.between(0, side)
                         : at + slope * random.between(0.8, 1.2);
                positions[i] = first * subtexels + std::clamp(static_cast<int>(at * subtexels), 0,
                                                              (side - 1) * subtexels - 1);
            }
            return positions;
        };
        const auto x = line(window.left, image.width, random.between(-2.2, 2.2));
        const auto y = line(window.top, image.height, random.between(-0.2, 0.2));
        for (const Permutes *const set : sets) {
            std::array<std::uint32_t, std::size_t{4} * samples> words{};
            (*set)[bytes](window, x.data(), y.data(), samples, words.data());
            bool right = true;
            for (int i = 0; i < 2 * samples; ++i) {
                const int first = i / samples * pair_words(bytes) * samples + i % samples;
                const std::array pair{words[first], words[first + samples]};
                const std::byte *const row =
                    image.row((y[i % samples] >> subtexel_bits) - window.top + i / samples);
                const std::ptrdiff_t column = (x[i % samples] >> subtexel_bits) - window.left;
                right = right && std::memcmp(pair.data(), row + column * bytes,
                                             2 * static_cast<std::size_t>(bytes)) == 0;
            }
            BOOST_REQUIRE_MESSAGE(right, "turn " << turn);
        }
    }
}
#endif

// A level is made with each, and then with its place in the table empty.
BOOST_AUTO_TEST_CASE(reducers) {
    Random random(52);
    on_each_back_end([&](texq_context &context, KernelTable &table) {
        for (const char *const family : {"halve_", "reduce_odd_"}) {
            for (const std::string &name : table.names(family)) {
                BOOST_TEST_INFO_SCOPE(name);
                const int kernel =
                    name.starts_with("halve_wide") ? TEXQ_KERNEL_LANCZOS3 : TEXQ_KERNEL_BOX;
                const Pixels image =
                    random.image(name.starts_with("halve") ? 302 : 301, 8, format_in(name), true);
                const int before = table.calls(name);
                const std::vector<std::byte> fast = next_level(&context, image, kernel);
                BOOST_TEST(table.calls(name) > before);
                table.slot<void>(name) = nullptr;
                BOOST_TEST((fast == next_level(&context, image, kernel)));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(srgb_for_every_value) {
    on_each_back_end([&](texq_context &context, KernelTable &) {
        const Kernels &kernels = context.kernels;
        const Format srgb{TexelType::u8, 1, true};
        const ChannelCodec codec(kernels, srgb, srgb);
        SpanOf<std::uint8_t> codes;
        std::iota(codes.begin(), codes.end(), 0);
        ChannelSpan numbers;
        codec.decode(reinterpret_cast<std::byte *>(codes.data()), 0, span_samples, numbers.data());
        SpanOf<std::uint16_t> linear;
        for (const int has_alpha : {0, 1}) {
            kernels.to_linear[has_alpha](Arg(codes), Arg(linear, span_samples / 4));
            for (int i = 0; i < span_samples; ++i) {
                BOOST_REQUIRE(linear[i] == (has_alpha == 1 && i % 4 == 3 ? i : numbers[i]));
            }
        }
        // Runs overlap, so that each value also comes in a slot of colour.
        for (int first = 0; first + span_samples <= linear16_unit + 1;
             first += first % 2 == 0 ? 1 : 127) {
            std::iota(linear.begin(), linear.end(), first);
            for (const int has_alpha : {0, 1}) {
                kernels.from_linear[has_alpha](
                    Arg(linear), Arg(srgb_steps), 0,
                    Arg(codes, has_alpha == 1 ? span_samples / 4 : span_samples));
                const auto is_right = [&, i = 0](std::uint8_t code) mutable {
                    const int value = linear[i];
                    return code ==
                           (i++ % 4 == 3 && has_alpha == 1 ? value % 256 : u8_of_linear16[value]);
                };
                BOOST_REQUIRE_MESSAGE(std::ranges::count_if(codes, is_right) == span_samples,
                                      "from " << first);
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(packing_three_channels) {
    Random random(53);
    on_each_back_end([&](texq_context &context, KernelTable &) {
        for (const int bytes : {1, 2, 4}) {
            const Pixels slots = random.image(samples * bytes, 3, corpus::rgba8, false);
            std::vector<std::byte> fast(slots.size() / 4 * 3);
            std::vector<std::byte> general(fast.size());
            context.kernels.drop_fourth_channel[bytes / 2](
                Arg(slots.data()), 4 * bytes * samples,
                Arg(fast.data(), Rows{3, 3 * bytes * samples}));
            copy_items(slots.data(), std::ptrdiff_t{4} * bytes, general.data(),
                       std::ptrdiff_t{3} * bytes, std::ptrdiff_t{3} * bytes, 3 * samples);
            BOOST_TEST((fast == general));
        }
    });
}

BOOST_AUTO_TEST_CASE(tame_projection) {
    Random random(54);
    on_each_back_end([&](texq_context &context, KernelTable &) {
        const Kernels &kernels = context.kernels;
        ChannelSpan columns;
        ChannelSpan rows;
        for (int i = 0; i < span_samples; ++i) {
            const std::div_t place = std::div(i, block_samples);
            columns[i] = place.rem;
            rows[i] = place.quot;
        }
        for (int turn = 0; turn < 200; ++turn) {
            const LevelParams params{1 + random.below(TEXQ_MAX_SIDE), 1 + random.below(999),
                                     AddressMode::border, AddressMode::clamp, turn % 2};
            std::array<double, 17> terms{};
            for (std::size_t term = 0; term < terms.size(); ++term) {
                terms[term] = static_cast<float>(random.between(-1, 1) * (term < 6 ? 1e7 : 1e-2)) +
                              (term == 8 ? 2.0 : 0.0);
            }
            std::array<SpanOf<std::int32_t>, 6> fast;
            std::array<SpanOf<std::int32_t>, 6> general;
            const auto tile = [&](int which) {
                return Arg(fast[which].data(), Rows{block_samples, block_samples});
            };
            kernels.project_tamely_with_derivatives(Arg(&params), Arg(terms), 5, -9, tile(0),
                                                    tile(1), tile(2), tile(3), tile(4), tile(5));
            kernels.project_with_derivatives(Arg(&params), Arg(terms), Arg(columns), Arg(rows), 5,
                                             -9, Arg(general[0], span_samples), Arg(general[1]),
                                             Arg(general[2]), Arg(general[3]), Arg(general[4]),
                                             Arg(general[5]));
            BOOST_REQUIRE((fast == general));
            kernels.project_tamely(Arg(&params), Arg(terms), 5, -9, tile(2), tile(3));
            kernels.locate_points(Arg(&params), Arg(general[0]), Arg(general[1]),
                                  Arg(general[2], span_samples), Arg(general[3]));
            BOOST_REQUIRE((fast == general));
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
