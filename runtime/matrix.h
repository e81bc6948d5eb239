// Warp matrices. Only IEEE operations in a fixed order, so that they are the same everywhere.
#pragma once

#include <array>
#include <cstdint>

namespace texq {

using Matrix = std::array<double, 9>;

// For source x and then y, in 2^-32 texels: the change per half pixel across, the change per half
// pixel down, and the constant.
using AffineMap = std::array<std::int64_t, 6>;

// Checks `given` and returns the map from a width x height destination to its source.
AffineMap affine_map(const double *given, bool from_destination, int width, int height);

Matrix rotation(double degrees, double from_x, double from_y, double to_x, double to_y);

} // namespace texq
