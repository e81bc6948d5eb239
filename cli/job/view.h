// The camera and light that show a mesh.
#pragma once

#include "cli/job/options.h"
#include "io/mesh/triangle_mesh.h"

namespace texq::cli {

struct View {
    // Without an eye, the ball that holds the mesh just fits the frame from any side.
    View(const TriangleMesh &mesh, const ViewOptions &options, const Size &frame);

    // They point into this.
    [[nodiscard]] texq_render_options render_options(bool lit) const;

    CameraMatrix camera{};
    Triple light{};
    float ambient;
};

} // namespace texq::cli
