// Fills a destination from any mapping of its pixels to the texture.
#pragma once

#include "runtime/warp/mapping.h"

#include <vector>

namespace texq {

// The defaults of warps, remaps and reprojections.
constexpr int drawing_filter = TEXQ_FILTER_ANISOTROPIC;
constexpr int reprojecting_filter = TEXQ_FILTER_SHARP;
constexpr AddressMode drawing_mode = AddressMode::border;

// Checks the destination. It expects a whole chain if the texture will get one.
class DrawingSampler : public Sampler {
  public:
    DrawingSampler(const Texture &texture, const texq_sampler &settings, const Image &destination,
                   Reading reading = Reading::picture);
};

// A mapping, with what each of its tiles needs.
struct Drawing {
    // With `every_tile`, all of them are simple ones with that filter.
    Drawing(const Tiles &cut, std::unique_ptr<Mapping> map, std::optional<TexelFilter> every_tile)
        : tiles(cut), mapping(std::move(map)),
          simple_filter(every_tile.value_or(TexelFilter::bicubic)),
          usual_kind(every_tile ? TileKind::simple : TileKind::lines) {}

    // How hard classify() looks.
    enum class Aim : std::uint8_t {
        kinds,  // only at what bounds show
        levels, // far enough to build no mips that would cost more than looking
        exact,  // at every pixel
    };

    void classify(const Locator &locator, ThreadPool &threads, Aim aim);
    [[nodiscard]] TileKind kind_of(const Tile &tile) const {
        return kinds.empty() ? usual_kind : kinds[tile.index];
    }

    // Builds the mips that a texture of one level needs, for this call only.
    void draw(Sampler &sampler, const Image &destination) const;
    // Classifies first.
    void draw_once(Sampler &sampler, const Image &destination);

    Tiles tiles;
    std::unique_ptr<Mapping> mapping;
    TexelFilter simple_filter;
    TileKind usual_kind;
    std::vector<TileKind> kinds;
    int levels = 1;
};

// The filter, if the settings alone show that every pixel is one such probe on level 0.
std::optional<TexelFilter> filter_of_every_pixel(const Settings &settings);

} // namespace texq
