// A span's points, and the levels, filter and probes that each of them needs.
#pragma once

#include "runtime/sample/sampler.h"

namespace texq {

// As generators/math/addressing.h defines them.
struct Points {
    SimpleSpanOf<std::int32_t> u;
    SimpleSpanOf<std::int32_t> v;
};

// From coordinates in the sampler's space. Here and below, counts are whole blocks.
void points_from_coordinates(const Locator &locator, int coordinate_type, const void *u,
                             const void *v, int count, Points &points);

// Derivatives of u and v, across (x) and down (y).
struct Derivatives {
    SpanOf<float> ux;
    SpanOf<float> vx;
    SpanOf<float> uy;
    SpanOf<float> vy;
};

// Some points with their footprints, wherever those are kept.
struct Samples {
    const std::int32_t *u;
    const std::int32_t *v;
    const std::int32_t *details;
    const float *step_u;
    const float *step_v;
    int count;
    const std::int32_t *slices = nullptr; // null if they are all on the sampler's own
    const float *references = nullptr;    // for a comparison

    // Whether no two of them can share a copy of a texel.
    [[nodiscard]] bool need_own_taps() const { return slices != nullptr || references != nullptr; }
    [[nodiscard]] Samples part(int first, int some) const {
        return {u + first,
                v + first,
                details + first,
                step_u + first,
                step_v + first,
                some,
                slices == nullptr ? nullptr : slices + first,
                references == nullptr ? nullptr : references + first};
    }
};

struct Footprints {
    // Null `lods` are all 0.
    void from_lods(const Locator &locator, const void *lods, int count);
    // The scales take the derivatives of u and of v to texels.
    void from_derivatives(const Locator &locator, const Derivatives &derivatives, float u_scale,
                          float v_scale, int count);

    [[nodiscard]] Samples at(const Points &points, int count) const {
        return at(points.u.data(), points.v.data(), count);
    }
    [[nodiscard]] Samples at(const std::int32_t *u, const std::int32_t *v, int count) const {
        return {u, v, details.data(), step_u.data(), step_v.data(), count};
    }

    SpanOf<std::int32_t> details;
    SpanOf<float> step_u;
    SpanOf<float> step_v;
    SpanOf<float> reported_lod;
};

// What some samples need between them.
struct Needs {
    Needs(const Locator &locator, const std::int32_t *details, int count);

    // The filter, if every sample is one probe of it on level 0.
    [[nodiscard]] std::optional<TexelFilter> simple_filter() const;
    [[nodiscard]] int levels() const { return ((lod.most + 255) >> 8) + 1; }

    ValueRange lod{};
    int probes = 1;
    std::array<TexelFilter, 2> filters{TexelFilter::nearest,
                                       TexelFilter::nearest}; // the same twice if there is only one
};

} // namespace texq
