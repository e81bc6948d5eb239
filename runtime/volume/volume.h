// Checked descriptions of voxels in memory, and copies between them.
#pragma once

#include "common/voxels.h"
#include "runtime/image/address_mode.h"

#include <array>
#include <cstddef>
#include <functional>

namespace texq {

// For each axis, in the order of a shape.
using Indices = std::array<std::int64_t, 3>;

constexpr std::int64_t product_of(const Indices &sides) {
    return sides[0] * sides[1] * sides[2];
}

struct VoxelBox {
    Indices first;
    Indices sides;

    [[nodiscard]] bool lies_in(const Indices &shape) const {
        bool inside = true;
        for (int axis = 0; axis < 3; ++axis) {
            inside = inside && first[axis] >= 0 && first[axis] + sides[axis] <= shape[axis];
        }
        return inside;
    }
};

// A shape, cut into boxes that are counted in reading order.
class Bricks {
  public:
    Bricks(const Indices &shape, const Indices &sides);

    [[nodiscard]] std::int64_t count() const { return product_of(counts_); }
    // Those at the far faces are cut short.
    [[nodiscard]] VoxelBox operator[](std::int64_t index) const;

  private:
    Indices shape_;
    Indices sides_;
    Indices counts_{};
};

constexpr std::ptrdiff_t largest_voxel_bytes = 256;

struct Volume {
    // Of numbers, or of anything that has so many bytes.
    static Volume packed(void *voxels, const Indices &shape, VoxelType type,
                         std::ptrdiff_t opaque_bytes = 0);

    [[nodiscard]] std::byte *at(const Indices &index) const {
        return voxels + index[0] * strides[0] + index[1] * strides[1] + index[2] * strides[2];
    }
    [[nodiscard]] Volume crop(const VoxelBox &box) const {
        return {at(box.first), box.sides, strides, type, bytes};
    }
    // Another of its type, packed.
    [[nodiscard]] Volume like(void *others, const Indices &sides) const {
        return packed(others, sides, type, bytes);
    }
    [[nodiscard]] bool has_packed_rows() const { return strides[2] == bytes; }
    // Whether 32 bits reach from any voxel to any other.
    [[nodiscard]] bool has_short_offsets() const {
        return std::abs(strides[0]) * (shape[0] - 1) + std::abs(strides[1]) * (shape[1] - 1) +
                   std::abs(strides[2]) * (shape[2] - 1) <=
               INT32_MAX;
    }

    std::byte *voxels;
    Indices shape;
    Indices strides;
    VoxelType type;
    std::ptrdiff_t bytes;
};

// `role` names the volume in refusals.
Volume check_volume(const texq_volume *given, const char *role);
[[noreturn]] void refuse_shape(texq_status status, const char *role, const Indices &shape,
                               const std::string &rule);

using CopyVoxels = std::function<void(const Volume &from, const Volume &to)>;

// Both have one shape, and voxels of one size.
void copy_voxels(const Volume &from, const Volume &to);
void fill_voxels(const void *voxel, const Volume &to);
// Fills `to` from the voxel at `first` on. What lies in the border is left as it is.
void copy_addressed(const Volume &from, AddressMode mode, const Indices &first, const Volume &to,
                    const CopyVoxels &copy = copy_voxels);
// Fills those that it leaves.
void fill_border(const Indices &shape, const void *voxel, const Indices &first, const Volume &to);

} // namespace texq
