// Makes the voxels of a destination, a box at a time. One thread keeps it for a run of boxes.
#pragma once

#include "runtime/volume/tile_positions.h"

namespace texq {

class Interpolator {
  public:
    Interpolator(const Resampling &job, Arena &arena);

    // Of the boxes that suit it.
    static Indices brick_sides(const Resampling &job, const Indices &shape);

    // `to` starts at the destination's index `first`.
    void draw(const Indices &first, const Volume &to);

  private:
    // In voxels. The taps that one tile gathers always fit.
    static constexpr std::int64_t window_room = std::int64_t{64} * tile_voxels;

    static constexpr int most_hints = tile_voxels / block_samples * voxel_hints_per_block;

    // Where the kernels read some taps, of which the first is at `origin`.
    struct Taps {
        std::byte *origin;
        Indices strides;
    };

    // For a diagonal matrix. False if its taps do not fit the window.
    bool draw_by_axes(const Indices &first, const Volume &to);
    // `to` may be smaller than the tile.
    void draw_tile(const VoxelBox &tile, const Volume &to);
    void copy_nearest(const VoxelBox &tile, const Volume &to);
    bool sum_inside(const VoxelBox &tile);
    void sum_anywhere(const VoxelBox &tile);
    void gather();
    // Nothing if the taps should be gathered. It may widen the reach.
    std::optional<Taps> fetch(VoxelBox &reach, std::int64_t voxels);
    // Asks for the line at so many bytes past the end of each row.
    void hint(const Volume &rows, std::int64_t later);
    void sum(const Taps &taps, std::int64_t voxels);

    const Resampling &job_;
    TilePositions positions_;
    std::byte *sums_;
    std::byte *window_;
    std::byte *staging_;
    std::byte *plane_; // these two are for draw_by_axes()
    std::byte *lines_;
    std::int64_t ahead_ = 0; // bytes from a tile's taps to the next one's
    std::uint64_t *hints_;
    int hinted_ = 0;
};

} // namespace texq
