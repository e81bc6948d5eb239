// Warp matrices. Only IEEE operations in a fixed order, so that they are the same everywhere.
#pragma once

#include "common/matrix3.h"

#include <cstdint>

namespace texq {

// For source x and then y, in 2^-32 texels: the change per half pixel across, the change per half
// pixel down, and the constant.
using AffineMap = std::array<std::int64_t, 6>;

// The three rows of a matrix from pixels to points, whose w is positive on the side that is drawn;
// then a gradient and a constant for each of ux, vx, uy and vy; then the behind_horizon_term.
// Whatever multiplies a pixel's position has 33 bits, so the product is exact.
using Projection = std::array<double, 18>;

// Checks `given`, and returns a destination-to-source matrix that ends in 0, 0, 1 if it is affine.
Matrix to_source(const double *given, bool from_destination);

// For pixels up to `farthest_x` and `farthest_y` from the origin.
AffineMap affine_map(const Matrix &m, double farthest_x, double farthest_y);
// Points count the `counted` sides, which may differ from the source's own.
Projection projection(const Matrix &to_source, int width, int height,
                      const std::array<int, 2> &counted, int horizon);

Matrix corner_pin(double width, double height, const double *corners);
Matrix rotation(double degrees, double from_x, double from_y, double to_x, double to_y);

} // namespace texq
