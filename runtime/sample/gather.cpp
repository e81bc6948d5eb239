#include "runtime/sample/gather.h"

#include "runtime/core/copy.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace texq {

namespace {

constexpr int group = 4;

int first_tap(std::int32_t position) {
    return position >> subtexel_bits;
}

template <int Bytes> struct Mover {
    static constexpr std::ptrdiff_t slot = std::bit_ceil(unsigned{Bytes});

    // A texel that is smaller than its slot leaves the rest as it was.
    static void one(const std::byte *from, std::byte *to) { std::memcpy(to, from, Bytes); }

    static void pair(const std::byte *from, std::byte *to) {
        if constexpr (slot == Bytes) {
            std::memcpy(to, from, 2 * slot);
        } else {
            // Two whole-slot moves that stay inside the pair: the second ends where it ends.
            constexpr int spare = slot - Bytes;
            std::memcpy(to, from, slot);
            std::memcpy(to + slot - spare, from + Bytes - spare, slot);
        }
    }

    static void pairs(const std::byte *row, const std::array<std::ptrdiff_t, group> &at,
                      std::byte *to) {
        if constexpr (Bytes == 4) {
            // Stores are the bottleneck; written like this, two pairs share one.
            using TwoPairs [[gnu::vector_size(16)]] = std::uint64_t;
            const auto load = [&](int k) {
                std::uint64_t bits = 0;
                std::memcpy(&bits, row + at[k], sizeof bits);
                return bits;
            };
            const TwoPairs first{load(0), load(1)};
            const TwoPairs second{load(2), load(3)};
            std::memcpy(to, &first, sizeof first);
            std::memcpy(to + sizeof first, &second, sizeof second);
        } else {
            for (int k = 0; k < group; ++k) {
                pair(row + at[k], to + k * 2 * slot);
            }
        }
    }

    static const std::byte *texel(const TapSource &source, const Level &level, int x, int y) {
        x = x == level.width && source.wraps_x ? 0 : x;
        y = y == level.height && source.wraps_y ? 0 : y;
        const bool inside = x >= 0 && x < level.width && y >= 0 && y < level.height;
        return inside ? level.row(y) + std::ptrdiff_t{x} * Bytes : source.border.data();
    }

    static void quad(const TapSource &source, const Level &level, std::int32_t position_x,
                     std::int32_t position_y, std::byte *top, std::byte *bottom) {
        const int x = first_tap(position_x);
        const int y = first_tap(position_y);
        if ((x | y) >= 0 && x < level.width - 1 && y < level.height - 1) [[likely]] {
            const std::byte *const upper = level.row(y) + std::ptrdiff_t{x} * Bytes;
            const std::byte *const lower = upper + level.pitch;
            pair(upper, top);
            pair(lower, bottom);
            return;
        }
        one(texel(source, level, x, y), top);
        one(texel(source, level, x + 1, y), top + slot);
        one(texel(source, level, x, y + 1), bottom);
        one(texel(source, level, x + 1, y + 1), bottom + slot);
    }

    // Goes on from sample `i` until a group has a sample at an edge, and returns where it stopped.
    // Out of line, so that the loop has every register to itself.
    [[gnu::noinline]] static int inner_quads(const TapLayout &layout, const std::int32_t *offsets,
                                             const std::int32_t *next_offsets, std::ptrdiff_t i,
                                             std::ptrdiff_t count, std::byte *top,
                                             std::byte *bottom) {
        const std::byte *const upper = layout.base;
        const std::byte *const lower = upper + layout.offsets.pitch;
        for (; i < count; i += group) {
            const std::array<std::ptrdiff_t, group> at{offsets[i], offsets[i + 1], offsets[i + 2],
                                                       offsets[i + 3]};
            if ((at[0] | at[1] | at[2] | at[3]) < 0) {
                break;
            }
            // Neighbours share cache lines, and one sample's lower row is another's upper.
            for (int k = 0; k < group; k += Bytes < 8 ? 2 : 1) {
                __builtin_prefetch(lower + next_offsets[i + k] + Bytes);
            }
            pairs(upper, at, top + i * 2 * slot);
            pairs(lower, at, bottom + i * 2 * slot);
        }
        return static_cast<int>(i);
    }
};

} // namespace

TapPairs pairs_in_place(const TapSource &source, const TapSlice &at) {
    return {source.layout.base, source.layout.base + source.layout.offsets.pitch, at.offset};
}

TapPairs gathered_pairs(const Kernels &kernels, const TapSource &source, const TapSlice &at,
                        std::byte *taps) {
    constexpr std::ptrdiff_t pair_bytes = 8;
    static constexpr auto side_by_side = [] {
        SpanOf<std::int32_t> offsets{};
        for (int i = 0; i < span_samples; ++i) {
            offsets[i] = static_cast<std::int32_t>(i * pair_bytes);
        }
        return offsets;
    }();
    if (all_in_border(kernels, source, at)) {
        std::memcpy(taps, source.border.data(), pair_bytes / 2);
        std::memcpy(taps + pair_bytes / 2, source.border.data(), pair_bytes / 2);
        return {taps, taps, span_of_zeros.data()};
    }
    gather_quads(source, at, taps);
    return {taps, taps + pair_bytes * at.count, side_by_side.data()};
}

bool all_in_border(const Kernels &kernels, const TapSource &source, const TapSlice &at) {
    const auto outside = [&](const std::int32_t *positions, int side, bool wraps) {
        const auto beyond = [&](int least, int most) {
            return most <= -subtexels || (!wraps && least >= side * subtexels);
        };
        if (!beyond(positions[0], positions[0])) {
            return false;
        }
        const auto [least, most] = range_of(kernels, positions, at.count);
        return beyond(least, most);
    };
    return outside(at.x, source.levels[0].width, source.wraps_x) ||
           outside(at.y, source.levels[0].height, source.wraps_y);
}

bool is_scattered(const TapSource &source, const TapSlice &at) {
    constexpr std::ptrdiff_t near_caches = 1 << 20;
    constexpr int far = 4 * subtexels;
    const auto jumps = [&](int i) {
        return std::abs(at.x[i + 1] - at.x[i]) + std::abs(at.y[i + 1] - at.y[i]) > far;
    };
    const Level &level = source.levels[0];
    return std::abs(level.pitch) * level.height > near_caches && jumps(0) && jumps(at.count / 2);
}

void prefetch_every_tap(const TapSource &source, const TapSlice &at) {
    const TapPairs pairs = pairs_in_place(source, at);
    for (const std::int32_t offset : std::span(at.ahead, at.count)) {
        __builtin_prefetch(pairs.top + offset + source.texel_bytes);
        __builtin_prefetch(pairs.bottom + offset + source.texel_bytes);
    }
}

void gather_nearest(const TapSource &source, const TapSlice &at, std::byte *taps) {
    with_texel_bytes(source.texel_bytes, [&](auto bytes) {
        using Move = Mover<bytes>;
        const Level level = source.levels[0];
        std::byte *const to = taps;
        for (int i = 0, end = at.count; i < end; ++i) {
            const std::byte *from =
                at.offset[i] != at_edge
                    ? source.layout.base + at.offset[i]
                    : Move::texel(source, level, first_tap(at.x[i]), first_tap(at.y[i]));
            Move::one(from, to + i * Move::slot);
        }
    });
}

void gather_quads(const TapSource &source, const TapSlice &at, std::byte *taps) {
    const int count = at.count;
    with_texel_bytes(source.texel_bytes, [&](auto bytes) {
        using Move = Mover<bytes>;
        constexpr std::ptrdiff_t step = 2 * Move::slot;
        std::byte *const bottom = taps + count * step;
        for (int i = 0; i < count;) {
            i = Move::inner_quads(source.layout, at.offset, at.ahead, i, count, taps, bottom);
            const int end = source.layout.offsets.width == 0 ? count : std::min(i + group, count);
            for (; i < end; ++i) {
                Move::quad(source, source.levels[source.level_of[i]], at.x[i], at.y[i],
                           taps + i * step, bottom + i * step);
            }
        }
    });
}

} // namespace texq
