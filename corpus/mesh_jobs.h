// The corpus's meshes.
#pragma once

#include "corpus/jobs.h"

namespace texq::corpus {

// Unlit, and as ST-maps.
Pictures triangles(Engine &engine, const Pixels &image, Random &random);
// Light, normal maps, parallax and displacement.
Pictures surfaces(Engine &engine, const Pixels &image, Random &random);

// Triangles that cross each other and the near plane, into a destination of this format.
Rendering random_rendering(const Pixels &image, Random &random, const TexelFormat &result);
// The same with a light, and at times either map.
Rendering random_surface(const Pixels &image, Random &random, const TexelFormat &result);

} // namespace texq::corpus
