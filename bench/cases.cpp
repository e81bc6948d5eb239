// The workloads of docs/performance.md.
#include "bench/peer.h"
#include "bench/peer_plain.h"
#include "bench/shared/contest.h"
#include "corpus/scenes.h"
#include "tests/reference/reference.h"

#include <cmath>
#include <random>

namespace texq::bench {

namespace {

using scenes::Matrix;

constexpr TexelFormat rgba8{};
constexpr TexelFormat rgba16{TEXQ_TYPE_U16};
constexpr TexelFormat rgba_half{TEXQ_TYPE_HALF};
constexpr TexelFormat rgba_float{TEXQ_TYPE_FLOAT};
constexpr TexelFormat srgb_straight{TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT};

struct Scene {
    TexelFormat format = rgba8;
    int storage = TEXQ_STORAGE_COPY; // a view is made inside the timed call
    int side = scenes::side;
    double centre = scenes::side / 2.0;
    int width = scenes::width;
    int height = scenes::height;
    int filter = TEXQ_FILTER_BILINEAR;
    bool one_to_one = false; // reads a texel for each pixel, so that its memory floor is known

    [[nodiscard]] Matrix rot() const { return scenes::rot(width, height, centre); }
    [[nodiscard]] Pixels output(const TexelFormat &texel) const { return {width, height, texel}; }
};

Pixels in_format(texq_context *context, const Pixels &pixels, TexelFormat format) {
    return pixels.format == format ? pixels : converted(context, pixels, format);
}

texq_sampler wrapping(int filter) {
    auto sampler = tagged<texq_sampler>();
    sampler.filter = filter;
    sampler.address_u = sampler.address_v = TEXQ_ADDRESS_WRAP;
    return sampler;
}

// Draws a scene, through the library and through the scalar reference.
struct Draw {
    std::function<void(const texq_texture *, const Pixels &output)> ours;
    std::function<void(const reference::Chain &, const Pixels &output)> exact;
    std::size_t coordinate_bytes = 0; // for each pixel
};
using PeerDraw = std::function<Action(const Pixels &source, const Pixels &output)>;

Draw warping(const Matrix &matrix, int filter) {
    const texq_sampler sampler = wrapping(filter);
    const texq_warp_options options = corpus::warp_options(TEXQ_DESTINATION_TO_SOURCE);
    return {[=](const texq_texture *texture, const Pixels &output) {
                const texq_image destination = output.image();
                check(texq_warp(texture, &sampler, matrix.data(), &options, &destination));
            },
            [=](const reference::Chain &chain, const Pixels &output) {
                reference::warp(chain, sampler, matrix, options, output);
            }};
}

Contest drawing(texq_context *context, const Scene &scene, const Draw &draw,
                const PeerDraw &peer_draw) {
    const Pixels source = noise(context, scene.side, scene.format);
    const Pixels output = scene.output(scene.format);
    const TexelFormat peer_format = scene.format == rgba_half ? rgba_float : scene.format;
    const Pixels peer_source = in_format(context, source, peer_format);
    const Pixels peer_output = scene.output(peer_format);
    const bool mipped = scene.filter != TEXQ_FILTER_BILINEAR;

    Contest contest;
    contest.ours = [=] {
        draw.ours(make_texture(context, source.image(), TEXQ_STORAGE_VIEW).get(), output);
    };
    if (scene.storage == TEXQ_STORAGE_COPY) {
        const std::shared_ptr prepared = make_texture(context, source.image(), scene.storage);
        if (mipped) {
            check(texq_texture_build_mips(prepared.get(), nullptr));
        }
        contest.ours = [=] { draw.ours(prepared.get(), output); };
    }
    contest.peer = peer_draw(peer_source, peer_output);
    contest.results = [=] { return Pictures{output}; };
    contest.expected = [=] {
        const Pixels expected = scene.output(scene.format);
        draw.exact(mipped ? reference::mip_chain(source) : Pictures{source}, expected);
        return Pictures{expected};
    };
    contest.check_peer = [=, keep = peer_source] { require_close(context, output, peer_output); };
    if (scene.one_to_one) {
        contest.traffic = {output.size() + draw.coordinate_bytes * scene.width * scene.height,
                           output.size()};
    }
    return contest;
}

Contest warp(texq_context *context, const Scene &scene, const Matrix &matrix,
             decltype(peer_warp) *peer) {
    return drawing(context, scene, warping(matrix, scene.filter),
                   [&](const Pixels &source, const Pixels &output) {
                       return peer == nullptr ? Action() : peer(source, matrix, output);
                   });
}

// The peer draws an unfiltered picture, so it is checked against our bilinear one.
Contest anisotropic_floor(texq_context *context) {
    Contest contest = warp(context, {.filter = TEXQ_FILTER_ANISOTROPIC}, scenes::floor, nullptr);
    if (has_peers()) {
        const Contest unfiltered = warp(context, {}, scenes::floor, peer_warp);
        contest.peer = unfiltered.peer;
        contest.check_peer = [=] {
            unfiltered.ours();
            unfiltered.check_peer();
        };
    }
    return contest;
}

struct Coordinates {
    std::vector<float> u;
    std::vector<float> v;
};

std::shared_ptr<Coordinates> coordinates(const Scene &scene, bool scattered) {
    const auto points = std::make_shared<Coordinates>();
    const Matrix m = scene.rot();
    std::mt19937 random(scene.side);
    std::uniform_real_distribution<float> anywhere;
    for (int row = 0; row < scene.height; ++row) {
        for (int column = 0; column < scene.width; ++column) {
            const auto along = [&](int axis) {
                const double texels =
                    m[axis] * (column + 0.5) + m[axis + 1] * (row + 0.5) + m[axis + 2];
                return scattered ? anywhere(random) : static_cast<float>(texels / scene.side);
            };
            points->u.push_back(along(0));
            points->v.push_back(along(3));
        }
    }
    return points;
}

Draw sampling(const std::shared_ptr<Coordinates> &points) {
    const texq_sampler sampler = wrapping(TEXQ_FILTER_BILINEAR);
    const auto ours = [=](const texq_texture *texture, const Pixels &output) {
        auto batch = tagged<texq_batch>();
        batch.count = std::ssize(points->u);
        batch.u = points->u.data();
        batch.v = points->v.data();
        batch.results = output.data();
        check(texq_sample(texture, &sampler, &batch));
    };
    const auto exact = [=](const reference::Chain &chain, const Pixels &output) {
        for (int i = 0; i < std::ssize(points->u); ++i) {
            reference::store(output, i % output.width, i / output.width,
                             reference::sample(chain, sampler, reference::from_float(points->u[i]),
                                               reference::from_float(points->v[i]), 0.0F,
                                               output.format));
        }
    };
    return {ours, exact, 2 * sizeof(float)};
}

Contest batch(texq_context *context, bool scattered) {
    const auto points = coordinates({}, scattered);
    return drawing(context, {.one_to_one = !scattered}, sampling(points),
                   [&](const Pixels &source, const Pixels &output) {
                       return peer_remap(source, points->u, points->v, output);
                   });
}

Contest chain(texq_context *context, int side, const TexelFormat &format, bool with_peer = true,
              int kernel = TEXQ_KERNEL_BOX) {
    auto options = tagged<texq_mip_options>();
    options.kernel = kernel;
    options.address_u = options.address_v = TEXQ_ADDRESS_CLAMP;
    const Pixels source = noise(context, side, format);
    const std::shared_ptr texture = make_texture(context, source.image(), TEXQ_STORAGE_VIEW);

    Contest contest;
    contest.ours = [=] { check(texq_texture_build_mips(texture.get(), &options)); };
    contest.results = [=] {
        Pictures levels;
        for (int level = 1; level < texq_texture_level_count(texture.get()); ++level) {
            levels.push_back(read_level(texture.get(), level));
        }
        return levels;
    };
    contest.expected = [=] {
        const reference::Chain levels = reference::mip_chain(source, options);
        return Pictures(levels.begin() + 1, levels.end());
    };
    contest.traffic = {source.size(), source.size() / 3};
    if (!with_peer || !has_peers()) {
        return contest;
    }
    const Pixels peer_source = in_format(context, source, format == rgba_half ? rgba16 : format);
    Pictures peer_levels;
    for (int next = side / 2; next > 0; next /= 2) {
        peer_levels.emplace_back(next, next, peer_source.format);
    }
    contest.peer = peer_chain(peer_source, peer_levels, kernel);
    contest.check_peer = [=, results = contest.results, keep = peer_source] {
        // The peer's Lanczos is not widened to shrink, so on noise it gives another picture.
        for (std::size_t level = 0;
             const Pixels &ours : kernel == TEXQ_KERNEL_BOX ? results() : Pictures()) {
            require_close(context, ours, peer_levels[level++]);
        }
    };
    return contest;
}

// Our own `baseline` stands in for the peer.
Contest against(Contest contest, const Contest &baseline, double work_ratio) {
    contest.peer = baseline.ours;
    contest.check_peer = [=] { baseline.verify(); };
    contest.traffic = {};
    contest.our_work_over_peers = work_ratio;
    return contest;
}

// Both sides make one call for each sample, or ours makes one for each `packet`.
Contest small_calls(texq_context *context, int packet) {
    const Scene scene{.side = 256, .centre = 128, .width = 512, .height = 512};
    const auto points = coordinates(scene, false);
    Draw draw = sampling(points);
    draw.ours = [=](const texq_texture *texture, const Pixels &output) {
        const texq_sampler sampler = wrapping(TEXQ_FILTER_BILINEAR);
        texq_bound_sampler *bound = nullptr;
        check(texq_bind_sampler(texture, &sampler, TEXQ_RESULT_TEXEL, &bound));
        const BoundSamplerHandle owner(bound);
        const std::span u(points->u);
        const std::span v(points->v);
        std::byte *const results = output.data();
        for (std::size_t i = 0; i < u.size(); i += packet) {
            check(packet == 1
                      ? texq_sample_one(bound, u[i], v[i], nullptr, nullptr, results + 4 * i)
                      : texq_sample_packet(bound, packet, &u[i], &v[i], nullptr, nullptr,
                                           results + 4 * i));
        }
    };
    return drawing(context, scene, draw, [&](const Pixels &source, const Pixels &output) {
        return [=] {
            const auto *const texels = reinterpret_cast<const std::uint8_t *>(source.data());
            auto *const results = reinterpret_cast<std::uint8_t *>(output.data());
            for (std::size_t i = 0; i < points->u.size(); ++i) {
                plain_bilinear(texels, source.width, points->u[i], points->v[i], results + 4 * i);
            }
        };
    });
}

Contest affine_growth(texq_context *context) {
    const Scene usual;
    const Scene large{.side = 6476, .centre = 3238, .width = 6072, .height = 3415};
    return against(warp(context, large, large.rot(), nullptr),
                   warp(context, usual, usual.rot(), nullptr),
                   1.0 * large.width * large.height / (usual.width * usual.height));
}

Contest mip_growth(texq_context *context) {
    constexpr int large = 12952;
    return against(chain(context, large, rgba8, false), chain(context, 4096, rgba8, false),
                   1.0 * large * large / (4096 * 4096));
}

} // namespace

std::vector<Case> library_cases() {
    const auto rot = [](Scene scene) {
        scene.one_to_one = true;
        return [=](texq_context *context) { return warp(context, scene, scene.rot(), peer_warp); };
    };
    const auto once = [&](const TexelFormat &format) { return rot({format, TEXQ_STORAGE_VIEW}); };
    const auto reducing = [](int side, const TexelFormat &format) {
        return [=](texq_context *context) { return chain(context, side, format); };
    };
    return {
        {"affine", "rgba8", 1, rot({})},
        {"affine-once", "rgba8", 1, once(rgba8)},
        {"affine-formats", "grey8", 1, once({TEXQ_TYPE_U8, 1})},
        {"affine-formats", "rgb8", 1, once({TEXQ_TYPE_U8, 3})},
        {"affine-formats", "rgba16", 1, once(rgba16)},
        {"affine-formats", "float", 1, once(rgba_float)},
        {"affine-formats", "half", 1, once(rgba_half)},
        {"affine-srgb", "rgba8", 1, rot({srgb_straight})},
        {"tiled", "rgba8", 1, rot({.centre = 5120})},
        {"batch", "rgba8", 1, [](texq_context *context) { return batch(context, false); }},
        {"batch-random", "rgba8", 1, [](texq_context *context) { return batch(context, true); }},
        {"sample-1", "rgba8", 1, [](texq_context *context) { return small_calls(context, 1); }},
        {"sample-8", "rgba8", 1, [](texq_context *context) { return small_calls(context, 8); }},
        {"perspective", "rgba8", 1,
         [](texq_context *context) {
             return warp(context, {rgba8, TEXQ_STORAGE_VIEW}, scenes::keystone, peer_warp);
         }},
        {"trilinear", "rgba8", 1,
         [](texq_context *context) {
             return warp(context, {.filter = TEXQ_FILTER_TRILINEAR}, scenes::floor, peer_trilinear);
         }},
        {"anisotropic", "rgba8", 1, anisotropic_floor},
        {"mesh", "height", 1, [](texq_context *context) { return sphere_contest(context, 40); }},
        {"mesh", "frame", 1, [](texq_context *context) { return sphere_contest(context, 20); }},
        {"mip", "rgba8", 1, reducing(4096, rgba8)},
        {"mip", "rgba16", 1, reducing(4096, rgba16)},
        {"mip", "half", 1, reducing(4096, rgba_half)},
        {"mip", "float", 1, reducing(4096, rgba_float)},
        {"mip-odd", "rgba8", 1, reducing(4095, rgba8)},
        {"mip-srgb", "rgba8", 1, reducing(4096, srgb_straight)},
        {"mip-lanczos", "rgba8", 1,
         [](texq_context *context) {
             return chain(context, 4096, rgba8, true, TEXQ_KERNEL_LANCZOS3);
         }},
        {"threads", "rgba8", 2, rot({})},
        {"growth", "affine", 1, affine_growth},
        {"growth", "mip", 1, mip_growth},
    };
}

} // namespace texq::bench
