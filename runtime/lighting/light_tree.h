// A sky as cubes of cells, from fine to coarse. Each cell is a point of light for each colour, at
// the centre of that colour's energy. So a far cell can stand for all that it holds, even a sun.
#pragma once

#include "common/vector3.h"
#include "runtime/lighting/sky.h"

namespace texq {

// A square of a cube's face, in texels.
struct FaceSquare {
    // A point so many texels from its corner, along the face's own axes: across, down and out.
    [[nodiscard]] Vector3 at(double across, double down) const;

    int face;
    int x;
    int y;
    int side; // of the face
};

class LightTree {
  public:
    // For lobes of that alpha, or wider.
    LightTree(const Sky &sky, double alpha);

    // Lists the cells for a tile of texels that starts at `first`. It needs room for leaves().
    int choose(const FaceSquare &first, double alpha, std::int32_t *listed) const;

    // The finest cells come first.
    [[nodiscard]] const float *lights() const {
        return reinterpret_cast<const float *>(cells_.get());
    }
    [[nodiscard]] int leaves() const { return cube_faces * side_ * side_; }

  private:
    struct Search;

    [[nodiscard]] int index_of(const FaceSquare &cell) const;
    [[nodiscard]] float *numbers_of(int index) const;

    int side_;
    Block cells_;
};

} // namespace texq
