// Where the voxels of one tile of a destination lie in the source.
#pragma once

#include "runtime/volume/resampling.h"

#include <bit>

namespace texq {

// Of the tiles of a box, which have up to `most` voxels. Sides are powers of two, and a row is
// whole blocks.
Indices tile_sides(const Indices &shape, bool planes, int most = tile_voxels);

// Each array is packed in the tile's shape, which may reach past the destination's.
class TilePositions {
  public:
    TilePositions(const Resampling &job, Arena &arena);

    void locate(const VoxelMapping &mapping, const VoxelBox &tile);
    // Along one axis alone, for a diagonal matrix.
    void locate_along(int axis, std::int64_t first, int some, std::int32_t *own_outside);
    // The taps of the tile that was located.
    [[nodiscard]] VoxelBox reach() const;
    // Of first taps, in voxels with these strides, from the one at `first`.
    void find_offsets(const Indices &first, const Indices &strides) const;
    // Copies each voxel's taps, in reading order, and packs them in `taps`. Those in the border are
    // left as they are.
    void gather(std::byte *taps) const;
    // Gives those a voxel of so many bytes.
    void fill_border_taps(const void *voxel, std::ptrdiff_t bytes, std::byte *taps) const;
    // The same for the tile's own voxels that are outside.
    void fill_outside(const void *voxel, std::ptrdiff_t bytes, std::byte *voxels) const;

    int count = 0;
    std::array<std::int32_t *, 3> indices{}; // of first taps
    std::array<std::byte *, 3> fractions{};
    std::int32_t *outside;
    std::int32_t *offsets;

  private:
    template <int Bytes, int Taps> void gather_as(std::byte *taps) const;
    [[nodiscard]] VoxelBox taps_of(int voxel) const;

    const Resampling &job_;
    std::array<BoundaryRules, 3> rules_;
    std::int32_t *zeros_;
    double *coordinates_;
    std::byte *staging_;
};

inline VoxelOffsetRule offset_rule(const Indices &first, const Indices &strides) {
    VoxelOffsetRule rule{};
    for (int axis = 0; axis < 3; ++axis) {
        rule.first[axis] = static_cast<std::int32_t>(first[axis]);
        rule.strides[axis] = static_cast<std::int32_t>(strides[axis]);
    }
    return rule;
}

// A tile's first index, as the kernels take it.
inline std::array<double, 3> corner_of(const VoxelBox &tile) {
    return {static_cast<double>(tile.first[0]), static_cast<double>(tile.first[1]),
            static_cast<double>(tile.first[2])};
}

inline Rows rows_of(const VoxelBox &tile) {
    return {static_cast<int>(tile.sides[0] * tile.sides[1]), static_cast<int>(tile.sides[2])};
}

inline std::uint32_t height_bits_of(const VoxelBox &tile) {
    return std::countr_zero(static_cast<std::uint64_t>(tile.sides[1]));
}

} // namespace texq
