// Only IEEE operations in a fixed order, since sin() and cos() differ between machines.
#pragma once

#include <array>

namespace texq {

std::array<double, 2> cosine_and_sine(double degrees);

} // namespace texq
