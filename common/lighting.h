// What the kernels of image-based lighting must agree on with the runtime.
#pragma once

namespace texq {

// A cell has a row for each of red, green, blue and 1, summed by solid angle. As *moments*, a row
// is that times x, y, z and 1. As *lights*, its first three numbers are made a unit vector.
constexpr int cell_rows = 4;
constexpr int cell_numbers = 4 * cell_rows;

// Texels are filtered in squares of this side, which share a list of cells.
constexpr int lighting_tile_side = 8;

constexpr int harmonics = 9;

} // namespace texq
