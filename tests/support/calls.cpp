#include "tests/support/calls.h"

#include <filesystem>

namespace texq::test {

std::vector<const char *> usable_backends() {
    std::vector<const char *> names;
    for (int index = 0; const char *name = texq_backend_name(index); ++index) {
        names.push_back(name);
    }
    const char *const required = std::getenv("TEXQ_REQUIRED_BACKEND");
    if (required != nullptr && std::ranges::count(names, std::string_view(required)) == 0) {
        make_context(required, 1); // which throws the cause
        throw std::runtime_error(std::string(required) + " loads only at times");
    }
    return names;
}

const std::vector<ContextHandle> &all_contexts() {
    static const std::vector<ContextHandle> contexts = [] {
        std::vector<ContextHandle> made;
        for (const char *name : usable_backends()) {
            made.push_back(make_context(name, 3));
        }
        return made;
    }();
    BOOST_REQUIRE(!contexts.empty());
    return contexts;
}

texq_context *best_context() {
    static const ContextHandle context = make_context(nullptr, 3);
    return context.get();
}

boost::test_tools::predicate_result refused(texq_status status, texq_status expected,
                                            const std::string &naming) {
    const std::string message = texq_last_error();
    boost::test_tools::predicate_result result(status == expected && holds(message, naming));
    result.message() << "status " << status << ": " << message;
    return result;
}

boost::test_tools::predicate_result same_texels(const Pixels &actual, const Pixels &expected) {
    boost::test_tools::predicate_result result(actual == expected);
    if (actual.size() != expected.size() || actual.format != expected.format) {
        result.message() << "the sizes or formats differ";
        return result;
    }
    for (int index = 0; !result && index < actual.width * actual.height; ++index) {
        const Texel got = reference::load(actual, index, 0);
        const Texel wanted = reference::load(expected, index, 0);
        if (got != wanted) {
            result.message() << "at " << index % actual.width << "," << index / actual.width;
            for (int channel = 0; channel < actual.format.channels; ++channel) {
                result.message() << std::hex << " got " << got[channel] << " for "
                                 << wanted[channel];
            }
            break;
        }
    }
    return result;
}

Pixels sample_at(const texq_texture *texture, const texq_sampler &sampler,
                 const std::vector<Point> &points, const TexelFormat &result) {
    Pixels results(1, static_cast<int>(points.size()), result);
    auto batch = tagged<texq_batch>();
    batch.count = results.height;
    batch.u = &points[0].u;
    batch.v = &points[0].v;
    batch.lod = &points[0].lod;
    batch.u_stride = batch.v_stride = batch.lod_stride = sizeof(Point);
    batch.result_type = result.type == TEXQ_TYPE_FLOAT ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL;
    batch.results = results.data();
    check(texq_sample(texture, &sampler, &batch));
    return results;
}

void warp_into(const texq_texture *texture, const texq_sampler &sampler, const Matrix &matrix,
               const texq_warp_options &options, const texq_image &destination) {
    check(texq_warp(texture, &sampler, matrix.data(), &options, &destination));
}

Pixels warped(texq_context *context, const Pixels &source, const texq_sampler &sampler,
              const Matrix &to_destination, int width, int height) {
    Pixels result(width, height, source.format);
    warp_into(make_texture(context, source.image(), TEXQ_STORAGE_VIEW).get(), sampler,
              to_destination, warp_options(TEXQ_SOURCE_TO_DESTINATION), result.image());
    return result;
}

Pixels remapped(texq_context *context, const Pixels &source, const texq_sampler &sampler,
                const Pixels &map) {
    Pixels result(map.width, map.height, source.format);
    const texq_image coordinates = map.image();
    const texq_image destination = result.image();
    check(texq_remap(make_texture(context, source.image(), TEXQ_STORAGE_VIEW).get(), &sampler,
                     &coordinates, &destination));
    return result;
}

std::ptrdiff_t threads_in_process() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

std::vector<std::uint32_t> first_channel(const Pixels &pixels) {
    std::vector<std::uint32_t> values(static_cast<std::size_t>(pixels.width) * pixels.height);
    for (int index = 0; index < std::ssize(values); ++index) {
        values[index] = reference::load(pixels, index, 0)[0];
    }
    return values;
}

} // namespace texq::test
