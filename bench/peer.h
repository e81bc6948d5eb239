// The peers' side of each contest. In a build without them, every action is empty.
#pragma once

#include "bench/shared/contest.h"
#include "io/mesh/triangle_mesh.h"

#include <array>

namespace texq::bench {

// Empty in a build without peers.
std::string_view opencv_version();
inline bool has_peers() {
    return !opencv_version().empty();
}
void set_peer_threads(int threads);

// Bilinear with wrap; `matrix` maps output positions to texel positions, with centres at +0.5.
Action peer_warp(const Pixels &source, const std::array<double, 9> &matrix, const Pixels &output);
// The same, but trilinear, for RGBA8, by llvmpipe on the calling thread.
Action peer_trilinear(const Pixels &source, const std::array<double, 9> &matrix,
                      const Pixels &output);
// The same again, with a depth test, and with back faces culled, which only helps it.
Action peer_mesh(const Pixels &source, const TriangleMesh &mesh, const CameraMatrix &camera,
                 const Pixels &output);
// `u` and `v` are normalised.
Action peer_remap(const Pixels &source, const std::vector<float> &u, const std::vector<float> &v,
                  const Pixels &output);
// Reduces each level into the next, by area for the box and otherwise by Lanczos 4.
Action peer_chain(const Pixels &source, const std::vector<Pixels> &levels, int kernel);

struct Lookup {
    float u;
    float v;
    std::array<float, 4> derivatives;
};

// Anisotropic with wrap, from a tiled file of RGBA to floats.
Action peer_texture_system(const std::string &path, std::uint64_t cache_bytes,
                           const std::shared_ptr<std::vector<Lookup>> &lookups,
                           const Pixels &output);

} // namespace texq::bench
