// Filters a span of points with any footprints: on several levels, with several probes, or bicubic.
#pragma once

#include "runtime/sample/footprints.h"

namespace texq {

// As generators/math/addressing.h defines them.
struct Points {
    SpanOf<std::int32_t> u;
    SpanOf<std::int32_t> v;
};

// From coordinates in the sampler's space. Counts are whole blocks.
void points_from_coordinates(const Sampler &sampler, int coordinate_type, const void *u,
                             const void *v, int count, Points &points);

// One probe each, on level 0.
void locate_points(const Sampler &sampler, TexelFilter kind, const Points &points, int count,
                   TapSpan &at);

void filter_points(const Sampler &sampler, const Points &points, const Footprints &footprints,
                   std::byte *results);

} // namespace texq
