#include "bench/shared/contest.h"

#include <random>

namespace texq::bench {

Pixels noise(texq_context *context, int side, const TexelFormat &format) {
    TexelFormat integers = format;
    integers.type = std::min<int>(format.type, TEXQ_TYPE_U16);
    Pixels pixels(side, side, integers);
    std::mt19937_64 random(side);
    for (std::size_t offset = 0; offset < pixels.size(); offset += 8) {
        const std::uint64_t bits = random();
        std::memcpy(pixels.data() + offset, &bits,
                    std::min<std::size_t>(8, pixels.size() - offset));
    }
    return format == integers ? std::move(pixels) : converted(context, pixels, format);
}

void Contest::verify() const {
    if (results() != expected()) {
        throw std::runtime_error("the timed bytes differ from the reference");
    }
    if (peer) {
        check_peer();
    }
}

void require_close(texq_context *context, const Pixels &ours, const Pixels &peers, double most) {
    if (ours.format.color == TEXQ_COLOR_SRGB) {
        return; // the peer ignores colour space and alpha
    }
    const TexelFormat common{TEXQ_TYPE_U8, ours.format.channels};
    const Pixels left = converted(context, ours, common);
    const Pixels right = converted(context, peers, common);
    double difference = 0;
    for (std::size_t index = 0; index < left.size(); ++index) {
        difference += std::abs(int(left.data()[index]) - int(right.data()[index]));
    }
    difference /= 255 * static_cast<double>(left.size());
    if (difference > most) {
        throw std::runtime_error("the peer drew another picture, off by " +
                                 std::to_string(difference));
    }
}

} // namespace texq::bench
