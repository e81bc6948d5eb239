#include "bench/peer_plain.h"

namespace texq::bench {

void plain_bilinear(const std::uint8_t *texels, int side, float u, float v, std::uint8_t *result) {
    const float x = u * static_cast<float>(side) - 0.5F;
    const float y = v * static_cast<float>(side) - 0.5F;
    const int left = static_cast<int>(x) - (x < 0 ? 1 : 0);
    const int top = static_cast<int>(y) - (y < 0 ? 1 : 0);
    const float across = x - static_cast<float>(left);
    const float down = y - static_cast<float>(top);
    const auto tap = [&](int column, int row, int channel) {
        return static_cast<float>(
            texels[4 * ((row & (side - 1)) * side + (column & (side - 1))) + channel]);
    };
    for (int channel = 0; channel < 4; ++channel) {
        const auto along = [&](int row) {
            return tap(left, row, channel) +
                   across * (tap(left + 1, row, channel) - tap(left, row, channel));
        };
        const float value = along(top) + down * (along(top + 1) - along(top));
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is never negative
        result[channel] = static_cast<std::uint8_t>(value + 0.5F);
    }
}

} // namespace texq::bench
