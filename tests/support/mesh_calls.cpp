#include "tests/support/mesh_calls.h"

#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "tests/support/guarded.h"

namespace texq::test {

namespace {

Pixels blank_like(const Pixels &pixels) {
    return make_image(pixels.width, pixels.height, pixels.format, {{}});
}

} // namespace

bool is_on_the_cpu(const ContextHandle &context) {
    const std::string name = texq_context_backend(context.get());
    return name != "opencl" && name != "cuda";
}

std::vector<std::pair<std::string, std::unique_ptr<Engine>>> cpu_engines() {
    std::vector<std::pair<std::string, std::unique_ptr<Engine>>> engines;
    for (const ContextHandle &context : all_contexts()) {
        if (is_on_the_cpu(context)) {
            engines.emplace_back(texq_context_backend(context.get()),
                                 library_engine(context.get(), float_control::usual));
        }
    }
    return engines;
}

Pixels rendered(const Pixels &image, Rendering job) {
    job.destination = blank_like(job.destination);
    library_engine(best_context(), float_control::usual)->render(image, job);
    return job.destination;
}

Pixels mapped(Rendering job) {
    job.destination = Pixels(job.destination.width, job.destination.height, {TEXQ_TYPE_FLOAT, 3});
    library_engine(best_context(), float_control::usual)->render_stmap(job);
    return job.destination;
}

void check_rendering(const Pixels &image, const Rendering &job, Random &random) {
    reference::render(image, job);
    const Guarded colours(image, random);
    const Guarded normals(job.normal_map.value_or(image), random);
    const Guarded heights(job.height_map.value_or(image), random);
    for (const ContextHandle &context : all_contexts()) {
        if (!is_on_the_cpu(context)) {
            continue;
        }
        const auto view = [&](const Guarded &pixels, bool wanted) {
            TextureHandle texture;
            if (wanted) {
                texture = make_texture(context.get(), pixels.image(), TEXQ_STORAGE_VIEW);
                check(job.prepared ? texq_texture_build_mips(texture.get(), nullptr) : TEXQ_OK);
            }
            return texture;
        };
        const TextureHandle normal_map = view(normals, job.normal_map.has_value());
        const TextureHandle height_map = view(heights, job.height_map.has_value());
        texq_render_options options = job.options;
        options.camera = job.camera ? job.camera->data() : nullptr;
        options.normal_map = normal_map.get();
        options.height_map = height_map.get();
        const texq_mesh mesh = job.mesh.view();
        const Guarded picture(blank_like(job.destination), random);
        check(texq_render(view(colours, true).get(), &job.sampler, &mesh, &options,
                          &picture.image()));
        BOOST_TEST_INFO(texq_context_backend(context.get()) << ", " << describe(image.format));
        BOOST_TEST(same_texels(picture.content(), job.destination));
    }
}

TriangleMesh quad(float width, float height) {
    return {{{0, 0, 0}, {width, 0, 0}, {width, height, 0}, {0, height, 0}},
            {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
            {{0, 1, 2}, {0, 2, 3}}};
}

CameraMatrix looking_from(const std::array<double, 3> &eye, int side, double near_distance) {
    constexpr std::array target{0.0, 0.0, 0.0};
    constexpr std::array up{0.0, 1.0, 0.0};
    CameraMatrix camera{};
    check(texq_look_at(eye.data(), target.data(), up.data(), 90, near_distance, side, side,
                       camera.data()));
    return camera;
}

float value_at(const Pixels &floats, int x, int y, int channel) {
    return static_cast<float>(value_of(load(floats, x, y)[channel], floats.format.type));
}

double largest_difference(const Pixels &a, const Pixels &b) {
    double largest = 0;
    for (int index = 0; index < a.width * a.height; ++index) {
        for (int channel = 0; channel < a.format.channels; ++channel) {
            largest = std::max<double>(
                largest, std::abs(value_at(a, index, 0, channel) - value_at(b, index, 0, channel)));
        }
    }
    return largest;
}

} // namespace texq::test
