// Every kernel on every usable back end against the scalar reference, with no tolerance.
#include "calls.h"
#include "guarded.h"

#include <sys/mman.h>

#include <bit>

namespace texq::test {
namespace {

using Size = std::pair<int, int>;

constexpr std::array small_sizes{Size{1, 1},   Size{2, 1},   Size{1, 5},   Size{2, 2},
                                 Size{3, 3},   Size{16, 16}, Size{13, 7},  Size{131, 5},
                                 Size{130, 4}, Size{257, 2}, Size{200, 3}, Size{1031, 1}};
constexpr std::array extreme_sizes{Size{262144, 1}, Size{262143, 2}, Size{1, 262143},
                                   Size{521, 263}, Size{520, 264}};

// Runs the checks below on one texture and on all back ends.
class Trial {
  public:
    Trial(Random &random, const TexelFormat &format, Size size, bool worst)
        : random_(random), format_(format),
          chain_(reference::box_chain(random.image(size.first, size.second, format, worst))),
          base_(chain_[0], random) {
        for (const ContextHandle &context : all_contexts()) {
            for (const int storage : {TEXQ_STORAGE_VIEW, TEXQ_STORAGE_COPY}) {
                textures_.push_back({texq_context_backend(context.get()),
                                     make_texture(context.get(), base_.image(), storage)});
                check(texq_texture_build_mips(textures_.back().handle.get(), nullptr));
            }
        }
    }

    void check_mips() {
        for (int level = 0; level < std::ssize(chain_); ++level) {
            compare("level", chain_[level], [&](const texq_texture *texture, const texq_image &to) {
                BOOST_TEST(texq_texture_level_count(texture) == std::ssize(chain_));
                check(texq_texture_read_level(texture, level, &to));
            });
        }
    }

    void check_batch(int filter, bool q16, bool as_float, int count) {
        const texq_sampler sampler = random_.sampler(filter, format_);
        const TexelFormat word{TEXQ_TYPE_FLOAT, 1};
        const std::array columns{Pixels(1, count, word), Pixels(1, count, word),
                                 Pixels(1, count, word)};
        const Pixels expected(1, count, result_format(as_float));
        for (int index = 0; index < count; ++index) {
            const auto draw = [&](const Pixels &column, int size) {
                const std::uint32_t bits =
                    q16 ? random_.q16(size)
                        : std::bit_cast<std::uint32_t>(random_.coordinate(size));
                reference::store(column, 0, index, {bits});
                return q16 ? reference::from_q16(static_cast<std::int32_t>(bits))
                           : reference::from_float(std::bit_cast<float>(bits));
            };
            const std::int64_t u = draw(columns[0], chain_[0].width);
            const std::int64_t v = draw(columns[1], chain_[0].height);
            const float lod = random_.lod(static_cast<int>(chain_.size()));
            reference::store(columns[2], 0, index, {std::bit_cast<std::uint32_t>(lod)});
            reference::store(expected, 0, index,
                             reference::sample(chain_, sampler, u, v, lod, expected.format));
        }
        const Guarded u(columns[0], random_);
        const Guarded v(columns[1], random_);
        const Guarded lod(columns[2], random_);
        compare("batch", expected, [&](const texq_texture *texture, const texq_image &to) {
            const texq_batch batch{sizeof batch,
                                   static_cast<std::int16_t>(q16),
                                   static_cast<std::int16_t>(as_float),
                                   count,
                                   u.image().pixels,
                                   v.image().pixels,
                                   static_cast<const float *>(lod.image().pixels),
                                   to.pixels,
                                   u.image().pitch,
                                   v.image().pitch,
                                   lod.image().pitch,
                                   to.pitch};
            check(texq_sample(texture, &sampler, &batch));
        });
    }

    void check_warp(int filter, bool as_float, Size size) {
        const texq_sampler sampler = random_.sampler(filter, format_);
        const Matrix matrix = random_.affine(chain_[0].width, chain_[0].height);
        const bool invertible_nearby =
            std::abs(matrix[0] * matrix[4] - matrix[1] * matrix[3]) > 0.3;
        const int direction = invertible_nearby && random_.below(4) == 0 ? 0 : 1;
        const Pixels expected(size.first, size.second, result_format(as_float));
        reference::warp(chain_, sampler, matrix, direction, expected);
        compare("warp", expected, [&](const texq_texture *texture, const texq_image &to) {
            warp_into(texture, sampler, matrix, direction, to);
        });
    }

    void check_everything(int warps) {
        check_mips();
        for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_TRILINEAR; ++filter) {
            for (const int variant : {0, 0, 1, 2, 3}) {
                check_batch(filter, variant % 2 == 1, variant >= 2,
                            random_.among({1, 7, 31, 32, 33, 64, 255, 289, 512}));
            }
        }
        for (int turn = 0; turn < warps; ++turn) {
            check_warp(turn % 3 == 0 ? TEXQ_FILTER_NEAREST : TEXQ_FILTER_BILINEAR, turn % 5 == 4,
                       random_.among<Size>({{1, 1}, {3, 70}, {64, 9}, {97, 6}, {300, 1}, {32, 8}}));
        }
    }

  private:
    [[nodiscard]] TexelFormat result_format(bool as_float) const {
        return as_float ? reference::linear_float(format_) : format_;
    }

    template <typename Call>
    void compare(const char *what, const Pixels &expected, const Call &call) {
        const Pixels stale =
            make_image(expected.width, expected.height, expected.format, {{9, 9, 9, 9}});
        for (const auto &[backend, handle] : textures_) {
            BOOST_TEST_INFO_SCOPE(what << " on " << backend << ", " << describe(format_) << ", "
                                       << chain_[0].width << "x" << chain_[0].height);
            const Guarded output(stale, random_);
            call(handle.get(), output.image());
            BOOST_REQUIRE(same_texels(output.content(), expected));
        }
    }

    struct Texture {
        const char *backend;
        TextureHandle handle;
    };

    Random &random_;
    TexelFormat format_;
    Chain chain_;
    Guarded base_;
    std::vector<Texture> textures_;
};

} // namespace

BOOST_AUTO_TEST_SUITE(harness)

BOOST_AUTO_TEST_CASE(every_format_at_small_sizes) {
    Random random(1);
    for (const TexelFormat &format : all_formats()) {
        for (const Size &size : small_sizes) {
            Trial(random, format, size, false).check_everything(5);
            Trial(random, format, size, true).check_everything(5);
        }
    }
}

// Large enough for whole tiles to miss the edges, and for a copy to be cut into strips.
BOOST_AUTO_TEST_CASE(every_format_with_an_interior) {
    Random random(2);
    for (const TexelFormat &format : all_formats()) {
        Trial(random, format, {262, 258}, true).check_everything(40);
    }
}

BOOST_AUTO_TEST_CASE(extreme_sizes_and_threads) {
    Random random(3);
    const TexelFormat srgb_straight{TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT};
    for (const TexelFormat &format : {grey8, srgb_straight, TexelFormat{TEXQ_TYPE_HALF, 3}}) {
        for (const Size &size : extreme_sizes) {
            Trial trial(random, format, size, format.type == TEXQ_TYPE_HALF);
            trial.check_everything(40);
            trial.check_batch(TEXQ_FILTER_BILINEAR, false, false, 33001);
            trial.check_warp(TEXQ_FILTER_BILINEAR, false, {1030, 19});
        }
    }
}

BOOST_AUTO_TEST_CASE(conversion_between_all_formats) {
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
BOOST_AUTO_TEST_CASE(conversion_of_all_16_bit_values) {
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

BOOST_AUTO_TEST_CASE(rows_too_far_apart_for_32_bit_offsets) {
    constexpr std::size_t pitch = (std::size_t{1} << 30) + 4096;
    Random random(5);
    const Chain chain = reference::box_chain(random.image(40, 5, rgba8, false));
    auto *const mapping =
        static_cast<std::byte *>(mmap(nullptr, 5 * pitch, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    BOOST_REQUIRE(mapping != MAP_FAILED);
    texq_image sparse = chain[0].image();
    const texq_image packed = sparse;
    sparse.pixels = mapping;
    sparse.pitch = pitch;
    check(texq_convert(best_context(), &packed, &sparse));

    const texq_sampler sampler =
        make_sampler(TEXQ_FILTER_BILINEAR, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP);
    const Matrix matrix{0.3, 0.1, 1, 0.05, 0.4, 1, 0, 0, 1};
    const Pixels expected(64, 12, rgba8);
    reference::warp(chain, sampler, matrix, TEXQ_DESTINATION_TO_SOURCE, expected);
    for (const ContextHandle &context : all_contexts()) {
        const Pixels actual(64, 12, rgba8);
        warp_into(make_texture(context.get(), sparse, TEXQ_STORAGE_VIEW).get(), sampler, matrix,
                  TEXQ_DESTINATION_TO_SOURCE, actual.image());
        BOOST_TEST(same_texels(actual, expected));
    }
    munmap(mapping, 5 * pitch);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
