#include "peer.h"

namespace texq::bench {

std::string peer_name() {
    return {"none (scripts/bench builds with OpenCV 5)"};
}

void set_peer_threads(int /*threads*/) {}

Action peer_warp(const Pixels & /*source*/, const std::array<double, 9> & /*matrix*/,
                 const Pixels & /*output*/) {
    return {};
}

Action peer_remap(const Pixels & /*source*/, const std::vector<float> & /*u*/,
                  const std::vector<float> & /*v*/, const Pixels & /*output*/) {
    return {};
}

Action peer_chain(const Pixels & /*source*/, const std::vector<Pixels> & /*levels*/) {
    return {};
}

} // namespace texq::bench
