#include "common/float_control.h"
#include "corpus/block_jobs.h"
#include "corpus/library_engine.h"
#include "corpus/mesh_jobs.h"
#include "tests/support/served.h"

#include <pthread.h>
#include <sched.h>

#include <future>

namespace texq::test {
namespace {

struct Work {
    Pixels source =
        Random(11).image(600, 400, {TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT}, false);
    texq_sampler sampler =
        make_sampler(TEXQ_FILTER_BILINEAR, TEXQ_ADDRESS_MIRROR, TEXQ_ADDRESS_WRAP);
    Matrix matrix{0.9, 0.3, -20, -0.2, 1.1, 5, 0, 0, 1};

    [[nodiscard]] Pixels draw(texq_context *context) const {
        return warped(context, source, sampler, matrix, 500, 300);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(threads, Work)

BOOST_AUTO_TEST_CASE(the_count_changes_no_byte) {
    const ContextHandle one = make_context(nullptr, 1);
    for (const int count : {2, 7}) {
        const ContextHandle several = make_context(nullptr, count);
        BOOST_TEST(same_texels(draw(several.get()), draw(one.get())));
        BOOST_TEST(same_texels(read_level(mipped_texture(several.get(), source).get(), 2),
                               read_level(mipped_texture(one.get(), source).get(), 2)));
    }
}

BOOST_AUTO_TEST_CASE(the_count_changes_no_byte_of_a_bake) {
    const auto baked = [&](int threads) {
        const ContextHandle context = make_context(nullptr, threads);
        const auto engine = library_engine(context.get(), float_control::usual);
        Random random(13);
        Pictures results = baking(*engine, source, random);
        results.push_back(
            engine->compress(source.rows(0, 64), TEXQ_BLOCK_BC7, tagged<texq_compress_options>()));
        results.emplace_back(source.width, source.height, source.format);
        engine->decompress(TEXQ_BLOCK_BC7,
                           random_blocks(random, TEXQ_BLOCK_BC7, source.width, source.height),
                           results.back());
        return results;
    };
    BOOST_TEST((baked(7) == baked(1)));
}

BOOST_AUTO_TEST_CASE(many_threads_share_one_plan_and_one_bound_sampler) {
    const ContextHandle context = make_context(nullptr, 2);
    sampler.filter = anisotropic;
    matrix = {0.4, 0.1, 3, -0.1, 0.3, 9, 0.001, 0, 1};
    const Pixels expected = draw(context.get());
    const TextureHandle view = make_texture(context.get(), source.image(), TEXQ_STORAGE_VIEW);
    texq_plan *plan = nullptr;
    texq_bound_sampler *bound = nullptr;
    check(texq_plan_warp(context.get(), source.width, source.height, &sampler, matrix.data(),
                         nullptr, 500, 300, &plan));
    check(texq_bind_sampler(view.get(), &sampler, TEXQ_RESULT_TEXEL, &bound));
    const PlanHandle plan_owner(plan);
    const BoundSamplerHandle bound_owner(bound);
    std::vector<std::future<std::pair<Pixels, Pixels>>> results(4);
    for (auto &result : results) {
        result = std::async(std::launch::async, [&] {
            const std::pair drawn{Pixels(500, 300, source.format), Pixels(1, 1, source.format)};
            const texq_image destination = drawn.first.image();
            check(texq_plan_apply(plan, view.get(), &destination));
            check(texq_sample_one(bound, 0.3F, 0.6F, nullptr, nullptr, drawn.second.data()));
            return drawn;
        });
    }
    for (auto &result : results) {
        const auto [picture, texel] = result.get();
        BOOST_TEST(same_texels(picture, expected));
        BOOST_TEST(
            same_texels(texel, sample_at(view.get(), sampler, {{0.3F, 0.6F}}, source.format)));
    }
}

BOOST_AUTO_TEST_CASE(small_batches_and_a_one_cpu_mask_start_no_thread) {
    const std::ptrdiff_t before = threads_in_process();
    const ContextHandle four = make_context(nullptr, 4);
    const TextureHandle view = make_texture(four.get(), source.image(), TEXQ_STORAGE_VIEW);
    sample_at(view.get(), sampler, std::vector<Point>(16384), source.format);
    BOOST_TEST(threads_in_process() <= before);

    cpu_set_t allowed{};
    cpu_set_t one{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    CPU_SET(sched_getcpu(), &one);
    BOOST_REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
    const ContextHandle automatic = make_context(nullptr, 0);
    const Pixels alone = draw(automatic.get());
    sched_setaffinity(0, sizeof allowed, &allowed);
    BOOST_TEST(threads_in_process() <= before);

    BOOST_TEST(same_texels(draw(four.get()), alone));
    BOOST_TEST(threads_in_process() > before);
}

// Sanitizers and unoptimised code have larger frames.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
// The stack is painted first, and the calls wear the paint off.
std::ptrdiff_t stack_used_by(const std::function<void()> &work) {
    constexpr char paint = 0x5A;
    std::vector<char> stack(1 << 20, paint);
    const char *top = nullptr;
    std::function<void()> calls = [&] {
        top = static_cast<const char *>(__builtin_frame_address(0));
        work();
    };
    pthread_attr_t attributes{};
    pthread_t thread{};
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size());
    const auto start = [](void *function) -> void * {
        (*static_cast<std::function<void()> *>(function))();
        return nullptr;
    };
    BOOST_REQUIRE(pthread_create(&thread, &attributes, start, &calls) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return top - &*std::ranges::find_if(stack, [](char c) { return c != paint; });
}

// A mesh with parallax goes deepest.
BOOST_AUTO_TEST_CASE(calls_stay_within_the_stated_stack) {
    const std::ptrdiff_t used = stack_used_by([] {
        const ContextHandle context = make_context(nullptr, 1);
        const auto engine = library_engine(context.get(), float_control::usual);
        Random random(12);
        for (const TexelFormat &format : all_formats()) {
            const Pixels image = random.image(40, 40, format, true);
            Rendering job = random_surface(image, random, format);
            for (const int filter :
                 {job.sampler.filter, +TEXQ_FILTER_BICUBIC, +TEXQ_FILTER_SHARP}) {
                job.sampler.filter = filter;
                if (filter == TEXQ_FILTER_SHARP) {
                    job.sampler.mag_filter = job.sampler.min_filter = 0;
                }
                engine->render(image, job);
                warped(context.get(), image, job.sampler, {0.3, 0, 0, 0, 1, 0, 0.01, 0, 1}, 40, 40);
            }
            for (const auto jobs : {block_coding, block_decoding, baking}) {
                jobs(*engine, image, random);
            }
        }
    });
    BOOST_TEST(used > 100 * 1024);
    BOOST_TEST(used <= 180 * 1024);
}

BOOST_AUTO_TEST_CASE(so_do_those_that_build_a_tiled_textures_mips) {
    const std::ptrdiff_t used = stack_used_by([] {
        const ContextHandle context = make_context(nullptr, 1);
        const CacheHandle cache = make_cache(context.get(), 0);
        for (const int filter : {anisotropic, +TEXQ_FILTER_SHARP}) {
            const Pixels image = Random(3).image(TEXQ_MAX_SIDE - 1, 2, {TEXQ_TYPE_FLOAT, 2}, true);
            texq_sampler wide = make_sampler(filter, wrap, wrap);
            wide.mip_kernel = TEXQ_KERNEL_KAISER;
            warp_into(Served(cache.get(), {image}, 4096, 2).texture.get(), wide,
                      {1e-5, 0, 0, 0, 1e-5, 0, 0, 0, 1}, warp_options(0),
                      Pixels(20, 20, image.format).image());
        }
    });
    BOOST_TEST(used <= 280 * 1024);
}
#endif

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
