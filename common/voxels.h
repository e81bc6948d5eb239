// What the kernels of volumes must agree on with the runtime. Axes are in the order of a shape.
#pragma once

#include <array>
#include <cstdint>

namespace texq {

enum class VoxelType : std::int32_t { u8, u16, i16, f32, f64, opaque };
constexpr int number_types = static_cast<int>(VoxelType::opaque);

// One row of a matrix. A position is offset + (index + origin) * step, added axis by axis.
struct PositionTerms {
    double offset;
    std::array<double, 3> steps;
    std::array<double, 3> origins;
};

// What becomes of a position along one axis. Its truths are 0 and 1.
struct BoundaryRules {
    double least; // positions are clamped to these two
    double most;
    double last;   // the last voxel's index
    double period; // 0 if nothing repeats
    double mirrors;
    double doubled; // whether a mirror repeats the voxel at its edge
    double fills;   // whether a position past the outer centres is outside
    double nearest; // whether it locates the nearest voxel, and not the one at or before
    double shift;   // from a position's voxel to its first tap
};

// An index's offset is the sum of (index - first) * stride.
struct VoxelOffsetRule {
    std::array<std::int32_t, 3> first;
    std::array<std::int32_t, 3> strides;
};

// Voxels that are handled at a time.
constexpr int tile_voxels = 1024;
// As a sum goes through a block of voxels, it asks the cache for this many lines.
constexpr int voxel_hints_per_block = 10;

// Adding this to a position rounds it to 2^-32, and leaves that fraction in the sum's low word.
constexpr double position_bias = 0x1.8p20;

// The pole of the cubic B-spline's inverse, which is sqrt(3) - 2.
constexpr double spline_pole = -0.2679491924311227;

} // namespace texq
