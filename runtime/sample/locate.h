// The positions of one probe for each sample on level 0. Counts are whole blocks.
#pragma once

#include "runtime/sample/reach.h"

namespace texq {

Positions locate_points(const Locator &locator, TexelFilter kind, const std::int32_t *u,
                        const std::int32_t *v, int count, PositionSpan &to);

// From coordinates in the sampler's space. They are not addressed if the filter is wide.
Positions locate_coordinates(const Locator &locator, int coordinate_type, TexelFilter kind,
                             const void *u, const void *v, int count, PositionSpan &to);

} // namespace texq
