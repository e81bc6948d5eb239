// The mesh row, and the comparison of its pictures with llvmpipe's.
#include "bench/peer.h"
#include "bench/shared/contest.h"
#include "corpus/scenes.h"
#include "io/mesh/shapes.h"
#include "tests/reference/reference.h"

#include <iostream>
#include <numeric>

namespace texq::bench {

namespace {

using corpus::load;

// The sphere is 40 degrees across from there.
CameraMatrix camera(double degrees) {
    constexpr std::array eye{0.686, 0.5, 1.189};
    constexpr std::array target{0.0, 0.0, 0.0};
    constexpr std::array up{0.0, 1.0, 0.0};
    CameraMatrix matrix{};
    check(texq_look_at(eye.data(), target.data(), up.data(), degrees, 0.5, scenes::width,
                       scenes::height, matrix.data()));
    return matrix;
}

void render(const texq_texture *texture, const corpus::Rendering &job, const CameraMatrix &view) {
    auto options = tagged<texq_render_options>();
    options.camera = view.data();
    const texq_mesh mesh = job.mesh.view();
    const texq_image destination = job.destination.image();
    check(texq_render(texture, &job.sampler, &mesh, &options, &destination));
}

Pixels frame() {
    return {scenes::width, scenes::height, {}};
}

// Each triangle gets a colour of its own. Where the two sides name different triangles, moving the
// picture by a subpixel must make them agree.
void compare_coverage(texq_context *context, const corpus::Rendering &job,
                      const CameraMatrix &view) {
    constexpr int side = 256;
    const Pixels palette(side, side, {});
    for (std::uint32_t index = 0; index < side * side; ++index) {
        corpus::store(palette, static_cast<int>(index), 0, {index % side, index / side, 0, 255});
    }
    corpus::Rendering named{{}, view, job.sampler, frame()};
    for (std::uint32_t index = 0; const auto &triangle : job.mesh.triangles) {
        const auto centre = [](std::uint32_t texel) {
            return (static_cast<float>(texel) + 0.5F) / side;
        };
        for (const std::uint32_t vertex : triangle) {
            named.mesh.positions.push_back(job.mesh.positions[vertex]);
            named.mesh.uvs.push_back({centre(index % side), centre(index / side)});
        }
        named.mesh.triangles.push_back({3 * index, 3 * index + 1, 3 * index + 2});
        ++index;
    }
    const Pixels peers = frame();
    peer_mesh(palette, named.mesh, view, peers)();

    const TextureHandle texture = mipped_texture(context, palette);
    std::vector<int> differing(std::size_t{scenes::width} * scenes::height);
    std::iota(differing.begin(), differing.end(), 0);
    for (const int nudge : {4, 0, 1, 2, 3, 5, 6, 7, 8}) {
        const std::div_t subpixels = std::div(nudge, 3);
        CameraMatrix nudged = view;
        for (int column = 0; column < 4; ++column) {
            nudged[column] += view[12 + column] * (subpixels.rem - 1) / 256;
            nudged[4 + column] += view[12 + column] * (subpixels.quot - 1) / 256;
        }
        render(texture.get(), named, nudged);
        std::erase_if(differing, [&](int index) {
            return load(named.destination, index, 0) == load(peers, index, 0);
        });
        if (nudged == view) {
            std::cerr << "mesh: llvmpipe shows another triangle at " << differing.size()
                      << " pixels\n";
        }
    }
    if (!differing.empty()) {
        throw std::runtime_error("llvmpipe's coverage differs at " +
                                 std::to_string(differing.size()) +
                                 " pixels that are not on an edge");
    }
}

void report_colours(const Pixels &ours, const Pixels &peers) {
    double squares = 0;
    double count = 0;
    for (int index = 0; index < ours.width * ours.height; ++index) {
        const corpus::Texel left = load(ours, index, 0);
        const corpus::Texel right = load(peers, index, 0);
        for (int channel = 0; channel < 4 && left != corpus::Texel{}; ++channel, ++count) {
            squares += std::pow(1.0 * left[channel] - right[channel], 2);
        }
    }
    std::cerr << "mesh: llvmpipe's colours differ by " << std::sqrt(squares / count)
              << " codes RMS over " << static_cast<int>(count / 4) << " pixels\n";
}

} // namespace

Contest sphere_contest(texq_context *context, double degrees) {
    const CameraMatrix view = camera(degrees);
    const corpus::Rendering job{
        sphere_mesh(), view,
        corpus::make_sampler(TEXQ_FILTER_TRILINEAR, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP), frame()};
    const Pixels source = noise(context, scenes::side, {});
    const std::shared_ptr texture = mipped_texture(context, source);
    const Pixels peers = frame();

    Contest contest;
    contest.ours = [=] { render(texture.get(), job, view); };
    contest.peer = peer_mesh(source, job.mesh, view, peers);
    contest.results = [=] { return Pictures{job.destination}; };
    contest.expected = [=] {
        corpus::Rendering exact = job;
        exact.destination = frame();
        reference::render(source, exact);
        return Pictures{exact.destination};
    };
    contest.check_peer = [=] {
        report_colours(job.destination, peers);
        compare_coverage(context, job, view);
        require_close(context, job.destination, peers);
    };
    return contest;
}

} // namespace texq::bench
