// Tiled textures, partial ones and surveys, against the same textures in memory.
#include "tests/support/served.h"

namespace texq::test {
namespace {

// Reads a texture into an image, which has no pixels if the texture is a survey.
using TextureCall = std::function<texq_status(const texq_texture *, const texq_image *)>;

std::vector<texq_context *> cpu_contexts() {
    std::vector<texq_context *> contexts;
    for (const ContextHandle &context : all_contexts()) {
        if (const std::string name = texq_context_backend(context.get());
            name != "opencl" && name != "cuda") {
            contexts.push_back(context.get());
        }
    }
    return contexts;
}

std::vector<texq_piece> needs_of(texq_texture *survey) {
    std::vector<texq_piece> needs;
    for (auto need = tagged<texq_piece>();
         check(texq_texture_take_need(survey, &need)), need.width > 0;) {
        needs.push_back(need);
    }
    return needs;
}

TextureHandle survey_of(texq_context *context, const texq_tiling &tiling) {
    texq_texture *made = nullptr;
    check(texq_texture_create_survey(context, &tiling, &made));
    return TextureHandle(made);
}

TextureHandle partial_of(texq_context *context, const texq_tiling &tiling) {
    texq_texture *made = nullptr;
    check(texq_texture_create_partial(context, &tiling, &made));
    return TextureHandle(made);
}

Pixels result_of(const TextureCall &call, const texq_texture *texture, const Pixels &like) {
    Pixels result(like.width, like.height, like.format);
    const texq_image to = result.image();
    check(call(texture, &to));
    return result;
}

struct Trial {
    // Its texture has stored mips, built mips or neither.
    explicit Trial(int seed) : random(seed) {
        random.address_modes.push_back(TEXQ_ADDRESS_MIRROR_101);
        const std::vector<TexelFormat> formats = all_formats();
        format = formats[seed % formats.size()];
        const auto side = [&] { return random.among({1, 2, 7, 64, 130, 257, 300, 523}); };
        const int width = side();
        levels = {random.image(width, side(), format, random.below(2) == 0)};
        texq_mip_options how = random.mip_options(format);
        how.coverage = 0;
        const int kind = random.below(3);
        whole = kind == 0 ? make_texture(best_context(), levels[0].image(), TEXQ_STORAGE_COPY)
                          : mipped_texture(best_context(), levels[0], &how);
        for (int level = 1; kind == 1 && level < texq_texture_level_count(whole.get()); ++level) {
            levels.push_back(read_level(whole.get(), level));
        }
        mips = kind == 2 ? std::optional(how) : std::nullopt;
    }

    [[nodiscard]] Pixels result_like(int width, int height) {
        const TexelFormat floats{TEXQ_TYPE_FLOAT, format.channels, TEXQ_COLOR_LINEAR, format.alpha};
        return {width, height, random.below(4) == 0 ? floats : format};
    }

    texq_texture *with_mips(const TextureHandle &texture) const {
        if (mips) {
            check(texq_texture_build_mips(texture.get(), &*mips));
        }
        return texture.get();
    }

    void compare(const TextureCall &call, const Pixels &like, bool needs_pixels = false) {
        const Pixels expected = result_of(call, whole.get(), like);
        const std::vector<texq_context *> contexts = cpu_contexts();
        const auto any_context = [&] {
            return contexts[random.below(static_cast<int>(contexts.size()))];
        };
        const int tile_width = random.among({5, 16, 64, 1000});
        const int tile_height = random.among({3, 16, 64});

        // Built mips are slow to make again and again.
        const bool is_small = levels[0].width * levels[0].height < 2000 || levels.size() > 1;
        const CacheHandle cache =
            make_cache(any_context(), random.among({is_small ? 1 : 1 << 20, 1 << 20, 0}));
        const Served served(cache.get(), levels, tile_width, tile_height);
        BOOST_TEST(same_texels(result_of(call, with_mips(served.texture), like), expected));

        const texq_tiling tiling =
            tiling_of(levels[0], static_cast<int>(levels.size()), 4 * tile_width, 4 * tile_height);
        const TextureHandle survey = survey_of(any_context(), tiling);
        texq_image nowhere = like.image();
        nowhere.pixels = needs_pixels ? nowhere.pixels : nullptr;
        check(call(with_mips(survey), &nowhere));
        const TextureHandle partial = partial_of(any_context(), tiling);
        std::vector<Pixels> pieces;
        for (const texq_piece &need : needs_of(survey.get())) {
            const texq_image image = pieces
                                         .emplace_back(crop_of(levels[need.level], need.left,
                                                               need.top, need.width, need.height))
                                         .image();
            check(texq_texture_add_piece(partial.get(), need.level, need.left, need.top, &image));
        }
        BOOST_TEST(same_texels(result_of(call, with_mips(partial), like), expected));
    }

    texq_sampler sampler() {
        const int filter = 1 + random.below(TEXQ_FILTER_OPENCV_LANCZOS4);
        return random.below(2) == 0 ? random.sampler(filter, format)
                                    : random.full_sampler(filter, format);
    }

    Random random;
    TexelFormat format;
    std::vector<Pixels> levels;
    std::optional<texq_mip_options> mips;
    TextureHandle whole;
};

template <typename Body> void for_each_trial(int first_seed, const Body &body) {
    const char *const asked = std::getenv("TEXQ_TRIALS"); // NOLINT(concurrency-mt-unsafe)
    for (int seed = first_seed; seed < first_seed + (asked == nullptr ? 120 : std::stoi(asked));
         ++seed) {
        Trial trial(seed);
        BOOST_TEST_CONTEXT("seed " << seed << ", " << describe(trial.format)) {
            body(trial);
        }
    }
}

// Each texel's value is its column plus twice its row.
int32_t load_ramp(void * /*user*/, const texq_piece *tile, const texq_image *texels,
                  char * /*message*/) {
    auto *value = static_cast<float *>(texels->pixels);
    for (int y = tile->top; y < tile->top + tile->height; ++y) {
        for (int x = tile->left; x < tile->left + tile->width; ++x) {
            *value++ = static_cast<float>(x + 2 * y);
        }
    }
    return 0;
}

} // namespace

BOOST_AUTO_TEST_SUITE(tiled)

BOOST_AUTO_TEST_CASE(warps_have_the_bytes_of_those_in_memory) {
    for_each_trial(1000, [](Trial &trial) {
        const Pixels &base = trial.levels[0];
        const texq_sampler sampler = trial.sampler();
        const auto make =
            trial.random.among({&Random::affine, &Random::scaling, &Random::perspective});
        const Matrix matrix = (trial.random.*make)(base.width, base.height);
        const texq_warp_options region =
            warp_options(TEXQ_DESTINATION_TO_SOURCE, trial.random.below(20), 3);
        trial.compare(
            [&](const texq_texture *texture, const texq_image *to) {
                return texq_warp(texture, &sampler, matrix.data(), &region, to);
            },
            trial.result_like(trial.random.among({1, 9, 70}), 40));
    });
}

BOOST_AUTO_TEST_CASE(remaps_have_the_bytes_of_those_in_memory) {
    for_each_trial(2000, [](Trial &trial) {
        const texq_sampler sampler = trial.sampler();
        const Pixels map = trial.random.map(trial.random.among({2, 45}), 30, trial.levels[0].width);
        const texq_image places = map.image();
        trial.compare(
            [&](const texq_texture *texture, const texq_image *to) {
                return texq_remap(texture, &sampler, &places, to);
            },
            trial.result_like(map.width, map.height));
    });
}

BOOST_AUTO_TEST_CASE(batches_and_bound_samplers_have_the_bytes_of_those_in_memory) {
    for_each_trial(3000, [](Trial &trial) {
        constexpr int count = 300;
        const texq_sampler sampler = trial.sampler();
        std::array<float, count> u{};
        std::array<float, count> v{};
        std::array<Derivatives, count> slopes{};
        for (int i = 0; i < count; ++i) {
            u[i] = trial.random.coordinate(trial.levels[0].width);
            v[i] = trial.random.coordinate(trial.levels[0].height);
            slopes[i] =
                trial.random.derivatives(trial.random.between(0.5, 9), trial.levels[0].width);
        }
        const float *const derivatives = trial.random.below(3) == 0 ? nullptr : slopes[0].data();
        const bool binds = trial.random.below(2) == 0;
        const auto call = [&](const texq_texture *texture, const texq_image *to) {
            auto batch = tagged<texq_batch>();
            batch.count = count;
            batch.u = u.data();
            batch.v = v.data();
            batch.derivatives = derivatives;
            batch.results = to->pixels;
            if (!binds) {
                return texq_sample(texture, &sampler, &batch);
            }
            texq_bound_sampler *bound = nullptr;
            check(texq_bind_sampler(texture, &sampler, TEXQ_RESULT_TEXEL, &bound));
            const BoundSamplerHandle owner(bound);
            check(texq_sample_packet(bound, count, u.data(), v.data(), nullptr, derivatives,
                                     to->pixels));
            return texq_sample_one(bound, u[9], v[9], nullptr, derivatives, to->pixels);
        };
        trial.compare(call, {count, 1, trial.format}, true);
    });
}

BOOST_AUTO_TEST_CASE(a_region_of_a_resize_is_that_crop_of_the_whole) {
    for_each_trial(4000, [](Trial &trial) {
        const Pixels &base = trial.levels[0];
        texq_resize_options how = trial.random.resize_options(trial.random.below(12), trial.format);
        how.coverage = 0;
        const Pixels whole =
            how.normals == 0 ? trial.result_like(90, 50) : Pixels(90, 50, trial.format);
        resize(best_context(), base, how, whole);
        how.step[0] = how.step[0] == 0 ? 1.0 * base.width / whole.width : how.step[0];
        how.step[1] = how.step[1] == 0 ? 1.0 * base.height / whole.height : how.step[1];
        how.left = trial.random.below(50);
        how.top = trial.random.below(15);
        const Pixels expected = crop_of(whole, how.left, how.top, 1 + trial.random.below(40), 35);
        const auto call = [&](const texq_texture *texture, const texq_image *to) {
            return texq_resize_texture(texture, &how, to);
        };
        BOOST_TEST(same_texels(result_of(call, trial.whole.get(), expected), expected));
        trial.compare(call, expected);
    });
}

BOOST_AUTO_TEST_CASE(a_region_of_a_level_is_that_crop_of_the_whole) {
    for_each_trial(5000, [](Trial &trial) {
        for (int level = 0; level < texq_texture_level_count(trial.whole.get()); ++level) {
            const Pixels whole = read_level(trial.whole.get(), level);
            const int left = trial.random.among({0, trial.random.below(whole.width)});
            const int top = trial.random.among({0, trial.random.below(whole.height)});
            const Pixels expected =
                crop_of(whole, left, top, whole.width - left, whole.height - top);
            const auto call = [&](const texq_texture *texture, const texq_image *to) {
                return texq_texture_read_region(texture, level, left, top, to);
            };
            BOOST_TEST(same_texels(result_of(call, trial.whole.get(), expected), expected));
            trial.compare(call, trial.result_like(expected.width, expected.height));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_level_may_have_the_longest_side_both_ways) {
    const CacheHandle cache = make_cache(best_context(), 0);
    texq_tiling tiling = tiling_of({1, 1, grey_float}, 1, 0, 0);
    tiling.width = tiling.height = TEXQ_MAX_SIDE;
    texq_texture *made = nullptr;
    check(texq_texture_create_tiled(cache.get(), &tiling, load_ramp, nullptr, &made));
    const TextureHandle texture(made);
    constexpr float last = TEXQ_MAX_SIDE - 1;
    const texq_sampler clamped = make_sampler(TEXQ_FILTER_TRILINEAR, clamp, clamp);
    BOOST_TEST(first_value(sample_at(made, clamped, {{1, 1}}, grey_float), 0) == 3 * last);
    BOOST_TEST(counts_of(cache.get()).bytes_read == 64 * 64 * sizeof(float));

    // Each pixel is the mean of 4x4 texels, from mips that are built only there.
    const Pixels corner(2, 2, grey_float);
    constexpr double start = TEXQ_MAX_SIDE - 8;
    warp_into(made, clamped, {4, 0, start, 0, 4, start, 0, 0, 1},
              warp_options(TEXQ_DESTINATION_TO_SOURCE), corner.image());
    BOOST_TEST(first_value(corner, 3) == 3 * (last - 1.5));
    BOOST_TEST(counts_of(cache.get()).bytes_read < 2 << 20);

    texq_plan *plan = nullptr;
    const Matrix shift{1, 0, -start, 0, 1, -start, 0, 0, 1};
    check(texq_plan_warp(best_context(), TEXQ_MAX_SIDE, TEXQ_MAX_SIDE, nullptr, shift.data(),
                         nullptr, 2, 2, &plan));
    const PlanHandle owner(plan);
    const texq_image to = corner.image();
    check(texq_plan_apply(plan, made, &to));
    BOOST_TEST(first_value(corner, 3) == 3 * (start + 1));
}

BOOST_AUTO_TEST_CASE(a_survey_names_the_rectangles_and_the_levels) {
    texq_tiling tiling = tiling_of({1, 1, rgba8}, 17, 0, 0);
    tiling.width = tiling.height = 65536;
    texq_image region = Pixels(32, 32, rgba8).image();
    region.pixels = nullptr;
    const auto needs = [&](int filter, const Matrix &matrix) {
        const TextureHandle survey = survey_of(best_context(), tiling);
        warp_into(survey.get(), make_sampler(filter, wrap, wrap), matrix,
                  warp_options(TEXQ_DESTINATION_TO_SOURCE), region);
        std::ostringstream text;
        for (const texq_piece &need : needs_of(survey.get())) {
            text << need.level << ": " << need.width << 'x' << need.height << " at " << need.left
                 << ',' << need.top << "; ";
        }
        return text.str();
    };
    BOOST_TEST(needs(TEXQ_FILTER_BILINEAR, {1, 0, 1000.5, 0, 1, 2000.5, 0, 0, 1}) ==
               "0: 33x33 at 1000,2000; ");
    BOOST_TEST(needs(TEXQ_FILTER_TRILINEAR, {96, 0, 6400, 0, 96, 12800, 0, 0, 1}) ==
               "6: 48x48 at 100,200; 7: 26x26 at 49,99; ");
    BOOST_TEST(!holds(needs(TEXQ_FILTER_SHARP, {96, 1, 6400, 0, 96, 12800, 0, 0, 1}), "0: "));
    tiling.tile_width = tiling.tile_height = 1024;
    BOOST_TEST(needs(TEXQ_FILTER_BILINEAR, {1, 0, -10.5, 0, 1, 0.5, 0, 0, 1}) ==
               "0: 22x33 at 0,0; 0: 11x33 at 65525,0; ");
}

BOOST_AUTO_TEST_CASE(a_survey_finds_again_what_its_built_mips_need) {
    const TextureHandle survey = survey_of(best_context(), tiling_of({900, 900, grey8}, 1, 0, 0));
    for (int turn = 0; turn < 2; ++turn) {
        warp_into(survey.get(), tagged<texq_sampler>(), {0.25, 0, 0, 0, 0.25, 0, 0, 0, 1},
                  warp_options(0), Pixels(8, 8, grey8).image());
        BOOST_TEST(needs_of(survey.get()).size() == 1);
    }
}

BOOST_AUTO_TEST_CASE(what_cannot_be_done_is_refused) {
    const Pixels image = Random(1).image(40, 30, rgba8, false);
    const texq_image texels = image.image();
    const Pixels result(40, 30, rgba8);
    texq_image to = result.image();
    const CacheHandle cache = make_cache(best_context(), 0);
    const Served served(cache.get(), {image}, 16, 16);
    texq_texture *const texture = served.texture.get();
    auto coverage = tagged<texq_mip_options>();
    coverage.coverage = 0.5;
    auto need = tagged<texq_piece>();
    auto unstepped = tagged<texq_resize_options>();
    unstepped.left = 3;
    BOOST_TEST(
        refused(texq_texture_set_level(texture, 0, &texels), TEXQ_ERROR_UNSUPPORTED, "tiles"));
    BOOST_TEST(
        refused(texq_texture_build_mips(texture, &coverage), TEXQ_ERROR_UNSUPPORTED, "coverage"));
    BOOST_TEST(texq_texture_level_count(texture) == 1);
    BOOST_TEST(refused(texq_texture_read_region(texture, 0, 1, 0, &to), TEXQ_ERROR_ARGUMENT,
                       "not inside"));
    BOOST_TEST(
        refused(texq_texture_add_piece(texture, 0, 0, 0, &texels), TEXQ_ERROR_ARGUMENT, "partial"));
    BOOST_TEST(refused(texq_texture_take_need(texture, &need), TEXQ_ERROR_ARGUMENT, "survey"));
    BOOST_TEST(refused(texq_resize_texture(texture, &unstepped, &to), TEXQ_ERROR_ARGUMENT, "step"));
    const std::array<float, 9> corners{0, 0, 0, 9, 0, 0, 0, 9, 0};
    auto mesh = tagged<texq_mesh>();
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.positions = mesh.uvs = corners.data();
    BOOST_TEST(refused(texq_render(texture, nullptr, &mesh, nullptr, &to), TEXQ_ERROR_UNSUPPORTED,
                       "a mesh"));

    texq_tiling tiling = tiling_of(image, 1, 0, 0);
    const TextureHandle partial = partial_of(best_context(), tiling);
    const texq_image top = image.rows(0, 20).image();
    BOOST_TEST(refused(texq_texture_add_piece(partial.get(), 0, 0, 11, &top), TEXQ_ERROR_ARGUMENT,
                       "not inside"));
    check(texq_texture_add_piece(partial.get(), 0, 0, 0, &top));
    BOOST_TEST(refused(texq_texture_read_level(partial.get(), 0, &to), TEXQ_ERROR_LOAD,
                       "texel 0,20 of level 0"));
    to.pixels = nullptr;
    BOOST_TEST(refused(texq_texture_read_level(partial.get(), 0, &to), TEXQ_ERROR_ARGUMENT,
                       "null pixels"));

    texq_texture *made = nullptr;
    const auto create = [&] {
        return texq_texture_create_tiled(cache.get(), &tiling, load_ramp, nullptr, &made);
    };
    BOOST_TEST(refused(texq_texture_create_tiled(cache.get(), &tiling, nullptr, nullptr, &made),
                       TEXQ_ERROR_ARGUMENT, "load"));
    tiling.levels = 7;
    BOOST_TEST(refused(create(), TEXQ_ERROR_ARGUMENT, "levels"));
    tiling.width = tiling.height = tiling.tile_width = tiling.tile_height = 9000;
    BOOST_TEST(refused(create(), TEXQ_ERROR_LIMIT, "a tile is 9000x9000"));
    tiling.width = TEXQ_MAX_SIDE + 1;
    BOOST_TEST(refused(create(), TEXQ_ERROR_LIMIT, "262144"));
    BOOST_TEST(made == nullptr);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
