// Written at build time by generators/image/filter_tables_main.cpp.
#pragma once

#include "common/resampling.h"

namespace texq {

extern const std::array<std::array<std::int32_t, knots_per_shape>, shape_radii.size()> shape_knots;
extern const std::array<float, std::size_t{3} * subtexels * phase_weights> square_phases;

} // namespace texq
