#include "runtime/sample/gather.h"

#include "runtime/core/copy.h"

#include <bit>
#include <cstring>

namespace texq {

namespace {

// Finds the texels of addressed positions, whose taps may lie in an imagined apron.
template <int Bytes> struct Finder {
    explicit Finder(const Sampler &sampler)
        : border(sampler.border().data()), wraps_x(sampler.settings().mode_x == AddressMode::wrap),
          wraps_y(sampler.settings().mode_y == AddressMode::wrap),
          on_sphere(is_spherical(sampler.settings().mode_y)) {}

    // addressed() gives the level with what lies round it.
    template <typename Addressed>
    void copy(const Level &level, const Addressed &addressed, int x, int y, std::byte *to) const {
        x = x == level.width && wraps_x ? 0 : x;
        y = y == level.height && wraps_y ? 0 : y;
        const bool inside = x >= 0 && x < level.width && y >= 0 && y < level.height;
        const std::byte *const from = inside ? level.row(y) + std::ptrdiff_t{x} * Bytes : border;
        std::memcpy(to, on_sphere && !inside ? addressed().past_edge(x, y) : from, Bytes);
    }

    template <typename Addressed>
    void copy_quad(const Level &level, const Addressed &addressed, int x, int y, std::byte *upper,
                   std::byte *lower) const {
        if ((x | y) >= 0 && x < level.width - 1 && y < level.height - 1) [[likely]] {
            const std::byte *const first = level.row(y) + std::ptrdiff_t{x} * Bytes;
            const std::byte *const below = first + level.pitch;
            std::memcpy(upper, first, 2 * std::size_t{Bytes});
            std::memcpy(lower, below, 2 * std::size_t{Bytes});
            return;
        }
        copy(level, addressed, x, y, upper);
        copy(level, addressed, x + 1, y, upper + Bytes);
        copy(level, addressed, x, y + 1, lower);
        copy(level, addressed, x + 1, y + 1, lower + Bytes);
    }

    const std::byte *border;
    bool wraps_x;
    bool wraps_y;
    bool on_sphere;
};

} // namespace

void Gather::nearest(std::byte *slots) const {
    with_texel_bytes(sampler.format().texel_bytes(), [&](auto bytes) {
        constexpr std::ptrdiff_t slot = std::bit_ceil(unsigned{bytes});
        const Finder<bytes> finder(sampler);
        const Level from = sampler.levels()[level];
        const Positions own = at;
        std::byte *const to = slots;
        for (int i = 0; i < own.count; ++i) {
            finder.copy(
                from, [this] { return sampler.addressed(level); }, own.x[i] >> subtexel_bits,
                own.y[i] >> subtexel_bits, to + i * slot);
        }
    });
}

void Gather::quads(std::byte *taps) const {
    with_texel_bytes(sampler.format().texel_bytes(), [&](auto bytes) {
        // Copies of everything, since a store of bytes might otherwise have changed it.
        const auto copy_all = [this, finder = Finder<bytes>(sampler), own = at,
                               to = taps](const auto &level_at) {
            constexpr std::ptrdiff_t pair = 2 * std::ptrdiff_t{decltype(bytes)::value};
            for (int i = 0; i < own.count; ++i) {
                const auto addressed = [this, i] {
                    return sampler.for_quads(level_of == nullptr ? level : level_of[i],
                                             slice_of == nullptr ? 0 : slice_of[i]);
                };
                finder.copy_quad(level_at(i), addressed, own.x[i] >> subtexel_bits,
                                 own.y[i] >> subtexel_bits, to + i * pair,
                                 to + (own.count + i) * pair);
            }
        };
        const Level *const levels = sampler.levels().data();
        if (level_of == nullptr) {
            copy_all([from = levels[level]](int) -> const Level & { return from; });
        } else if (slice_of == nullptr) {
            copy_all([levels, each = level_of](int i) -> const Level & { return levels[each[i]]; });
        } else {
            copy_all([levels, each = level_of, slices = slice_of](int i) {
                return levels[each[i]].slice(slices[i]);
            });
        }
    });
}

void copy_taps(const std::byte *base, const std::int32_t *offsets, int count,
               std::ptrdiff_t texel_bytes, std::byte *slots) {
    with_texel_bytes(texel_bytes, [=](auto bytes) {
        constexpr std::ptrdiff_t slot = std::bit_ceil(unsigned{bytes});
        // The next texel is there to be read, so a whole slot is one move.
#pragma GCC unroll 4
        for (int i = 0; i < count; ++i) {
            std::memcpy(slots + i * slot, base + offsets[i], slot);
        }
    });
}

} // namespace texq
