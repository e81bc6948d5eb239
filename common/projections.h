// What the kernels that turn pixels into directions, and directions into points, must agree on with
// the runtime. docs/sphere-arithmetic.md defines the terms.
#pragma once

#include <array>
#include <cstdint>

namespace texq {

enum class ProjectionKind : std::int32_t {
    flat,
    equirect,
    cube,
    eac,
    octahedral,
    fisheye,
    dual_fisheye,
    view
};
constexpr int projection_kinds = 8;
constexpr int cube_faces = 6;

constexpr bool has_faces(ProjectionKind kind) {
    return kind == ProjectionKind::cube || kind == ProjectionKind::eac;
}

// A picture whose pixels are given directions.
struct FrameTerms {
    ProjectionKind kind;
    std::int32_t width; // of one face or lens
    std::int32_t height;
    std::array<float, 2> half_pixel; // across and down, in the projection's own units
    float rim;                       // of a fisheye's circle, in turns
    std::array<float, 9> rotation;   // row by row, from the camera to the world
};

// A texture that directions are looked up in.
struct LookupTerms {
    ProjectionKind kind;
    float x_sign;
    std::array<float, 2> to_points; // from the projection's own units
    std::array<float, 2> to_texels;
    float rim;
    float anisotropy; // the sampler's largest
};

// A direction has three values, and with its derivatives across and down, nine.
constexpr int direction_values = 3;
constexpr int values_with_derivatives = 9;

// How a GPU keeps a sample between the launch that finds it and the one that filters it.
struct FoundSample {
    std::int32_t u;
    std::int32_t v;
    std::int32_t slice;
    float reference;
    std::array<float, 4> details; // a LOD, or derivatives in texels
};

} // namespace texq
