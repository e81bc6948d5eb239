// The ways in which files state a curve. Each gives nothing for a value that states none.
#pragma once

#include "io/picture/tags.h"

#include <functional>

namespace texq {

inline Curve linear_curve() {
    return {Curve::Kind::linear, "linear"};
}

// light(code) takes and gives 0 to 1. `name` is for a curve that is neither sRGB nor linear.
Curve measured_curve(const std::function<double(double)> &light, const std::string &name);

std::optional<Curve> gamma_curve(double gamma);
// Numbered as in ITU-T H.273, which PNG's cICP follows.
std::optional<Curve> cicp_curve(int number, bool narrow_range);
// Numbered as in the Khronos Data Format Specification, which KTX2 follows.
std::optional<Curve> khronos_curve(int number);

} // namespace texq
