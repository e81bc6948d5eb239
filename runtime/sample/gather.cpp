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

    // Returns whether the tap is then inside.
    bool wrap_into(const Level &level, int &x, int &y) const {
        x = x == level.width && wraps_x ? 0 : x;
        y = y == level.height && wraps_y ? 0 : y;
        return x >= 0 && x < level.width && y >= 0 && y < level.height;
    }

    // addressed() gives the level with what lies round it.
    template <typename Addressed>
    void copy(const Level &level, const Addressed &addressed, int x, int y, std::byte *to) const {
        const bool inside = wrap_into(level, x, y);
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

// The same for a flat texture whose levels are in pages.
template <int Bytes> class PagedFinder {
  public:
    explicit PagedFinder(const Sampler &sampler)
        : plain_(sampler), reader_(*sampler.pages()), levels_(sampler.levels().data()),
          flipped_(sampler.settings().v_up) {}

    void copy(int index, int x, int y, std::byte *to) {
        const Level &level = levels_[index];
        std::memcpy(to,
                    plain_.wrap_into(level, x, y)
                        ? reader_.texel(index, x, flipped_ ? level.height - 1 - y : y)
                        : plain_.border,
                    Bytes);
    }

    void copy_quad(int index, int x, int y, std::byte *upper, std::byte *lower) {
        const Level &level = levels_[index];
        if ((x | y) >= 0 && x < level.width - 1 && y < level.height - 1) [[likely]] {
            const Box quad = Box::at(x, flipped_ ? level.height - 2 - y : y, 2, 2);
            if (const Page &page = reader_.page(index, quad); page.box.holds(quad)) [[likely]] {
                const std::byte *const first = reader_.address(page, x, quad.y.least);
                std::memcpy(flipped_ ? lower : upper, first, 2 * std::size_t{Bytes});
                std::memcpy(flipped_ ? upper : lower, first + page.pitch, 2 * std::size_t{Bytes});
                return;
            }
        }
        copy(index, x, y, upper);
        copy(index, x + 1, y, upper + Bytes);
        copy(index, x, y + 1, lower);
        copy(index, x + 1, y + 1, lower + Bytes);
    }

  private:
    Finder<Bytes> plain_;
    PageReader reader_;
    const Level *levels_;
    bool flipped_;
};

// Out of line, so that their frames are not on the stack when they are not needed.

[[gnu::noinline]] void nearest_from_pages(const Gather &gather, std::byte *slots) {
    with_texel_bytes(gather.sampler.format().texel_bytes(), [&](auto bytes) {
        constexpr std::ptrdiff_t slot = std::bit_ceil(unsigned{bytes});
        PagedFinder<bytes> finder(gather.sampler);
        const Positions at = gather.at;
        for (int i = 0; i < at.count; ++i) {
            finder.copy(gather.level, at.x[i] >> subtexel_bits, at.y[i] >> subtexel_bits,
                        slots + i * slot);
        }
    });
}

[[gnu::noinline]] void quads_from_pages(const Gather &gather, std::byte *taps) {
    with_texel_bytes(gather.sampler.format().texel_bytes(),
                     [own = gather, at = gather.at, taps](auto bytes) {
                         constexpr std::ptrdiff_t pair = 2 * std::ptrdiff_t{decltype(bytes)::value};
                         PagedFinder<bytes> finder(own.sampler);
                         for (int i = 0; i < at.count; ++i) {
                             finder.copy_quad(own.level_of == nullptr ? own.level : own.level_of[i],
                                              at.x[i] >> subtexel_bits, at.y[i] >> subtexel_bits,
                                              taps + i * pair, taps + (at.count + i) * pair);
                         }
                     });
}

} // namespace

void Gather::nearest(std::byte *slots) const {
    if (sampler.pages() != nullptr) {
        nearest_from_pages(*this, slots);
        return;
    }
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
    if (sampler.pages() != nullptr) {
        quads_from_pages(*this, taps);
        return;
    }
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
