// What the kernels and the runtime that calls them must agree on. No Halide types here.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace texq {

enum class TexelType : std::int32_t { u8, u16, f16, f32 };
enum class AddressMode : std::int32_t {
    wrap = 1,
    clamp,
    mirror,
    mirror_once,
    border,
    mirror_101,
    // The rest come with a projection. Past an edge, a tap's texel depends on both of its indices.
    cube,
    octahedral,
    over_poles, // down an equirect, for the wide filters
    poles       // the same for a quad, whose outer taps lie on the poles
};
constexpr bool is_spherical(AddressMode mode) {
    return mode >= AddressMode::cube;
}

// Kernels over a span of samples run in whole blocks, so callers pad their arrays to this.
constexpr int block_samples = 16;
// Mips' fast paths run on the caller's rows, unpadded, and need at least this many output texels.
constexpr int shortest_fast_row = 64;

// A position counts 1/256 texels from the centre of texel 0.
constexpr int subtexel_bits = 8;
constexpr int subtexels = 1 << subtexel_bits;
// In place of a position across: the sample is the border colour, whatever the modes.
constexpr std::int32_t hidden_position = INT32_MIN;
// What addressing makes of it under a spherical mode, which has real taps just outside a level.
constexpr std::int32_t hidden_on_sphere = -(1 << 30);

// Level 0 may be cut into upright ribbons of this many texels.
constexpr int ribbon_bits = 3;

// With x and y counted from (left, top), a texel's offset is
// y * pitch + x * texel_bytes + (x >> ribbon_bits) * ribbon_gap.
struct OffsetRule {
    std::int32_t left;
    std::int32_t top;
    std::int32_t pitch;
    std::int32_t texel_bytes;
    std::int32_t ribbon_gap;
};

// The texture that a coordinate kernel locates samples in, and how.
struct LevelParams {
    std::int32_t width;
    std::int32_t height;
    AddressMode mode_x;
    AddressMode mode_y;
    std::int32_t bilinear;     // 0 locates the nearest texel
    std::int32_t nan_bits = 0; // the float that a NaN coordinate counts as
};

// The term of a projection that multiplies its rows where w is negative: -1 to draw there, else 1.
constexpr int behind_horizon_term = 17;

enum class TexelFilter : std::int32_t {
    nearest = 1,
    bilinear = 2,
    bicubic = 4,
    sharp = 6,
    opencv_cubic = 7,
    opencv_lanczos4 = 8
};
// Whether its taps are more than a quad.
constexpr bool is_wide(TexelFilter filter) {
    return filter >= TexelFilter::bicubic;
}
enum class MipFilter : std::int32_t { none = 1, nearest, linear };

// Its bits are for a reference that is less than a value, equal to it and greater than it.
enum class Compare : std::int32_t {
    none,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal
};

constexpr int longest_chain = 19;
constexpr int most_anisotropy = 16;
// LODs count 1/256 levels, and stay within this many levels of 0.
constexpr int farthest_lod = 64;

// How a sample's LOD or derivatives choose its levels and filter.
struct LodRules {
    std::int32_t bias;
    std::int32_t least;
    std::int32_t most;
    std::int32_t last_level;
    std::int32_t anisotropy;
    TexelFilter magnify;
    TexelFilter minify;
    MipFilter mip;
};

// A footprint's detail is its LOD within the chain, with its count of probes above these bits. A
// count of 0 stands for one probe with the magnification filter. Under the sharp filter, the count
// and the two steps between probes give way to an ellipse's height, width and shear.
constexpr int detail_lod_bits = 16;

// How a span's details choose between the two levels that it reads. The coarser one has the share
// (min(lod, last) - finer) & mask.
struct LevelPair {
    std::int32_t last;
    std::int32_t finer;
    std::int32_t mask;
};

// The addresses that offsets count from, for the upper taps and the lower ones of each side. The
// last side that a span has is its finer level.
using TapRows = std::array<std::array<std::uint64_t, 2>, 2>;

// The words that hold a pair of taps, when they are fetched by permutes.
constexpr int pair_words(int texel_bytes) {
    return (2 * texel_bytes + 3) / 4;
}

// As a blend kernel goes through a block of samples, it asks the cache for this many lines that its
// caller will need next. Asking for them all at once would stall until most had arrived.
constexpr int hints_per_block(int slot_bytes, bool one_turn) {
    return one_turn ? std::clamp(slot_bytes, 4, 16) : std::clamp(2 * slot_bytes, 8, 16);
}

// Samples handled at a time: few enough that every stage's arrays stay in the first-level cache.
constexpr int span_samples = 256;
// Samples that are one probe on level 0 have fewer arrays, so more of them go together.
constexpr int simple_span_samples = 2 * span_samples;
// Each of a span's sums is an array of span_samples: four channels, then three colours weighted by
// alpha.
constexpr int first_weighted_sum = 4;

// The samples on each side of a map's pixel that its derivatives may come from.
constexpr int map_reach = 2;

// A point counts 2^-29 textures: 1/2048 of a texel on the longest side.
constexpr int point_bits = 29;
constexpr int point_unit = 1 << point_bits;
// In place of a point's u: the sample is the border colour, whatever the modes.
constexpr std::int32_t hidden_point = INT32_MIN;

// Affine coefficients count 2^-32 texels.
constexpr int affine_fraction_bits = 32;
// Texels that one tile may span along a source axis; past this, 32-bit positions overflow.
constexpr std::int64_t longest_affine_tile = 1 << 20;

// Where a tile's first pixel is, in 1/256 texels and a rest in 2^-32 texels.
struct AffineStart {
    std::int32_t x;
    std::int32_t x_rest;
    std::int32_t y;
    std::int32_t y_rest;
};

// The weights of every filter total this.
constexpr double total_weight = 1 << 24;
constexpr int box_axis_weight = 4096;

// Wider kernels have one bit less on each axis, so that an 8-bit sum with its overshoot fits 32
// bits.
constexpr int wide_axis_weight = 2048;
// On an even side, the widest kernel has this many pairs of taps with equal weights.
constexpr int wide_tap_pairs = 6;

// Linear light counts 1/65535 for 8-bit sRGB results and 2^-24 for all others.
constexpr int linear16_unit = 65535;
constexpr int linear24_unit = 1 << 24;
// No two steps of the 8-bit sRGB curve are closer than 2^4 linear values. So for linear value v,
// the code is (srgb_steps[v >> 4] + v) >> 4 in 16 bits, from a table that fits the first-level
// cache.
constexpr int srgb_step_bits = 4;
// The 16-bit sRGB encoder interpolates between 65537 knots, from linear values with four more bits.
constexpr int knot_fraction_bits = 12;
constexpr int linear28_unit = 65536 << knot_fraction_bits;

// Three channels travel in four slots, so that a texel never straddles vector lanes.
constexpr int slots_for(int channels) {
    return channels == 3 ? 4 : channels;
}

// Coordinates in texels are cut to halves of a subtexel, which is all that rounding to one needs.
constexpr int texel_steps = 2 * subtexels;
// The side that locate_texels needs.
constexpr int shortest_side_for_texels = 16;

// A mesh is drawn in square tiles of one span, as facets: its triangles, or what clipping leaves.
constexpr int mesh_tile_side = 16;
constexpr std::int32_t no_facet = -1;
// A facet's row in a table: three interpolants, or three corners' vectors.
constexpr int facet_terms = 9;
constexpr int most_facets = 1 << 27;

// Unit vectors, the weights of a triangle's corners and brightness count this.
constexpr int vector_bits = 15;
constexpr int vector_unit = 1 << vector_bits;

// Parallax goes down from white, at this height, to black in equal steps.
constexpr int height_unit = 1 << 16;
constexpr int parallax_steps = 16;

} // namespace texq
