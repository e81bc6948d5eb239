// Subdivides a mesh and raises it by a height map: "Displacement" in docs/mesh-arithmetic.md.
#pragma once

#include "runtime/geometry/mesh.h"
#include "runtime/texture/texture.h"

namespace texq {

void displace(const Texture &heights, const texq_sampler &settings, const Mesh &mesh,
              const texq_displacement &displacement);

} // namespace texq
