// Draws meshes: "Triangles" and "Surfaces" in docs/mesh-arithmetic.md.
#pragma once

#include "runtime/mesh/surface.h"

namespace texq {

void render(const Texture &texture, const texq_sampler &settings, const Mesh &mesh,
            const Camera &camera, const Material &material, const std::array<float, 4> &background,
            const Image &destination);

void render_stmap(Context &context, const Mesh &mesh, const Camera &camera, const Image &map);

} // namespace texq
