// The arguments of every GPU kernel. They travel as scalars, so that a launch uploads nothing.
#pragma once

#include "common/projections.h"
#include "common/resampling.h"

#include <array>

namespace texq {

// Item (x, y) starts at element origin + x * step + y * pitch of a buffer.
struct Placement {
    std::int32_t origin;
    std::int32_t step;
    std::int32_t pitch;
};

enum class Detail : std::int32_t { none, lods, derivatives };
enum class Answer : std::int32_t { texel, linear_float, lod, index };
// What a resize takes through its passes.
enum class Carried : std::int32_t { floats, narrow, bits };

// In place of where a texel starts: the border colour, and below that each apex of each level.
constexpr std::int32_t in_border = INT32_MAX;
constexpr std::int32_t first_apex_start = in_border - (1 << 23);

// A launch makes this many levels at most.
constexpr int levels_per_launch = 4;

// A kernel reads only the fields that its job has.
struct DeviceArguments {
    std::int32_t width; // of the output
    std::int32_t height;
    Placement output;
    std::int32_t pieces; // elements to a result
    Answer answer;

    LevelParams params;
    std::int32_t channels;
    std::int32_t srgb_channels;
    std::int32_t straight;
    std::array<std::int32_t, longest_chain> origins;
    std::array<std::int32_t, longest_chain> pitches;
    std::int32_t levels; // to make

    LodRules rules;
    std::array<std::uint32_t, 4> border;
    std::int32_t flipped;

    Placement u; // or a map, whose v follows each u
    Placement v;
    Placement details;
    Detail detail;
    std::int32_t q16;
    std::int32_t normalised;
    std::array<float, 2> texels_per_unit;

    std::int32_t left; // of a warp's region
    std::int32_t top;
    std::int32_t affine; // whether positions come from the affine map

    float colour_unit; // the number of full intensity
    LineRules lines;
    Carried carried;

    std::int32_t layers; // of a stack
    std::int32_t faces;
    Compare compare;
    Placement given_layers; // a step of 0 stands for none
    Placement references;
    FrameTerms frame;
    LookupTerms lookup; // its kind is flat unless samples have directions

    LevelParams depth; // of a 3D texture, as if it lay across; w is placed as given_layers is
    std::int32_t depth_normalised;
};

struct DeviceCall {
    DeviceArguments arguments;
    std::array<double, 18> terms; // a Projection, or a stretch and a shift for each axis
    std::array<double, 2> scales; // from sums to results: for linear channels, and for sRGB
    std::array<std::int64_t, 6> affine_map;
};

} // namespace texq
