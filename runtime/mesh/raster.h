// Finds the nearest facet at each pixel, a tile at a time. Nothing hidden is ever textured.
#pragma once

#include "runtime/geometry/facets.h"
#include "runtime/image/general_route.h"
#include "runtime/sample/footprints.h"
#include "runtime/warp/tiles.h"

namespace texq {

constexpr TileShape mesh_tile{mesh_tile_side, mesh_tile_side};

// Two values for each pixel of a tile, and their derivatives.
struct Coordinates {
    ChannelSpan u;
    ChannelSpan v;
    Derivatives derivatives;
};

struct CoveredTile {
    void interpolate(const Kernels &kernels, const Table<PerspectiveInterpolants> &interpolants,
                     Coordinates &at) const;

    [[nodiscard]] bool is_empty() const { return spare == span_samples; }

    SpanOf<std::int32_t> facets;
    Corner corner;
    bool is_full;
    int spare; // the first pixel that has a facet
};

class Raster {
  public:
    Raster(Context &context, const Facets &facets, const Level &frame);

    // On the context's threads.
    template <typename Visit> void for_each_tile(const Visit &visit) const {
        const std::int64_t across = pieces(width_, patch_width);
        const auto bands = static_cast<std::int64_t>(band_ends_.size());
        context_.threads.for_each(across * bands, [&](std::int64_t index) {
            const int left = static_cast<int>(index % across) * patch_width;
            Patch patch;
            cover({left, static_cast<int>(index / across) * mesh_tile_side}, patch);
            for (const CoveredTile &tile : patch) {
                if (tile.corner.left < width_) {
                    visit(tile);
                }
            }
        });
    }

  private:
    // Tiles that lie side by side, and are covered together.
    static constexpr int patch_tiles = 8;
    static constexpr int patch_width = patch_tiles * mesh_tile_side;
    using Patch = std::array<CoveredTile, patch_tiles>;

    struct Listed {
        std::int32_t facet;
        std::int16_t first_patch;
        std::int16_t last_patch;
    };

    void cover(Corner corner, Patch &patch) const;

    Context &context_;
    const Facets &facets_;
    int width_;
    // Each band of tiles lists the facets that reach it, in order.
    Table<Listed> listed_;
    Table<std::int64_t> band_ends_;
};

} // namespace texq
