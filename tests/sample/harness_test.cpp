// Every kernel on every usable back end against the scalar reference, with no tolerance.
#include "tests/support/calls.h"
#include "tests/support/guarded.h"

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

Random with_every_mode(std::uint32_t seed) {
    Random random(seed);
    random.address_modes.push_back(TEXQ_ADDRESS_MIRROR_101);
    return random;
}

// Runs the checks below on one texture and on all back ends.
class Trial {
  public:
    Trial(Random &random, const TexelFormat &format, Size size, bool worst)
        : Trial(random, random.image(size.first, size.second, format, worst)) {}

    Trial(Random &random, const Pixels &image)
        : random_(random), format_(image.format), chain_(reference::mip_chain(image)),
          base_(chain_[0], random) {
        for (const ContextHandle &context : all_contexts()) {
            for (const int storage : {TEXQ_STORAGE_VIEW, TEXQ_STORAGE_COPY}) {
                textures_.push_back(
                    {context.get(), make_texture(context.get(), base_.image(), storage)});
                check(texq_texture_build_mips(textures_.back().handle.get(), nullptr));
            }
            unmipped_.push_back(
                {context.get(), make_texture(context.get(), base_.image(), TEXQ_STORAGE_VIEW)});
        }
    }

    void check_mips() {
        for (int level = 0; level < std::ssize(chain_); ++level) {
            compare("level", textures_, chain_[level],
                    [&](const texq_texture *texture, const texq_image &to) {
                        BOOST_TEST(texq_texture_level_count(texture) == std::ssize(chain_));
                        check(texq_texture_read_level(texture, level, &to));
                    });
        }
    }

    void check_batch(const texq_sampler &sampler, bool q16, int result_type, int count) {
        const TexelFormat number{TEXQ_TYPE_FLOAT, 1};
        const bool derivatives = random_.below(2) == 0;
        const double texels = random_.among({0.5, 2.0, 30.0, 3000.0});
        const std::array columns{Pixels(1, count, number), Pixels(1, count, number),
                                 Pixels(1, count, {TEXQ_TYPE_FLOAT, derivatives ? 4 : 1})};
        const Pixels expected(1, count, result_format(format_, result_type));
        const bool in_texels = (sampler.flags & TEXQ_SAMPLER_TEXELS) != 0;
        for (int index = 0; index < count; ++index) {
            const auto draw = [&](const Pixels &column, int size) {
                const float u = random_.coordinate(size) * static_cast<float>(in_texels ? size : 1);
                const std::int32_t q = random_.q16(size);
                reference::store(column, 0, index, {q16 ? q : std::bit_cast<std::uint32_t>(u)});
                return q16 ? reference::from_q16(q) : reference::from_float(u, sampler);
            };
            const std::int64_t u = draw(columns[0], chain_[0].width);
            const std::int64_t v = draw(columns[1], chain_[0].height);
            const Derivatives values =
                derivatives ? random_.derivatives(texels, in_texels ? 1 : chain_[0].width)
                            : Derivatives{random_.lod(static_cast<int>(chain_.size()))};
            reference::store(columns[2], 0, index, std::bit_cast<Texel>(values));
            reference::store(expected, 0, index,
                             reference::answer(chain_, sampler, u, v,
                                               derivatives ? reference::Detail(values) : values[0],
                                               result_type));
        }
        const Guarded u(columns[0], random_);
        const Guarded v(columns[1], random_);
        const Guarded detail(columns[2], random_);
        auto batch = tagged<texq_batch>();
        batch.coordinate_type = static_cast<std::int16_t>(q16);
        batch.result_type = static_cast<std::int16_t>(result_type);
        batch.count = count;
        batch.u = u.image().pixels;
        batch.v = v.image().pixels;
        (derivatives ? batch.derivatives : batch.lod) =
            static_cast<const float *>(detail.image().pixels);
        batch.u_stride = u.image().pitch;
        batch.v_stride = v.image().pitch;
        batch.lod_stride = batch.derivative_stride = detail.image().pitch;
        compare("batch", textures_, expected,
                [&](const texq_texture *texture, const texq_image &to) {
                    batch.results = to.pixels;
                    batch.result_stride = to.pitch;
                    check(texq_sample(texture, &sampler, &batch));
                });
    }

    void check_warp(const texq_sampler &sampler, bool perspective, int result_type, Size size) {
        const auto mapping = perspective ? &Random::perspective : &Random::affine;
        const bool scales = sampler.filter == TEXQ_FILTER_SHARP && random_.below(3) == 0;
        const Matrix matrix =
            (random_.*(scales ? &Random::scaling : mapping))(chain_[0].width, chain_[0].height);
        const bool invertible_nearby =
            std::abs(matrix[0] * matrix[4] - matrix[1] * matrix[3]) > 0.3;
        const int direction = invertible_nearby && random_.below(4) == 0 ? 0 : 1;
        const int origin = random_.among({0, 0, 37, -5});
        texq_warp_options options = warp_options(direction, origin, origin / 2);
        options.horizon = random_.below(TEXQ_HORIZON_BOTH + 1);
        const Pixels expected(size.first, size.second, result_format(format_, result_type));
        compare_drawing(
            "warp", expected,
            [&](const Chain &chain) { reference::warp(chain, sampler, matrix, options, expected); },
            [&](const texq_texture *texture, const texq_image &to) {
                warp_into(texture, sampler, matrix, options, to);
            },
            [&](texq_context *context, texq_plan **plan) {
                return texq_plan_warp(context, chain_[0].width, chain_[0].height, &sampler,
                                      matrix.data(), &options, size.first, size.second, plan);
            });
    }

    void check_remap(const texq_sampler &sampler, int result_type, Size size) {
        const Pixels map = random_.map(size.first, size.second, chain_[0].width);
        const Pixels expected(size.first, size.second, result_format(format_, result_type));
        const Guarded guarded(map, random_);
        compare_drawing(
            "remap", expected,
            [&](const Chain &chain) { reference::remap(chain, sampler, map, expected); },
            [&](const texq_texture *texture, const texq_image &to) {
                check(texq_remap(texture, &sampler, &guarded.image(), &to));
            },
            [&](texq_context *context, texq_plan **plan) {
                return texq_plan_remap(context, chain_[0].width, chain_[0].height, &sampler,
                                       &guarded.image(), plan);
            });
    }

    void check_resize(int kernel, Size size) {
        const texq_resize_options options = random_.resize_options(kernel, format_);
        const Pixels expected(size.first, size.second,
                              result_format(format_, random_.below(5) == 0 ? 1 : 0));
        reference::resize(chain_[0], options, expected);
        BOOST_TEST_INFO_SCOPE("kernel " << kernel << " to " << size.first << "x" << size.second);
        compare("resize", unmipped_, expected,
                [&](const texq_texture * /*texture*/, const texq_image &to) {
                    check(texq_resize(context_, &base_.image(), &options, &to));
                });
    }

    // Its reference is slower, so it has fewer pixels.
    void check_wide(int turns) {
        for (int turn = 0; turn < turns; ++turn) {
            const int kernel = random_.below(2) * random_.below(TEXQ_RESIZE_OPENCV_LANCZOS4 + 1);
            check_resize(kernel,
                         random_.among<Size>({{1, 1}, {3, 70}, {64, 9}, {97, 33}, {700, 2}}));
            const texq_sampler sampler =
                full_sampler(TEXQ_FILTER_SHARP + random_.among({0, 0, 0, 1, 2}));
            BOOST_TEST_INFO_SCOPE("filter " << sampler.filter);
            const int result_type = random_.below(5) == 0 ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL;
            const Size size = random_.among<Size>({{1, 1}, {3, 40}, {33, 9}, {100, 1}, {16, 17}});
            if (const int kind = random_.below(4); kind == 0) {
                check_remap(sampler, result_type, size);
            } else if (kind == 1) {
                const bool q16 = random_.below(3) == 0;
                const int answer = random_.among({0, 0, 0, 1, 2, 3});
                check_batch(sampler, q16, answer, random_.among({1, 7, 33, 100}));
            } else {
                check_warp(sampler, kind == 2, result_type, size);
            }
        }
    }

    void check_everything(int warps) {
        check_mips();
        for (int filter = TEXQ_FILTER_NEAREST; filter <= TEXQ_FILTER_ANISOTROPIC; ++filter) {
            for (const int result_type : {0, 0, 1, TEXQ_RESULT_LOD + random_.below(2)}) {
                const texq_sampler sampler = full_sampler(filter);
                const bool q16 = random_.below(3) == 0;
                check_batch(sampler, q16, result_type,
                            random_.among({1, 7, 31, 32, 33, 64, 255, 289, 512}));
            }
        }
        for (int turn = 0; turn < warps; ++turn) {
            const int result_type = random_.below(5) == 0 ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL;
            const Size size =
                random_.among<Size>({{1, 1}, {3, 70}, {64, 9}, {97, 6}, {300, 1}, {32, 8}});
            check_warp(random_.sampler(turn % 3 == 0 ? TEXQ_FILTER_NEAREST : TEXQ_FILTER_BILINEAR,
                                       format_),
                       turn % 4 == 3, result_type, size);
            const texq_sampler sampler = full_sampler(1 + turn % 5);
            if (const int kind = random_.below(3); kind == 0) {
                check_remap(sampler, result_type, size);
            } else {
                check_warp(sampler, kind == 1, result_type, size);
            }
        }
    }

  private:
    struct Texture {
        texq_context *context;
        TextureHandle handle;
    };

    texq_sampler full_sampler(int filter) {
        texq_sampler sampler = random_.full_sampler(filter, format_);
        for (int axis = 0, windowed = random_.below(5); windowed == 0 && axis < 2; ++axis) {
            const int side = axis == 0 ? chain_[0].width : chain_[0].height;
            sampler.window[axis] = random_.below(side);
            sampler.window[2 + axis] = 1 + random_.below(side - sampler.window[axis]);
        }
        if ((sampler.flags & TEXQ_SAMPLER_TEXELS) != 0 && random_.below(2) == 0) {
            sampler.flags |= TEXQ_SAMPLER_CORNER_ALIGNED;
        }
        sampler.flags |= random_.among({0, +TEXQ_SAMPLER_NAN_OUTSIDE});
        return sampler;
    }

    // At times on textures that have no mips, so that the call builds its own, and at times by a
    // plan.
    template <typename Draw, typename Call, typename MakePlan>
    void compare_drawing(const char *what, const Pixels &expected, const Draw &draw,
                         const Call &call, const MakePlan &make_plan) {
        const bool builds = random_.below(4) == 0;
        if (builds && built_.empty()) {
            built_ = reference::mip_chain(reference::fix_nonfinite(chain_[0]));
            built_[0] = chain_[0];
        }
        draw(builds ? built_ : chain_);
        const bool planned = random_.below(3) == 0;
        BOOST_TEST_INFO_SCOPE((planned ? "planned" : "in one call"));
        compare(what, builds ? unmipped_ : textures_, expected,
                [&](const texq_texture *texture, const texq_image &to) {
                    if (!planned) {
                        call(texture, to);
                        return;
                    }
                    texq_plan *made = nullptr;
                    check(make_plan(context_, &made));
                    check(texq_plan_apply(PlanHandle(made).get(), texture, &to));
                });
    }

    template <typename Call>
    void compare(const char *what, const std::vector<Texture> &textures, const Pixels &expected,
                 const Call &call) {
        const Pixels stale =
            make_image(expected.width, expected.height, expected.format, {{9, 9, 9, 9}});
        for (const auto &[context, handle] : textures) {
            context_ = context;
            BOOST_TEST_INFO_SCOPE(what << " on " << texq_context_backend(context) << ", "
                                       << describe(format_) << ", " << chain_[0].width << "x"
                                       << chain_[0].height);
            const Guarded output(stale, random_);
            call(handle.get(), output.image());
            BOOST_REQUIRE(same_texels(output.content(), expected));
        }
    }

    Random &random_;
    TexelFormat format_;
    Chain chain_;
    Chain built_;
    texq_context *context_ = nullptr; // of the texture that is being compared
    Guarded base_;
    std::vector<Texture> textures_;
    std::vector<Texture> unmipped_;
};

} // namespace

BOOST_AUTO_TEST_SUITE(harness)

BOOST_AUTO_TEST_CASE(every_format_at_small_sizes) {
    Random random = with_every_mode(1);
    for (const TexelFormat &format : all_formats()) {
        for (const Size &size : small_sizes) {
            Trial(random, format, size, false).check_everything(5);
            Trial(random, format, size, true).check_everything(5);
        }
    }
}

// Large enough for whole tiles to miss the edges, and for a copy to be cut into ribbons.
BOOST_AUTO_TEST_CASE(every_format_with_an_interior) {
    Random random = with_every_mode(2);
    for (const TexelFormat &format : all_formats()) {
        Trial(random, format, {262, 258}, true).check_everything(40);
    }
}

// Such spans have kernels of their own, which noise in alpha never reaches.
BOOST_AUTO_TEST_CASE(srgb_with_even_alpha) {
    Random random = with_every_mode(4);
    for (const int alpha_mode : {TEXQ_ALPHA_STRAIGHT, TEXQ_ALPHA_PREMULTIPLIED}) {
        for (const std::uint32_t alpha : {255, 77, 0}) {
            const Pixels image =
                random.image(150, 130, {TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, alpha_mode}, alpha != 77);
            for (int index = 1; index < image.width * image.height; ++index) {
                Texel texel = load(image, index, 0);
                texel[3] = alpha;
                store(image, index, 0, texel);
            }
            Trial(random, image).check_everything(60);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

// A suite of their own, so that CTest runs them beside the others.
BOOST_AUTO_TEST_SUITE(extremes)

BOOST_AUTO_TEST_CASE(extreme_sizes_and_threads) {
    Random random = with_every_mode(3);
    for (const TexelFormat &format : {grey8, srgb_straight, TexelFormat{TEXQ_TYPE_HALF, 3}}) {
        for (const Size &size : extreme_sizes) {
            Trial trial(random, format, size, format.type == TEXQ_TYPE_HALF);
            trial.check_everything(10);
            for (const int filter : {TEXQ_FILTER_BILINEAR, TEXQ_FILTER_ANISOTROPIC}) {
                const texq_sampler sampler = random.sampler(filter, format);
                trial.check_batch(sampler, false, TEXQ_RESULT_TEXEL, 16500);
                trial.check_warp(sampler, filter == TEXQ_FILTER_ANISOTROPIC, TEXQ_RESULT_TEXEL,
                                 {1030, 19});
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(resizes_and_wide_filters) {
    Random random = with_every_mode(6);
    for (const TexelFormat &format : all_formats()) {
        for (const Size &size : small_sizes) {
            Trial(random, format, size, random.below(2) == 0).check_wide(2);
        }
        Trial(random, format, {262, 258}, false).check_wide(8);
    }
    for (const TexelFormat &format : {grey8, srgb_straight}) {
        for (const Size &size : {Size{262144, 1}, Size{2, 40000}, Size{2100, 263}}) {
            Trial(random, format, size, false).check_wide(2);
        }
    }
}

BOOST_AUTO_TEST_CASE(rows_too_far_apart_for_32_bit_offsets) {
    constexpr std::size_t pitch = (std::size_t{1} << 30) + 4096;
    Random random = with_every_mode(5);
    const Chain chain = reference::mip_chain(random.image(40, 5, rgba8, false));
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
    reference::warp(chain, sampler, matrix, warp_options(TEXQ_DESTINATION_TO_SOURCE), expected);
    for (const ContextHandle &context : all_contexts()) {
        const Pixels actual(64, 12, rgba8);
        warp_into(make_texture(context.get(), sparse, TEXQ_STORAGE_VIEW).get(), sampler, matrix,
                  warp_options(TEXQ_DESTINATION_TO_SOURCE), actual.image());
        BOOST_TEST(same_texels(actual, expected));
    }
    munmap(mapping, 5 * pitch);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
