// Bound samplers, which must give a batch's bytes.
#include "tests/support/calls.h"
#include "tests/support/guarded.h"

namespace texq::test {
namespace {

BoundSamplerHandle bind_to(const texq_texture *texture, const texq_sampler &sampler,
                           int result_type) {
    texq_bound_sampler *bound = nullptr;
    check(texq_bind_sampler(texture, &sampler, result_type, &bound));
    return BoundSamplerHandle(bound);
}

void compare_with_batch(const texq_texture *texture, const Pixels &image, Random &random) {
    const bool plain = random.below(2) == 0;
    const texq_sampler sampler = plain ? random.sampler(TEXQ_FILTER_BILINEAR, image.format)
                                       : random.full_sampler(1 + random.below(8), image.format);
    const int result_type = plain ? TEXQ_RESULT_TEXEL : random.below(4);
    const int count = random.among({1, 3, 8, 9, 16, 17, 70});
    std::vector<float> u;
    std::vector<float> v;
    std::vector<float> lods;
    std::vector<Derivatives> derivatives;
    const bool inside = random.below(2) == 0;
    for (int index = 0; index < count; ++index) {
        u.push_back(inside ? static_cast<float>(random.between(0, 1))
                           : random.coordinate(image.width));
        v.push_back(inside ? static_cast<float>(random.between(0, 1))
                           : random.coordinate(image.height));
        lods.push_back(random.lod(6));
        derivatives.push_back(random.derivatives(4, image.width));
    }
    const int detail = plain ? 0 : random.below(3);
    const auto lod_at = [&](int index) { return detail == 1 ? &lods[index] : nullptr; };
    const auto derivatives_at = [&](int index) {
        return detail == 2 ? derivatives[index].data() : nullptr;
    };
    const Pixels expected(count, 1, result_format(image.format, result_type));
    auto batch = tagged<texq_batch>();
    batch.result_type = static_cast<std::int16_t>(result_type);
    batch.count = count;
    batch.u = u.data();
    batch.v = v.data();
    batch.lod = lod_at(0);
    batch.derivatives = derivatives_at(0);
    batch.results = expected.data();
    check(texq_sample(texture, &sampler, &batch));

    const BoundSamplerHandle bound = bind_to(texture, sampler, result_type);
    const Pixels stale = make_image(count, 1, expected.format, {{9, 9, 9, 9}});
    const Guarded packet(stale, random);
    check(texq_sample_packet(bound.get(), count, u.data(), v.data(), lod_at(0), derivatives_at(0),
                             packet.image().pixels));
    BOOST_REQUIRE(same_texels(packet.content(), expected));
    for (int index = count - 1; index >= 0; --index) {
        check(texq_sample_one(bound.get(), u[index], v[index], lod_at(index), derivatives_at(index),
                              stale.data() + index * stale.format.texel_bytes()));
    }
    BOOST_REQUIRE(same_texels(stale, expected));
}

} // namespace

BOOST_AUTO_TEST_SUITE(bound)

BOOST_AUTO_TEST_CASE(single_samples_and_packets_have_a_batchs_bytes) {
    Random random(31);
    random.address_modes.push_back(TEXQ_ADDRESS_MIRROR_101);
    for (const ContextHandle &context : all_contexts()) {
        const std::string backend = texq_context_backend(context.get());
        for (const TexelFormat &format : all_formats()) {
            for (const auto &[width, height] :
                 {std::pair{1, 1}, {2, 9}, {40, 1}, {31, 17}, {260, 258}}) {
                BOOST_TEST_INFO_SCOPE(backend << ", " << describe(format) << ", " << width << "x"
                                              << height);
                const Pixels image = random.image(width, height, format, width == 31);
                const Guarded guarded(image, random);
                for (const int storage : {TEXQ_STORAGE_COPY, TEXQ_STORAGE_VIEW}) {
                    const TextureHandle texture =
                        make_texture(context.get(), guarded.image(), storage);
                    if (backend == "opencl" || backend == "cuda") {
                        texq_bound_sampler *bound = nullptr;
                        BOOST_TEST(refused(texq_bind_sampler(texture.get(), nullptr, 0, &bound),
                                           TEXQ_ERROR_UNSUPPORTED, backend));
                        continue;
                    }
                    check(texq_texture_build_mips(texture.get(), nullptr));
                    for (int turn = 0; turn < 8; ++turn) {
                        compare_with_batch(texture.get(), image, random);
                    }
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(bad_calls_are_refused_and_write_nothing) {
    const Pixels image = make_image(4, 4, grey8, {{7}});
    const TextureHandle texture = make_texture(best_context(), image.image(), TEXQ_STORAGE_COPY);
    texq_bound_sampler *never = nullptr;
    BOOST_TEST(refused(texq_bind_sampler(texture.get(), nullptr, 4, &never), TEXQ_ERROR_ARGUMENT,
                       "result_type is 4"));
    BOOST_TEST(never == nullptr);

    const BoundSamplerHandle bound =
        bind_to(texture.get(), make_sampler(0, 0, 0), TEXQ_RESULT_TEXEL);
    const Derivatives values{};
    const float *const zeros = values.data();
    std::uint8_t result = 0;
    const auto is_refused = [](texq_status status, const char *naming) {
        return refused(status, TEXQ_ERROR_ARGUMENT, naming);
    };
    BOOST_TEST(
        is_refused(texq_sample_one(nullptr, 0, 0, nullptr, nullptr, &result), "bound is null"));
    BOOST_TEST(is_refused(texq_sample_one(bound.get(), 0, 0, nullptr, nullptr, nullptr),
                          "results is null"));
    BOOST_TEST(is_refused(texq_sample_one(bound.get(), 0, 0, zeros, zeros, &result), "both set"));
    BOOST_TEST(
        is_refused(texq_sample_packet(bound.get(), -1, zeros, zeros, nullptr, nullptr, &result),
                   "count is -1"));
    BOOST_TEST(
        is_refused(texq_sample_packet(bound.get(), 1, zeros, nullptr, nullptr, nullptr, &result),
                   "v is null"));
    check(texq_texture_build_mips(texture.get(), nullptr));
    BOOST_TEST(is_refused(texq_sample_one(bound.get(), 0, 0, nullptr, nullptr, &result),
                          "levels have changed"));
    BOOST_TEST(result == 0);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
