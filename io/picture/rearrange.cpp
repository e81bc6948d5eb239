#include "io/picture/rearrange.h"

#include <numeric>

namespace texq {

namespace {

template <typename Channel>
void copy_channel(const Pixels &from, int source, const Pixels &to, int target) {
    constexpr std::array<std::uint32_t, 4> opaque{0xFF, 0xFFFF, 0x3C00, 0x3F800000};
    const auto constant =
        static_cast<Channel>(source == opaque_channel ? opaque[to.format.type] : 0);
    const Channel *in =
        source < 0 ? &constant : reinterpret_cast<const Channel *>(from.data()) + source;
    const std::size_t in_step = source < 0 ? 0 : from.format.channels;
    const std::size_t out_step = to.format.channels;
    auto *const out = reinterpret_cast<Channel *>(to.data()) + target;
    for (std::size_t texel = 0, count = to.size() / to.format.texel_bytes(); texel < count;
         ++texel) {
        out[texel * out_step] = in[texel * in_step];
    }
}

Pixels upright(const Pixels &stored, int orientation, const MemoryBudget &budget) {
    const bool transposed = orientation > 4;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const Pixels turned = budget.allocate(transposed ? stored.height : stored.width,
                                          transposed ? stored.width : stored.height, stored.format);
    const std::size_t bytes = stored.format.texel_bytes();
    for (int y = 0; y < stored.height; ++y) {
        const std::byte *const row = stored.row(from_bottom ? stored.height - 1 - y : y);
        for (int x = 0; x < stored.width; ++x) {
            std::memcpy(turned.row(transposed ? x : y) + (transposed ? y : x) * bytes,
                        row + (from_right ? stored.width - 1 - x : x) * bytes, bytes);
        }
    }
    return turned;
}

} // namespace

ChannelOrder same_channels(int count) {
    ChannelOrder order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

void copy_channels(const Pixels &from, const ChannelOrder &order, const Pixels &to) {
    if (order == same_channels(from.format.channels) &&
        to.format.channels == from.format.channels) {
        std::memcpy(to.data(), from.data(), to.size());
        return;
    }
    const auto copy = std::array{copy_channel<std::uint8_t>, copy_channel<std::uint16_t>,
                                 copy_channel<std::uint32_t>}[to.format.channel_bytes() / 2];
    for (int target = 0; target < to.format.channels; ++target) {
        if (order[target] != kept_channel) {
            copy(from, order[target], to, target);
        }
    }
}

void copy_window(const Pixels &from, const Window &from_window, const Pixels &to,
                 const Window &to_window) {
    const Window here{to_window.left, to_window.top, to.width, to.height};
    const Window there{from_window.left, from_window.top, from.width, from.height};
    const Window both = overlap(here, there);
    if (both != here) {
        std::memset(to.data(), 0, to.size());
    }
    if (from.is_held()) {
        copy_overlap(from, there, to, here);
    } else if (both.width > 0) {
        copy_overlap(
            piece_of(from, {both.left - there.left, both.top - there.top, both.width, both.height}),
            both, to, here);
    }
}

Pixels rewindowed(const Pixels &from, const Window &from_window, const Window &to_window,
                  const MemoryBudget &budget) {
    if (from.is_held()) {
        Pixels to = budget.allocate(to_window.width, to_window.height, from.format);
        copy_window(from, from_window, to, to_window);
        return to;
    }
    Supply supply = from.supply();
    supply.format = from.format;
    supply.fill = [=](int left, int top, const Pixels &to) {
        copy_window(from, from_window, to, {to_window.left + left, to_window.top + top});
    };
    return {std::move(supply), to_window.width, to_window.height};
}

void turn_upright(ImageFile &image, int orientation, const MemoryBudget &budget) {
    if (orientation < 2 || orientation > 8) {
        return;
    }
    Part &part = image.parts.front();
    for (Pixels &level : part.layers.front().levels) {
        level = upright(level, orientation, budget);
    }
    const Pixels &base = image.picture().levels.front();
    part.data = part.display = {0, 0, base.width, base.height};
    if (auto &per_inch = part.tags.metadata.per_inch; per_inch && orientation > 4) {
        std::ranges::reverse(*per_inch);
    }
    image.remarks.emplace_back("turned it upright, as its orientation tag says");
}

} // namespace texq
