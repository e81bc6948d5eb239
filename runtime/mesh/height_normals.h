// Makes a normal map from a height map: "Normals from heights" in docs/mesh-arithmetic.md.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

void normals_from_heights(Context &context, const Image &heights, double scale,
                          const texq_normal_options &options, const Image &destination);

} // namespace texq
