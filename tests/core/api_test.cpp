// The C ABI's promises about arguments, memory and levels.
#include "io/mesh/shapes.h"
#include "tests/support/calls.h"

#include <cmath>

namespace texq::test {
namespace {

struct Scene {
    Pixels pixels = Random(10).image(8, 4, rgba8, false);
    texq_image image = pixels.image();
    TextureHandle texture = mipped_texture(best_context(), pixels);
    Pixels output = make_image(8, 4, rgba8, {{7, 7, 7, 7}});
    texq_image destination = output.image();
    texq_sampler sampler = make_sampler(TEXQ_FILTER_BILINEAR, 0, 0);
    std::array<float, 4> coordinates{0.1F, 0.4F, 0.6F, 0.9F};
    texq_batch batch = tagged<texq_batch>();

    Scene() {
        batch.count = std::ssize(coordinates);
        batch.u = batch.v = coordinates.data();
        batch.results = output.data();
    }

    [[nodiscard]] bool untouched() const {
        return output == make_image(8, 4, rgba8, {{7, 7, 7, 7}});
    }

    texq_status create(const std::function<void(texq_image &)> &change) const {
        texq_image changed = image;
        change(changed);
        texq_texture *made = nullptr;
        const texq_status status = texq_texture_create(best_context(), &changed, nullptr, &made);
        texq_texture_destroy(made);
        return status;
    }

    texq_status sample(const std::function<void(texq_sampler &, texq_batch &)> &change) const {
        texq_sampler settings = sampler;
        texq_batch request = batch;
        change(settings, request);
        return texq_sample(texture.get(), &settings, &request);
    }

    [[nodiscard]] texq_status warp(const Matrix &matrix) const {
        return texq_warp(texture.get(), &sampler, matrix.data(), nullptr, &destination);
    }
};

// Fails once it has served a number of requests.
struct CountingAllocator {
    int allowed = INT32_MAX;
    int served = 0;
    int live = 0;
    std::size_t bytes = 0;

    ContextHandle context() {
        auto options = tagged<texq_context_options>();
        options.user = this;
        options.allocate = [](void *user, std::size_t size, std::size_t alignment) -> void * {
            auto &self = *static_cast<CountingAllocator *>(user);
            void *block = nullptr;
            if (self.served < self.allowed && posix_memalign(&block, alignment, size) == 0) {
                ++self.served;
                ++self.live;
                self.bytes += size;
            }
            return block;
        };
        options.release = [](void *user, void *block) {
            --static_cast<CountingAllocator *>(user)->live;
            std::free(block);
        };
        texq_context *made = nullptr;
        check(texq_context_create(&options, &made));
        return ContextHandle(made);
    }
};

constexpr texq_status argument = TEXQ_ERROR_ARGUMENT;

} // namespace

BOOST_FIXTURE_TEST_SUITE(api, Scene)

BOOST_AUTO_TEST_CASE(null_pointers) {
    texq_texture *made = nullptr;
    BOOST_TEST(refused(texq_context_create(nullptr, nullptr), argument, "context"));
    BOOST_TEST(refused(texq_texture_create(nullptr, &image, nullptr, &made), argument, "context"));
    BOOST_TEST(
        refused(texq_texture_create(best_context(), nullptr, nullptr, &made), argument, "image"));
    BOOST_TEST(refused(texq_texture_create(best_context(), &image, nullptr, nullptr), argument,
                       "texture"));
    BOOST_TEST(refused(create([](texq_image &bad) { bad.pixels = nullptr; }), argument, "pixels"));
    BOOST_TEST(refused(texq_texture_build_mips(nullptr, nullptr), argument, "texture"));
    BOOST_TEST(refused(texq_texture_set_level(texture.get(), 0, nullptr), argument, "image"));
    BOOST_TEST(refused(texq_texture_describe(texture.get(), 0, nullptr), argument, "image"));
    BOOST_TEST(
        refused(texq_texture_read_level(texture.get(), 0, nullptr), argument, "destination"));
    BOOST_TEST(refused(texq_convert(best_context(), nullptr, &destination), argument, "source"));
    BOOST_TEST(refused(texq_sample(nullptr, nullptr, &batch), argument, "texture"));
    BOOST_TEST(refused(texq_sample(texture.get(), nullptr, nullptr), argument, "batch"));
    BOOST_TEST(refused(sample([](auto &, auto &bad) { bad.v = nullptr; }), argument, "v is null"));
    BOOST_TEST(refused(texq_warp(texture.get(), &sampler, nullptr, nullptr, &destination), argument,
                       "matrix"));
    BOOST_TEST(refused(texq_rotation(0, 0, 0, 0, 0, nullptr), argument, "matrix"));
    BOOST_TEST(texq_texture_level_count(nullptr) == 0);
    BOOST_TEST(made == nullptr);
    BOOST_TEST(untouched());
}

BOOST_AUTO_TEST_CASE(bad_images) {
    BOOST_TEST(refused(create([](auto &bad) { bad.width = 0; }), argument, "0x4"));
    BOOST_TEST(refused(create([](auto &bad) { bad.height = -3; }), argument, "8x-3"));
    BOOST_TEST(refused(create([](auto &bad) { bad.width = 262145; }), TEXQ_ERROR_LIMIT, "262145"));
    BOOST_TEST(refused(create([](auto &bad) { bad.width = bad.height = 46341; }), TEXQ_ERROR_LIMIT,
                       "46341"));
    BOOST_TEST(refused(create([](auto &bad) { bad.channels = 5; }), argument, "channels is 5"));
    BOOST_TEST(refused(create([](auto &bad) { bad.type = 4; }), argument, "type is 4"));
    BOOST_TEST(refused(create([](auto &bad) { bad.pitch = 31; }), argument, "31"));
    BOOST_TEST(refused(create([](auto &bad) { bad.pitch = INT64_MIN; }), argument, "pitch"));
    BOOST_TEST(refused(create([](auto &bad) { bad.memory = TEXQ_MEMORY_DEVICE; }),
                       TEXQ_ERROR_UNSUPPORTED, "device"));
    const auto srgb_half = [](texq_image &bad) {
        bad.type = TEXQ_TYPE_HALF;
        bad.color = TEXQ_COLOR_SRGB;
    };
    BOOST_TEST(refused(create(srgb_half), TEXQ_ERROR_UNSUPPORTED, "half sRGB"));
}

BOOST_AUTO_TEST_CASE(bad_batches_and_warps_leave_the_output_alone) {
    BOOST_TEST(
        refused(sample([](auto &bad, auto &) { bad.filter = 99; }), argument, "filter is 99"));
    BOOST_TEST(refused(sample([](auto &bad, auto &) { bad.address_v = -1; }), argument,
                       "address_v is -1"));
    BOOST_TEST(refused(sample([](auto &, auto &bad) { bad.count = -2; }), argument, "count is -2"));
    BOOST_TEST(refused(sample([](auto &, auto &bad) { bad.count = INT64_MAX; }), TEXQ_ERROR_LIMIT,
                       "count"));
    BOOST_TEST(refused(sample([](auto &, auto &bad) { bad.result_stride = 3; }), argument,
                       "result_stride is 3"));
    BOOST_TEST(sample([](auto &, auto &empty) { empty.count = 0; }) == TEXQ_OK);
    BOOST_TEST(refused(warp({1, 2, 0, 2, 4, 0, 0, 0, 1}), argument, "singular"));
    BOOST_TEST(refused(warp({1, 0, NAN, 0, 1, 0, 0, 0, 1}), argument, "nan"));
    BOOST_TEST(refused(warp({1e-12, 0, 0, 0, 1, 0, 0, 0, 1}), TEXQ_ERROR_LIMIT, "limit"));
    sampler.border[2] = 256;
    BOOST_TEST(refused(warp(identity), argument, "256"));
    destination.channels = 3;
    BOOST_TEST(refused(warp(identity), argument, "3-channel"));
    BOOST_TEST(untouched());
}

BOOST_AUTO_TEST_CASE(bad_sampler_options_and_maps) {
    BOOST_TEST(refused(sample([](auto &bad, auto &) { bad.max_anisotropy = 17; }), argument, "17"));
    BOOST_TEST(refused(sample([](auto &bad, auto &) { bad.min_filter = TEXQ_FILTER_BICUBIC; }),
                       argument, "min_filter"));
    BOOST_TEST(
        refused(sample([](auto &bad, auto &) { bad.lod_bias = NAN; }), argument, "lod_bias"));
    BOOST_TEST(refused(sample([](auto &bad, auto &) { bad.max_lod = 2; }), argument, "flag"));
    BOOST_TEST(refused(sample([](auto &bad, auto &) { bad.flags = 1U << 20; }),
                       TEXQ_ERROR_UNSUPPORTED, "flags"));
    BOOST_TEST(
        refused(sample([&](auto &, auto &bad) { bad.lod = bad.derivatives = coordinates.data(); }),
                argument, "both"));
    BOOST_TEST(refused(warp({1, 0, 0, 0, 1, 0, 1, 1, 0}), argument, "singular"));
    BOOST_TEST(refused(texq_remap(texture.get(), nullptr, nullptr, &destination), argument, "map"));
    image.width = 7;
    BOOST_TEST(refused(texq_remap(texture.get(), nullptr, &image, &destination), argument, "7x4"));
    BOOST_TEST(refused(texq_identity_map(best_context(), 0, &destination), argument, "float"));
    BOOST_TEST(untouched());
}

BOOST_AUTO_TEST_CASE(a_warp_builds_only_the_levels_it_reaches_and_reuses_their_memory) {
    CountingAllocator allocator{0};
    const ContextHandle context = allocator.context();
    const Pixels large = make_image(256, 256, rgba8, {{7, 7, 7, 7}});
    texture = make_texture(context.get(), large.image(), TEXQ_STORAGE_VIEW);
    sampler.filter = TEXQ_FILTER_DEFAULT;
    sampler.address_u = sampler.address_v = TEXQ_ADDRESS_CLAMP;
    const Matrix halve{0.5, 0, 0, 0, 0.5, 0, 0, 0, 1};
    BOOST_TEST(warp({2, 0, 0, 0, 2, 0, 0.001, 0, 1}) == TEXQ_OK);
    BOOST_TEST(refused(warp(halve), TEXQ_ERROR_MEMORY, "bytes"));
    allocator.allowed = 1;
    BOOST_TEST(warp(halve) == TEXQ_OK);
    BOOST_TEST(warp(halve) == TEXQ_OK);
    BOOST_TEST(allocator.bytes < large.size() * 5 / 16);
    BOOST_TEST(texq_texture_level_count(texture.get()) == 1);
    texture.reset();
}

BOOST_AUTO_TEST_CASE(back_ends_by_name) {
    for (const char *name : usable_backends()) {
        BOOST_TEST(texq_context_backend(make_context(name, 1).get()) == std::string(name));
    }
    BOOST_TEST(texq_context_backend(make_context("auto", 1).get()) ==
               std::string(texq_backend_name(0)));
    auto options = tagged<texq_context_options>();
    options.backend = "abacus";
    texq_context *context = nullptr;
    BOOST_TEST(
        refused(texq_context_create(&options, &context), TEXQ_ERROR_UNSUPPORTED, "'abacus'"));
    BOOST_TEST(holds(texq_last_error(), "this build has none of that name"));
}

BOOST_AUTO_TEST_CASE(structs_from_older_and_newer_releases) {
    BOOST_TEST(refused(sample([](auto &bad, auto &) { bad.struct_size = 0; }), argument,
                       "struct_size is 0"));
    const auto older = [](texq_sampler &settings, texq_batch & /*batch*/) {
        settings.struct_size = offsetof(texq_sampler, address_u);
        settings.address_u = 99;
    };
    BOOST_TEST(sample(older) == TEXQ_OK);

    struct {
        texq_sampler known;
        std::int32_t added;
    } newer{sampler, 0};
    newer.known.struct_size = sizeof newer;
    BOOST_TEST(texq_sample(texture.get(), &newer.known, &batch) == TEXQ_OK);
    newer.added = 1;
    BOOST_TEST(refused(texq_sample(texture.get(), &newer.known, &batch), TEXQ_ERROR_UNSUPPORTED,
                       "texq_sampler"));
}

BOOST_AUTO_TEST_CASE(callers_supply_their_own_levels) {
    for (const int storage : {TEXQ_STORAGE_COPY, TEXQ_STORAGE_VIEW}) {
        const Pixels base = make_image(4, 2, grey8, {{10}});
        const Pixels second = make_image(2, 1, grey8, {{110}});
        const texq_image level = second.image();
        const TextureHandle own = make_texture(best_context(), base.image(), storage);
        BOOST_TEST(refused(texq_texture_set_level(own.get(), 2, &level), argument, "level is 2"));
        BOOST_TEST(refused(texq_texture_set_level(own.get(), 0, &level), argument, "must be 4x2"));
        check(texq_texture_set_level(own.get(), 1, &level));
        BOOST_TEST(same_texels(read_level(own.get(), 1), second));
        BOOST_TEST(first_channel(sample_at(own.get(), make_sampler(0, 0, 0),
                                           {{0, 0, 0.25F}, {0, 0, 9}}, grey8)) ==
                   std::vector({35U, 110U}));

        auto two = tagged<texq_mip_options>();
        two.levels = 2;
        check(texq_texture_build_mips(own.get(), &two));
        BOOST_TEST(texq_texture_level_count(own.get()) == 2);
        BOOST_TEST(first_channel(read_level(own.get(), 1)) == std::vector({10U, 10U}));
        BOOST_TEST(first_channel(second) == std::vector({110U, 110U}));
    }
}

BOOST_AUTO_TEST_CASE(a_new_frame_reuses_the_storage) {
    CountingAllocator allocator;
    const ContextHandle context = allocator.context();
    const Pixels first = make_image(500, 300, grey8, {{1}});
    const TextureHandle video = mipped_texture(context.get(), first);
    BOOST_TEST(allocator.bytes < 3 * first.size());

    allocator.allowed = allocator.served;
    const Pixels second = make_image(500, 300, grey8, {{2}});
    const texq_image frame = second.image();
    check(texq_texture_set_level(video.get(), 0, &frame));
    BOOST_TEST(texq_texture_level_count(video.get()) == 1);
    check(texq_texture_build_mips(video.get(), nullptr));
    BOOST_TEST(first_channel(sample_at(video.get(), sampler, {{0.5F, 0.5F}}, grey8)) ==
               std::vector({2U}));
    BOOST_TEST(first_channel(read_level(video.get(), 8)) == std::vector({2U}));
}

BOOST_AUTO_TEST_CASE(scratch_is_kept_until_it_is_released) {
    CountingAllocator allocator;
    const ContextHandle context = allocator.context();
    const Pixels large = make_image(300, 300, grey8, {{1}});
    const auto shrunk = [&] {
        return warped(context.get(), large, make_sampler(0, 0, 0), {0.1, 0, 0, 0, 0.1, 0, 0, 0, 1},
                      30, 30);
    };
    const Pixels first = shrunk();
    BOOST_TEST(allocator.live == 1);
    texq_context_release_scratch(context.get());
    texq_context_release_scratch(nullptr);
    BOOST_TEST(allocator.live == 0);
    BOOST_TEST(same_texels(shrunk(), first));
}

BOOST_AUTO_TEST_CASE(every_allocation_may_fail) {
    const Pixels large = make_image(300, 300, grey8, {{1}});
    const texq_image source = large.image();
    texq_status status = TEXQ_ERROR_MEMORY;
    for (int allowed = 0; status != TEXQ_OK; ++allowed) {
        CountingAllocator allocator{allowed};
        ContextHandle context = allocator.context();
        texq_texture *made = nullptr;
        status = texq_texture_create(context.get(), &source, nullptr, &made);
        if (status == TEXQ_OK) {
            status = texq_texture_build_mips(made, nullptr);
            BOOST_TEST(texq_texture_level_count(made) == (status == TEXQ_OK ? 9 : 1));
        }
        BOOST_REQUIRE((status == TEXQ_OK || refused(status, TEXQ_ERROR_MEMORY, "bytes")));
        texq_texture_destroy(made);
        context.reset();
        BOOST_TEST(allocator.live == 0);
    }
}

BOOST_AUTO_TEST_CASE(every_allocation_for_a_mesh_may_fail) {
    const Pixels map = Random(11).image(40, 40, rgba8, false);
    const TriangleMesh cube = cube_mesh();
    const texq_mesh mesh = cube.view();
    bool done = false;
    for (int allowed = 0; !done; ++allowed) {
        CountingAllocator allocator{allowed};
        try {
            const ContextHandle context = allocator.context();
            const TextureHandle view = make_texture(context.get(), map.image(), TEXQ_STORAGE_VIEW);
            displaced(view.get(), sampler, cube, tagged<texq_displacement>());
            auto options = tagged<texq_render_options>();
            options.parallax = options.light[2] = 1;
            options.normal_map = options.height_map = view.get();
            check(texq_render(view.get(), nullptr, &mesh, &options, &destination));
            done = true;
        } catch (const std::runtime_error &failure) {
            BOOST_REQUIRE(holds(failure.what(), "bytes"));
        }
        BOOST_TEST(untouched() != done);
        BOOST_TEST(allocator.live == 0);
    }
}

BOOST_AUTO_TEST_CASE(every_allocation_for_a_bake_may_fail) {
    const Pixels original = Random(12).image(40, 40, srgb_straight, true);
    const texq_image source = original.image();
    auto measures = tagged<texq_measures>();
    using Call = std::function<texq_status(texq_context *, const texq_image &)>;
    for (const Call &call : std::initializer_list<Call>{
             [&](auto *context, auto &to) { return texq_bleed(context, &to, nullptr); },
             [&](auto *context, auto &to) {
                 return texq_measure(context, &source, &to, &measures);
             },
             [&](auto *context, auto &to) {
                 return texq_copy_channel(context, &source, 0, 1, 0, &to, 1);
             },
             [&](auto *context, auto &to) {
                 return texq_compress(context, &source, TEXQ_BLOCK_BC7, nullptr, to.pixels,
                                      original.size());
             },
             [&](auto *context, auto &to) {
                 return texq_decompress(context, TEXQ_BLOCK_BC7, source.pixels, original.size(),
                                        &to);
             }}) {
        texq_status status = TEXQ_ERROR_MEMORY;
        for (int allowed = 0; status != TEXQ_OK; ++allowed) {
            CountingAllocator allocator{allowed};
            const Pixels copy = reference::convert(original, original.format);
            status = call(allocator.context().get(), copy.image());
            BOOST_REQUIRE((status == TEXQ_OK || refused(status, TEXQ_ERROR_MEMORY, "bytes")));
            BOOST_TEST((status == TEXQ_OK || copy == original));
            BOOST_TEST(allocator.live == 0);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
