// texq-plugin.so, as the hosts that load it behave.
#include "common/float_control.h"
#include "tests/support/calls.h"

#include <HalideRuntime.h>
#include <dlfcn.h>
#include <malloc.h>
#include <sys/wait.h>

#include <atomic>
#include <future>

namespace texq::test {
namespace {

class Plugin {
  public:
    Plugin() {
        BOOST_REQUIRE(library_ != nullptr);
        BOOST_REQUIRE(entry(TEXQ_ABI_VERSION, &api) == TEXQ_OK);
    }

    texq_status entry(std::uint32_t version, const texq_api **table) const {
        return reinterpret_cast<texq_plugin_entry_function>(
            dlsym(library_.get(), "texq_plugin_entry"))(version, table);
    }

    const texq_api *api = nullptr;

  private:
    std::unique_ptr<void, int (*)(void *)> library_{dlopen(TEXQ_PLUGIN, RTLD_NOW), dlclose};
};

// Large enough to be shared between threads, and it needs mips.
struct Scene {
    Scene() { reference::warp(reference::mip_chain(source), sampler, matrix, options, expected); }

    Pixels source = Random(11).image(200, 120, srgb_straight, false);
    texq_sampler sampler =
        make_sampler(TEXQ_FILTER_ANISOTROPIC, TEXQ_ADDRESS_MIRROR, TEXQ_ADDRESS_WRAP);
    Matrix matrix{1.9, 0.3, -20, -0.2, 2.1, 5, 0.0002, 0.001, 1};
    texq_warp_options options = warp_options(TEXQ_DESTINATION_TO_SOURCE);
    Pixels expected{300, 130, srgb_straight};
};

texq_context_options with_threads(int count) {
    auto options = tagged<texq_context_options>();
    options.threads = count;
    return options;
}

class Renderer {
  public:
    Renderer(const Scene &scene, const texq_context_options &options) : scene_(scene) {
        const texq_image image = scene.source.image();
        BOOST_REQUIRE(api.context_create(&options, &context) == TEXQ_OK);
        BOOST_REQUIRE(api.texture_create(context, &image, nullptr, &texture) == TEXQ_OK);
    }
    ~Renderer() {
        api.texture_destroy(texture);
        api.context_destroy(context);
    }
    Renderer(const Renderer &) = delete;
    Renderer &operator=(const Renderer &) = delete;

    [[nodiscard]] bool draws_right() const {
        const Pixels drawn(scene_.expected.width, scene_.expected.height, scene_.expected.format);
        const texq_image to = drawn.image();
        return api.warp(texture, &scene_.sampler, scene_.matrix.data(), &scene_.options, &to) ==
                   TEXQ_OK &&
               drawn == scene_.expected;
    }

    Plugin plugin;
    const texq_api &api = *plugin.api;
    texq_context *context = nullptr;
    texq_texture *texture = nullptr;

  private:
    const Scene &scene_;
};

struct Host {
    texq_context_options options() {
        texq_context_options given = with_threads(3);
        given.user = this;
        given.allocate = [](void *user, std::size_t bytes, std::size_t alignment) {
            ++static_cast<Host *>(user)->blocks;
            return memalign(alignment, bytes);
        };
        given.release = [](void *user, void *block) {
            --static_cast<Host *>(user)->blocks;
            std::free(block);
        };
        given.log = [](void *user, std::int32_t level, const char *message) {
            static_cast<Host *>(user)->log += std::to_string(level) + " " + message + "\n";
        };
        // Backwards, on threads whose float modes are not the library's.
        given.run_tasks = [](void *user, std::int32_t count, texq_task task, void *job) {
            static_cast<Host *>(user)->tasks += count;
            std::vector<std::future<void>> running;
            while (count-- > 0) {
                running.push_back(std::async(std::launch::async, [=] {
                    const ScopedFloatControl modes(float_control::usual | float_control::round_up);
                    task(job, count);
                }));
            }
        };
        return given;
    }

    std::atomic<int> blocks = 0;
    int tasks = 0;
    std::string log;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(plugin, Scene)

BOOST_AUTO_TEST_CASE(a_newer_abi_is_refused) {
    const Plugin plugin;
    const texq_api *table = nullptr;
    BOOST_TEST(plugin.entry(TEXQ_ABI_VERSION + 1, &table) == TEXQ_ERROR_UNSUPPORTED);
    BOOST_TEST(plugin.entry(TEXQ_ABI_VERSION, nullptr) == TEXQ_ERROR_ARGUMENT);
    BOOST_TEST(table == nullptr);
}

BOOST_AUTO_TEST_CASE(the_table_is_full) {
    const Plugin plugin;
    BOOST_TEST(plugin.api->struct_size == sizeof(texq_api));
    std::array<std::uintptr_t, sizeof(texq_api) / sizeof(void *)> members{};
    std::memcpy(members.data(), plugin.api, sizeof members);
    BOOST_TEST(std::ranges::count(members, 0) == 0);
}

BOOST_AUTO_TEST_CASE(two_hundred_loads_leave_no_thread_or_memory) {
    const auto load = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            const Renderer renderer(*this, with_threads(3));
            BOOST_REQUIRE(renderer.draws_right());
            BOOST_REQUIRE(renderer.api.texture_set_level(renderer.texture, 0, nullptr) != TEXQ_OK);
        }
    };
    // The C library and the sanitizers keep some things from the first rounds.
    load(20);
    const std::ptrdiff_t threads = threads_in_process();
    const std::size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    constexpr int rounds = 200;
    load(rounds);
    BOOST_TEST(dlopen(TEXQ_PLUGIN, RTLD_NOW | RTLD_NOLOAD) == nullptr);
    BOOST_TEST(threads_in_process() <= threads);
    constexpr std::size_t smallest_block = 32;
    BOOST_TEST(mallinfo2().uordblks + mallinfo2().hblkhd < heap + rounds * smallest_block);
}

BOOST_AUTO_TEST_CASE(the_host_supplies_memory_a_log_and_threads) {
    Host host;
    {
        const Renderer renderer(*this, host.options());
        BOOST_TEST(renderer.draws_right());
        BOOST_TEST(host.blocks > 0);
        BOOST_TEST(host.tasks > 1);
        BOOST_TEST(renderer.api.texture_set_level(renderer.texture, 0, nullptr) != TEXQ_OK);
        BOOST_TEST(host.log ==
                   std::string("1 using back end ") + texq_backend_name(0) + "\n0 image is null\n");

        texq_context_options refused = host.options();
        refused.threads = -1;
        texq_context *context = nullptr;
        BOOST_TEST(renderer.api.context_create(&refused, &context) != TEXQ_OK);
        BOOST_TEST(holds(host.log, "0 threads is -1"));
    }
    BOOST_TEST(host.blocks == 0);
}

BOOST_AUTO_TEST_CASE(an_older_struct_has_none_of_them) {
    Host host;
    texq_context_options older = host.options();
    older.struct_size = offsetof(texq_context_options, allocate);
    const Renderer renderer(*this, older);
    BOOST_TEST(renderer.draws_right());
    BOOST_TEST((host.blocks == 0 && host.tasks == 0 && host.log.empty()));
}

BOOST_AUTO_TEST_CASE(a_hosts_own_halide_runtime_is_left_alone) {
    BOOST_REQUIRE(dlsym(RTLD_DEFAULT, "halide_do_par_for") != nullptr);
    static int calls = 0;
    halide_set_error_handler([](void *, const char *) { ++calls; });
    halide_set_custom_do_par_for(
        [](void *, halide_task_t, int, int, std::uint8_t *) { return ++calls; });
    halide_set_custom_malloc([](void *, std::size_t) -> void * { return ++calls, nullptr; });
    for (const char *backend : usable_backends()) {
        texq_context_options named = with_threads(2);
        named.backend = backend;
        BOOST_TEST(Renderer(*this, named).draws_right(), backend);
    }
    BOOST_TEST(calls == 0);
    BOOST_TEST(halide_do_par_for(nullptr, nullptr, 0, 1, nullptr) == 1);
}

BOOST_AUTO_TEST_CASE(sixteen_threads_share_a_texture) {
    const Renderer renderer(*this, with_threads(3));
    std::array<std::future<bool>, 16> callers;
    for (auto &caller : callers) {
        caller = std::async(std::launch::async,
                            [&] { return renderer.draws_right() && renderer.draws_right(); });
    }
    for (auto &caller : callers) {
        BOOST_TEST(caller.get());
    }
}

#ifndef __SANITIZE_THREAD__ // which cannot follow threads that start after a fork
BOOST_AUTO_TEST_CASE(a_threaded_call_works_again_in_a_forked_child) {
    const Renderer renderer(*this, with_threads(3));
    BOOST_TEST(renderer.draws_right());
    const pid_t child = fork();
    if (child == 0) {
        _exit(renderer.draws_right() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    BOOST_TEST(status == 0);
}
#endif

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
