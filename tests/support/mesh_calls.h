// Short ways to draw meshes.
#pragma once

#include "corpus/mesh_jobs.h"
#include "io/mesh/shapes.h"
#include "tests/support/calls.h"

namespace texq::test {

constexpr TexelFormat float_grey{TEXQ_TYPE_FLOAT, 1};

bool is_on_the_cpu(const ContextHandle &context);
// The library on each of the CPU's back ends.
std::vector<std::pair<std::string, std::unique_ptr<Engine>>> cpu_engines();

// These leave the job's own destination alone.
Pixels rendered(const Pixels &image, Rendering job);
Pixels mapped(Rendering job);
// Each back end against the reference, between guard pages.
void check_rendering(const Pixels &image, const Rendering &job, Random &random);

// Two triangles over a frame, with v down.
TriangleMesh quad(float width, float height);
CameraMatrix looking_from(const std::array<double, 3> &eye, int side, double near_distance = 0.01);

float value_at(const Pixels &floats, int x, int y, int channel = 0);
// In stored numbers.
double largest_difference(const Pixels &a, const Pixels &b);

} // namespace texq::test
