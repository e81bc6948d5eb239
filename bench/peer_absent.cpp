#include "bench/peer.h"

namespace texq::bench {

std::string_view opencv_version() {
    return {};
}

void set_peer_threads(int /*threads*/) {}

Action peer_warp(const Pixels & /*source*/, const std::array<double, 9> & /*matrix*/,
                 const Pixels & /*output*/) {
    return {};
}

Action peer_trilinear(const Pixels & /*source*/, const std::array<double, 9> & /*matrix*/,
                      const Pixels & /*output*/) {
    return {};
}

Action peer_mesh(const Pixels & /*source*/, const TriangleMesh & /*mesh*/,
                 const CameraMatrix & /*camera*/, const Pixels & /*output*/) {
    return {};
}

Action peer_remap(const Pixels & /*source*/, const std::vector<float> & /*u*/,
                  const std::vector<float> & /*v*/, const Pixels & /*output*/) {
    return {};
}

Action peer_chain(const Pixels & /*source*/, const std::vector<Pixels> & /*levels*/,
                  int /*kernel*/) {
    return {};
}

Action peer_texture_system(const std::string & /*path*/, std::uint64_t /*cache_bytes*/,
                           const std::shared_ptr<std::vector<Lookup>> & /*lookups*/,
                           const Pixels & /*output*/) {
    return {};
}

} // namespace texq::bench
