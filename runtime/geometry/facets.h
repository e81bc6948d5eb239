// A mesh's triangles as a camera sees them: clipped, snapped, and turned into interpolants over
// pixels.
#pragma once

#include "runtime/core/table.h"
#include "runtime/geometry/camera.h"
#include "runtime/geometry/mesh.h"
#include "runtime/image/image.h"

namespace texq {

struct Facet {
    // For each side, its gradients and constant: their sum is negative at a pixel outside it.
    std::array<std::array<std::int64_t, 3>, 3> edges;
    Interpolant depth;
    // The first and last pixels of the frame that it may cover.
    int left;
    int right;
    int top;
    int bottom;
    int triangle;
    bool clockwise; // on the screen
};

// The interpolants of two values over w, and of 1 over w.
using PerspectiveInterpolants = std::array<Interpolant, 3>;

struct Facets {
    Facets(const Allocator &allocator, const Mesh &mesh, const Camera &camera, const Level &frame,
           bool with_weights);

    Table<Facet> shapes;
    Table<PerspectiveInterpolants> uvs;
    Table<PerspectiveInterpolants> weights; // of the second and third corners of its triangle
};

} // namespace texq
