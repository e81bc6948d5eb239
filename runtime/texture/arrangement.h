// A texture's layers and projection, checked. Its *slices* are the faces of all its layers.
#pragma once

#include "common/projections.h"
#include "runtime/image/image.h"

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

    [[nodiscard]] int slices() const { return layers * faces(); }

    int layers = 1;
    bool corner_aligned = false;
    bool mirrored = false;
};

} // namespace texq
