// Fills a destination from any mapping of its pixels to the texture.
#pragma once

#include "runtime/sample/probes.h"
#include "runtime/warp/tiles.h"

namespace texq {

// Gives the pixels of the tile at a corner, row by row.
class Mapping {
  public:
    virtual ~Mapping() = default;

    // `derivatives`, in texels, may be null.
    virtual void map(Corner corner, Points &points, Derivatives *derivatives) const = 0;
    // Whether every pixel has the same derivatives.
    [[nodiscard]] virtual bool is_uniform() const { return false; }
};

void check_destination(const Texture &texture, const Image &destination);

// Checks the destination, and gives the sampler with the defaults of warps and remaps.
Sampler drawing_sampler(const Texture &texture, const texq_sampler &settings,
                        const Image &destination);

// The filter, if every pixel is known to be one nearest or one bilinear probe on level 0.
std::optional<TexelFilter> simple_filter(Sampler &sampler, const Mapping &mapping);

// Builds the mips that a texture of one level needs, for this call only.
void draw(Sampler &sampler, const Tiles &tiles, const Mapping &mapping);

} // namespace texq
