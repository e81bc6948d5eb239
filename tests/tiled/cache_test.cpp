// The cache under many threads. These also run under TSan.
#include "tests/support/served.h"

#include <future>
#include <mutex>
#include <thread>

namespace texq::test {
namespace {

constexpr int callers = 8;
constexpr int tile_bytes = 16 * 16 * 4;

struct Shared {
    ContextHandle context = make_context(nullptr, 3);
    Pixels source = Random(5).image(256, 192, srgb_straight, false);
    texq_sampler sampler = make_sampler(anisotropic, wrap, TEXQ_ADDRESS_MIRROR);
    Matrix matrix{0.7, 0.3, -20, -0.2, 0.6, 5, 0.001, 0, 1};
    Pixels expected = warped(context.get(), source, sampler, matrix, 260, 140);

    [[nodiscard]] std::vector<Pixels> chain() const {
        const TextureHandle texture = mipped_texture(context.get(), source);
        std::vector<Pixels> levels;
        levels.reserve(texq_texture_level_count(texture.get()));
        for (int level = 0; level < texq_texture_level_count(texture.get()); ++level) {
            levels.push_back(read_level(texture.get(), level));
        }
        return levels;
    }

    // "right", "wrong" or the message.
    [[nodiscard]] std::string draw(const Served &from) const {
        const Pixels result(expected.width, expected.height, expected.format);
        const texq_image to = result.image();
        const texq_status status =
            texq_warp(from.texture.get(), &sampler, matrix.data(), nullptr, &to);
        if (status != TEXQ_OK) {
            return status == TEXQ_ERROR_LOAD ? texq_last_error() : "another error";
        }
        return result == expected ? "right" : "wrong";
    }

    template <typename Work> static void on_many_threads(const Work &work) {
        std::vector<std::future<std::string>> outcomes;
        outcomes.reserve(callers);
        for (int caller = 0; caller < callers; ++caller) {
            outcomes.push_back(std::async(std::launch::async, work, caller));
        }
        for (std::future<std::string> &outcome : outcomes) {
            BOOST_TEST(outcome.get() == "right");
        }
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(cache, Shared)

BOOST_AUTO_TEST_CASE(a_tile_is_loaded_once_however_many_threads_want_it) {
    const CacheHandle cache = make_cache(context.get(), 0);
    Served served(cache.get(), {source}, 16, 16);
    std::array<std::atomic<int>, std::size_t{16} * 12> loads{};
    served.may_load = [&](const texq_piece &tile) {
        ++loads[tile.top + tile.left / 16];
        std::this_thread::yield();
        return true;
    };
    on_many_threads([&](int /*caller*/) { return draw(served); });
    BOOST_TEST(std::count(loads.begin(), loads.end(), 1) == std::ssize(loads));
    const texq_cache_counts first = counts_of(cache.get());
    BOOST_TEST(first.bytes_read == source.size());
    BOOST_TEST(first.peak_bytes == first.bytes_held);

    BOOST_TEST(draw(served) == "right");
    const texq_cache_counts second = counts_of(cache.get());
    BOOST_TEST(second.misses == first.misses);
    BOOST_TEST(second.hits > first.hits);
}

BOOST_AUTO_TEST_CASE(textures_share_any_budget) {
    for (const int budget : {1, 20 * tile_bytes, 100 * tile_bytes}) {
        const CacheHandle cache = make_cache(context.get(), budget);
        const std::array<Served, 2> served{Served(cache.get(), chain(), 16, 16),
                                           Served(cache.get(), chain(), 8, 32)};
        on_many_threads([&](int caller) {
            std::ignore = counts_of(cache.get());
            return draw(served[caller % 2]);
        });
        const texq_cache_counts counts = counts_of(cache.get());
        BOOST_TEST(std::cmp_equal(counts.misses, served[0].loads + served[1].loads));
        // The context has two workers, and each tile has a small record.
        BOOST_TEST(std::cmp_less_equal(counts.peak_bytes,
                                       std::max(budget, (callers + 2) * 4 * (tile_bytes + 128))));
    }
}

BOOST_AUTO_TEST_CASE(mips_are_built_by_many_threads_in_a_small_cache) {
    const CacheHandle cache = make_cache(context.get(), 100 * tile_bytes);
    const Served served(cache.get(), {source}, 16, 16);
    on_many_threads([&](int /*caller*/) { return draw(served); });
}

BOOST_AUTO_TEST_CASE(a_failed_load_fails_its_call_and_no_other) {
    for (const int budget : {1, 30 * tile_bytes, 0}) {
        const CacheHandle cache = make_cache(context.get(), budget);
        Served served(cache.get(), budget == 0 ? std::vector{source} : chain(), 16, 16);
        std::mutex mutex;
        Random random(7);
        int failures = 0;
        served.may_load = [&](const texq_piece & /*tile*/) {
            const std::scoped_lock lock(mutex);
            const bool fails = failures < 60 && random.below(8) == 0;
            failures += fails ? 1 : 0;
            return !fails;
        };
        std::atomic<int> failed_calls = 0;
        on_many_threads([&](int /*caller*/) {
            std::string outcome = draw(served);
            for (; outcome == "the disk is asleep"; outcome = draw(served)) {
                ++failed_calls;
            }
            return outcome;
        });
        BOOST_TEST(failed_calls > 0);
        BOOST_TEST(failed_calls <= failures);
    }
}

BOOST_AUTO_TEST_CASE(a_hit_does_not_wait_for_another_tile) {
    const CacheHandle cache = make_cache(context.get(), 0);
    Served served(cache.get(), {source}, 16, 16);
    const auto sample = [&](float u) {
        return sample_at(served.texture.get(), make_sampler(TEXQ_FILTER_NEAREST, wrap, wrap),
                         {{u, 0}}, source.format);
    };
    const Pixels first = sample(0);
    std::promise<void> is_loading;
    std::promise<void> may_end;
    served.may_load = [&](const texq_piece & /*tile*/) {
        is_loading.set_value();
        may_end.get_future().wait();
        return true;
    };
    auto slow = std::async(std::launch::async, sample, 0.5F);
    is_loading.get_future().wait();
    BOOST_TEST(same_texels(sample(0), first));
    may_end.set_value();
    BOOST_TEST(same_texels(slow.get(), crop_of(source, 128, 0, 1, 1)));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
