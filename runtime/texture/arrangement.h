// A texture's layers, projection or depth, checked. Its *slices* are the faces of all its layers,
// or the pictures of a 3D texture.
#pragma once

#include "common/projections.h"
#include "runtime/image/levels.h"

namespace texq {

// A projection with its field of view, for a picture of some size.
struct Optics {
    Optics() = default;
    // The size is that of one layer, and `role` names the picture in refusals.
    Optics(std::int32_t projection, double degrees, int width, int height, const char *role);

    bool operator==(const Optics &) const = default;

    [[nodiscard]] int faces() const { return has_faces(kind) ? cube_faces : 1; }

    ProjectionKind kind = ProjectionKind::flat;
    double fov = 0;
};

struct Arrangement : Optics {
    Arrangement() = default;
    // For a first image of that size.
    Arrangement(const texq_texture_options &options, int width, int height);

    bool operator==(const Arrangement &) const = default;

    [[nodiscard]] int slices() const { return depth > 0 ? depth : layers * faces(); }
    [[nodiscard]] Slicing slicing() const { return {slices(), depth > 0}; }

    int layers = 1;
    int depth = 0; // of level 0, and above 0 only in a 3D texture
    bool corner_aligned = false;
    bool mirrored = false;
};

} // namespace texq
