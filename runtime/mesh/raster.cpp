#include "runtime/mesh/raster.h"

#include <limits>
#include <utility>

namespace texq {

namespace {

constexpr int block_rows = block_samples / mesh_tile_side;

// Whether one edge has all these pixels outside it.
bool misses(const Facet &facet, int left, int right, int top, int bottom) {
    return std::any_of(facet.edges.begin(), facet.edges.end(), [&](const auto &edge) {
        const auto [across, down, constant] = edge;
        return across * (across > 0 ? right : left) + down * (down > 0 ? bottom : top) + constant <
               0;
    });
}

void summarise(const Kernels &kernels, CoveredTile &tile) {
    const auto [least, most] = range_of(kernels, tile.facets.data(), span_samples);
    tile.is_full = least != no_facet;
    tile.spare = most == no_facet ? span_samples : 0;
    while (!tile.is_empty() && tile.facets[tile.spare] == no_facet) {
        ++tile.spare;
    }
}

} // namespace

void CoveredTile::interpolate(const Kernels &kernels,
                              const Table<PerspectiveInterpolants> &interpolants,
                              Coordinates &at) const {
    kernels.interpolate(Arg(interpolants.data()), Arg(facets), spare, corner.left, corner.top,
                        Arg(at.u, span_samples), Arg(at.v), Arg(at.derivatives.ux),
                        Arg(at.derivatives.vx), Arg(at.derivatives.uy), Arg(at.derivatives.vy));
}

Raster::Raster(Context &context, const Facets &facets, const Level &frame)
    : context_(context), facets_(facets), width_(frame.width), listed_(context.allocator),
      band_ends_(pieces(frame.height, mesh_tile_side), context.allocator) {
    const auto for_each_listing = [&](const auto &visit) {
        for (std::int32_t index = 0; const Facet &facet : facets.shapes) {
            const Listed listed{index++, static_cast<std::int16_t>(facet.left / patch_width),
                                static_cast<std::int16_t>(facet.right / patch_width)};
            for (int band = facet.top / mesh_tile_side; band <= facet.bottom / mesh_tile_side;
                 ++band) {
                visit(band_ends_[band], listed);
            }
        }
    };
    for_each_listing([](std::int64_t &count, const Listed & /*listed*/) { ++count; });
    std::int64_t total = 0;
    for (std::int64_t &end : band_ends_) {
        total += std::exchange(end, total);
    }
    if (std::cmp_greater(total, listed_.max_size())) {
        throw std::bad_alloc();
    }
    listed_.resize(total);
    for_each_listing([&](std::int64_t &end, const Listed &listed) { listed_[end++] = listed; });
}

// Out of line, so that the depths are off the stack while a tile is filtered.
[[gnu::noinline]] void Raster::cover(Corner corner, Patch &patch) const {
    std::array<ChannelSpan, patch_tiles> depths;
    for (int tile = 0; tile < patch_tiles; ++tile) {
        depths[tile].fill(std::numeric_limits<double>::infinity());
        patch[tile].facets.fill(no_facet);
        patch[tile].corner = {corner.left + tile * mesh_tile_side, corner.top};
    }
    const int band = corner.top / mesh_tile_side;
    const int column = corner.left / patch_width;
    for (std::int64_t next = band == 0 ? 0 : band_ends_[band - 1]; next < band_ends_[band];
         ++next) {
        const Listed &listed = listed_[next];
        if (column < listed.first_patch || column > listed.last_patch) {
            continue;
        }
        const Facet &facet = facets_.shapes[listed.facet];
        const int top = std::max(facet.top, corner.top) / block_rows * block_rows;
        const int bottom = std::min(facet.bottom, corner.top + mesh_tile_side - 1);
        const int first = (top - corner.top) * mesh_tile_side;
        const int count = whole_blocks((bottom + 1 - top) * mesh_tile_side);
        const int last_tile =
            std::min((facet.right - corner.left) / mesh_tile_side, patch_tiles - 1);
        for (int tile = std::max(facet.left - corner.left, 0) / mesh_tile_side; tile <= last_tile;
             ++tile) {
            const int left = patch[tile].corner.left;
            if (!misses(facet, left, left + mesh_tile_side - 1, top, bottom)) {
                Arg nearest_depths(&depths[tile][first], count);
                Arg nearest_facets(&patch[tile].facets[first]);
                context_.kernels.cover(Arg(facet.edges), Arg(facet.depth), listed.facet, left, top,
                                       nearest_depths, nearest_facets, nearest_depths,
                                       nearest_facets);
            }
        }
    }
    for (CoveredTile &tile : patch) {
        summarise(context_.kernels, tile);
    }
}

} // namespace texq
