// One back end's kernels. generators/manifest.cmake fills the table; the generators document the
// arguments.
#pragma once

#include "common/block_search.h"
#include "common/colour_tables.h"
#include "common/kernel_contract.h"
#include "common/projections.h"
#include "common/voxels.h"
#include "runtime/core/permutes.h"
#include "runtime/core/traversal.h"

#include <HalideRuntime.h>
#include <texq/texq.h>

#include <array>
#include <cstddef>
#include <optional>

namespace texq {

constexpr int codec_index(TexelType type, bool srgb) {
    return 2 * static_cast<int>(type) + (srgb ? 1 : 0);
}

constexpr int format_index(TexelType type, int channels, bool srgb, bool straight) {
    return 2 * (4 * codec_index(type, srgb) + channels - 1) + (straight ? 1 : 0);
}

struct Kernels {
    using In = halide_buffer_t *;
    using Out = halide_buffer_t *;
    template <typename Kernel> using ByCoordinateType = std::array<Kernel *, 2>;
    template <typename Kernel> using ByCodec = std::array<Kernel *, 8>;
    // Null for a format that takes the general route.
    template <typename Kernel> using ByFormat = std::array<Kernel *, 64>;

    Traversal traversal;

    ByCoordinateType<int(In params, In u, In v, Out x, Out y)> locate;
    int (*locate_one)(In params, In rule, int u, int v, Out x, Out y, Out offset);
    int (*affine_steps)(In map, std::uint32_t width_bits, int tile_height, Out x_step, Out x_rest,
                        Out y_step, Out y_rest);
    int (*affine_starts)(In params, In map, int left, int top, Out start);
    int (*locate_affine)(In params, In start, In steps, Out x, Out y);

    ByCoordinateType<int(In params, In u, In v, bool normalised, In to_texels, Out point_u,
                         Out point_v)>
        batch_points;
    int (*project)(In params, In terms, In columns, In rows, int left, int top, Out u, Out v);
    int (*project_with_derivatives)(In params, In terms, In columns, In rows, int left, int top,
                                    Out u, Out v, Out ux, Out vx, Out uy, Out vy);
    int (*project_tamely)(In params, In terms, int left, int top, Out x, Out y);
    int (*project_tamely_with_derivatives)(In params, In terms, int left, int top, Out u, Out v,
                                           Out ux, Out vx, Out uy, Out vy);
    int (*split_map)(In map, int channels, int pitch, Out u, Out v);
    int (*map_derivatives)(In u, In v, int pitch, float u_scale, float v_scale, Out ux, Out vx,
                           Out uy, Out vy);
    int (*centres)(int first, int size, Out centres);

    int (*range_of)(In values, int blocks, int rows, int pitch, Out range);
    int (*box_of)(In x, In y, int blocks, int rows, int pitch, Out ranges);
    int (*range_of_halves)(In words, int blocks, std::uint32_t mask, Out ranges);

    // For probes, and for the sharp filter.
    std::array<int (*)(In params, In rules, In lods, Out details, Out step_u, Out step_v,
                       Out reported_lod),
               2>
        footprint_of_lod;
    // For a largest anisotropy of 1, for a larger one, and for the sharp filter.
    std::array<int (*)(In params, In rules, In ux, In vx, In uy, In vy, float u_scale,
                       float v_scale, Out details, Out step_u, Out step_v, Out reported_lod),
               3>
        footprint_of_derivatives;
    int (*locate_texels)(In params, In u, In v, int shift_x, int shift_y, Out x, Out y);
    int (*locate_points)(In params, In u, In v, Out x, Out y);
    using Place = int(In params, In rules, In u, In v, In details, In step_u, In step_v, int level,
                      int last_level, int most_probes, Out x, Out y);
    Place *place_probes;
    Place *place_probes_apart;
    int (*place_slices)(In params, In x, In y, In z, In details, int level, int last_level,
                        Out moved_x, Out moved_y, Out slices, Out slice_details, Out shares);
    int (*add_share)(In sums, In shares, In before, Out after);
    int (*address)(In params, In x, In y, int across, int down, int kept_bits, Out addressed_x,
                   Out addressed_y);
    int (*tap_offsets)(In rule, In x, In y, Out offsets);
    int (*texel_index)(In params, In x, In y, In slices, bool flipped, Out indices);

    template <typename Kernel> using ByProjection = std::array<Kernel *, projection_kinds>;
    int (*tame_directions)(In given, In slopes, Out x, Out y, Out z);
    int (*tame_directions_with_derivatives)(In given, In slopes, Out, Out, Out, Out, Out, Out, Out,
                                            Out, Out);
    ByProjection<int(In frame, int left, int top, std::uint32_t width_bits, Out hidden, Out x,
                     Out y, Out z)>
        pixel_directions;
    ByProjection<int(In frame, int left, int top, std::uint32_t width_bits, Out hidden, Out, Out,
                     Out, Out, Out, Out, Out, Out, Out)>
        pixel_directions_with_derivatives;
    ByProjection<int(In lookup, In hidden, In directions, Out faces, Out u, Out v)> look_up;
    ByProjection<int(In lookup, In hidden, In directions, Out faces, Out u, Out v, Out ux, Out vx,
                     Out uy, Out vy)>
        look_up_with_derivatives;
    int (*stack_slices)(In layer, int layers, In face, int faces, Out slices);

    ByCodec<int(In channel, int slots, bool as_linear16, In linear24, Out numbers)> decode;
    ByCodec<int(In numbers, double scale, bool ties_up, In codes, Out channel)> encode;
    int (*premultiply)(In colour, In alpha, Out weighted);
    int (*unpremultiply)(In weighted, In alpha, In plain, double scale, Out colour);
    int (*lay_over)(In top, In alpha, In mask, In plate, int, int, int, int, Out laid);
    int (*add_cubic_row)(In taps, In x, In y, int row, In before, In floor_before, Out after,
                         Out floor_after);
    int (*compare_taps)(In taps, double unit, In references, int compare, Out passed);
    int (*add_up)(In numbers, int count, In before, double scale, Out after);
    int (*box_weights)(int size, Out first, Out middle, Out last);
    int (*add_box_row)(In row, In first, In middle, In last, int share, bool in_binary32, In before,
                       Out after);

    int (*add_tap_pair)(In tap0, In tap1, In floor0, In floor1, In weight0, In weight1, bool across,
                        bool is_last, In before, In floor_before, Out after, Out floor_after);

    using Numbers = int(In given, int alpha_bits, In steps, Out made);
    ByCodec<Numbers> to_numbers;
    ByCodec<Numbers> from_numbers;
    std::array<Numbers *, 2> to_numbers_narrow; // linear, and sRGB
    std::array<Numbers *, 2> from_numbers_narrow;
    // For two channels, and for four.
    std::array<int (*)(In given, float unit, Out made), 2> weight_numbers;
    std::array<int (*)(In given, float unit, Out made), 2> unweight_numbers;

    // For floats, narrow numbers and linear bytes. The integers after `weights` are a LineRules.
    std::array<int (*)(In lines, int origin, In entries, In weights, int, int, int, int, int, int,
                       int, Out filtered),
               3>
        filter_lines;
    std::array<int (*)(In lines, int pitch, Out turned), 2> transpose;

    // For sides of 4, 6 and 8.
    std::array<int (*)(In window, int pitch, In offset, In x, In y, In phases, Out sums), 3>
        sum_squares;
    // For integers, floats and linear bytes.
    std::array<int (*)(In window, int pitch, In offset, In x, In y, Out sums), 3> sum_bicubic;
    int (*bound_squares)(In window, int pitch, In offset, bool floating, Out lower, Out upper);
    int (*settle_sums)(In sums, In totals, In lower, In upper, bool has_totals, bool has_bounds,
                       Out settled);
    int (*place_ellipses)(In params, In u, In v, In details, int last_level, Out x, Out y);
    int (*add_ellipse)(In window, int pitch, int rows, int x, int y, int width, int height,
                       int shear, bool floating, In, In, In, In, Out sums, Out totals, Out lower,
                       Out upper);

    // For values of 1, 2 and 4 bytes.
    std::array<int (*)(In values, int slots, std::uint32_t mask, std::uint32_t low,
                       std::uint32_t high, Out flags),
               3>
        flag_range;
    int (*scale_channel)(In numbers, double scale, double offset, Out scaled);
    int (*measure_row)(In numbers, double unit, In others, double others_unit, In least, In most,
                       In squares, Out, Out, Out);
    int (*mend)(In above, In row, In below, Out mended);
    int (*renormalise)(In x, In y, In z, double zero, double one, Out unit_x, Out unit_y,
                       Out unit_z);
    int (*scale_alpha)(In alpha, double scale, double threshold, double failing, double passing,
                       double opaque, Out scaled);

    using AddPatches = int(In directions, In colours, double scale, int count, int side, Out sums);
    AddPatches *add_to_cells;
    AddPatches *add_to_mirror;
    int (*mirror_means)(In sums, Out means);
    int (*join_cells)(In upper, In lower, Out joined);
    int (*cell_lights)(In moments, Out lights);
    int (*gather_light)(In directions, In lights, In listed, int count, float sharpness, Out means);
    int (*sum_harmonics)(In lights, int count, Out coefficients);
    int (*split_sum)(int left, int row, int width, int height, Out table);

    int (*cover)(In edges, In depth_terms, int facet, int left, int top, In depths, In facets,
                 Out nearest_depths, Out nearest_facets);
    int (*interpolate)(In interpolants, In facets, int spare, int left, int top, Out u, Out v,
                       Out ux, Out vx, Out uy, Out vy);
    int (*surface_points)(In params, In u, In v, In to_points, Out point_u, Out point_v);
    int (*map_pixels)(In u, In v, In facets, Out map_u, Out map_v, Out coverage);

    int (*blend_corners)(In corners, In facets, int spare, In second, In third, Out x, Out y,
                         Out z);
    int (*bend_normals)(In texels, int slots, double zero, double dead, bool green_down,
                        In tangents, In bitangents, In normals, Out x, Out y, Out z);
    int (*diffuse)(In normals, In light, Out brightness);
    int (*slant)(In to_eye, In facets, int spare, int left, int top, In tangents, In bitangents,
                 In normals, double u_scale, double v_scale, Out u_slant, Out v_slant);
    int (*follow_slant)(In u, In v, In u_slant, In v_slant, In heights, Out moved_u, Out moved_v);
    int (*descend)(In texels, int slots, In heights, In gaps, Out heights_after, Out gaps_after);
    int (*height_normals)(In above, In row, In below, double x_gain, double y_gain, double half,
                          Out x, Out y, Out z);

    struct Voxels {
        // By a matrix, and at given coordinates.
        std::array<int (*)(In terms, In rules, In corner, std::uint32_t height_bits, In coordinates,
                           In before, Out indices, Out fractions, Out outside),
                   2>
            locate;
        int (*locate_inside)(In terms, In corner, std::uint32_t height_bits, In rule, Out offsets,
                             Out, Out, Out);
        // For two taps and for four, and then for one to three axes.
        std::array<std::array<int (*)(In taps, std::int64_t plane, std::int64_t pitch, In hints,
                                      In offsets, In, In, In, Out sums),
                              3>,
                   2>
            sum;
        std::array<int (*)(In lines, int gap, In indices, int first, In fractions, Out blended), 2>
            blend_lines;
        int (*weigh_lines)(In lines, int pitch, int step, int gap, In weights, int count, In before,
                           Out after);
        int (*spline_lines)(In lines, Out coefficients);
        // By VoxelType, with null for voxels that are wider than these numbers.
        std::array<int (*)(In voxels, int pitch, Out numbers), number_types> load;
        std::array<int (*)(In numbers, int pitch, In outside, int outside_pitch, bool has_outside,
                           double fill, Out voxels),
                   number_types>
            store;
    };
    std::array<Voxels, 2> voxels; // for binary32 numbers, and for binary64
    int (*voxel_offsets)(In rule, In, In, In, Out offsets);
    int (*label_weights)(In, In, In, Out weights);
    int (*tally_label)(In labels, In weights, int pitch, int count, In candidates, In best, In most,
                       Out next, Out best_after, Out most_after);

    // By LookUp, and then for three channels and for four.
    std::array<std::array<int (*)(In colours, In entries, int length, In terms, Out graded), 2>, 3>
        grade;

    int (*byte_texels)(In given, In present, int lone, int blue_weight, int shown_from,
                       int firm_weight, int clear_below, Out texels);
    int (*half_texels)(In given, In present, bool is_signed, Out texels);
    // For three channels, and for four.
    std::array<int (*)(In values, In table, int subsets, Out keys), 2> score_partitions;
    int (*next_partition)(In keys, int count, In table, In before, bool is_first, Out partition);
    int (*weigh_subset)(In weights, In subset, int channels, Out chosen);
    int (*seed_ends)(In values, In weights, Out ends);
    using TryEnds = int(In values, In weights, In ends, In before, bool can_store, int cutoff,
                        int margin, Out after);
    // For any channels, for alpha, and for a cutoff; and then for the steps that formats have.
    std::array<std::array<TryEnds *, 5>, 3> try_ends;
    // These two are for any channels, for all but alpha, and for alpha.
    std::array<int (*)(In values, In weights, In indices, int steps, int from, int to, int least,
                       int most, Out ideal),
               3>
        fit_ends;
    std::array<int (*)(In ideal, In bits, int parities, Out ends), 3> round_ends;
    int (*round_half_ends)(In texels, In subsets, In, In, In, In, int steps, int end_bits,
                           In other_bits, bool is_signed, Out ends);
    int (*store_bptc_line)(In line, In codes, In subset, int steps, Out stored);
    int (*store_s3tc_line)(In line, In on_line, int steps, Out stored);
    int (*store_differences)(In lines, In bits, Out stored);
    int (*join_indices)(In lines, int count, std::uint32_t bits, Out stream);
    int (*keep_block)(In fields, int lines, std::uint32_t header, In runs, int run_count,
                      In is_opaque, std::uint32_t wanted, In before, Out after);
    std::array<int (*)(In blocks, Out texels), TEXQ_BLOCK_EAC_RG11_SIGNED> decode_blocks;

    // For channels of 1, 2 and 4 bytes.
    std::array<int (*)(In slots, int pitch, Out texels), 3> drop_fourth_channel;
    std::array<int (*)(In codes, Out linear), 2> to_linear; // without alpha, and with it
    // For one slot, and for four.
    std::array<int (*)(In linear, In steps, std::uint16_t alpha, Out codes), 2> from_linear;

    using Blend = int(In rows, In offset, In x, In y, In details, In levels, int sides,
                      int most_probes, In hints, Out texels);
    ByFormat<Blend> blend_one;
    ByFormat<Blend> blend_many;
    ByFormat<Blend> blend_permuted; // as blend_one, with the words of `permutes` for its offsets
    Permutes permutes;              // which a context fills in for its processor
    Blend *blend_cut_out;
    std::array<Blend *, 2> blend_channel; // in binary64, and in binary32
    ByFormat<int(In top, In bottom, In steps, Out texels)> halve;
    ByFormat<int(In row0, In row1, In row2, std::int16_t down0, std::int16_t down1,
                 std::int16_t down2, In first, In middle, In last, Out texels)>
        reduce_odd;
    ByFormat<int(In, In, In, In, In, In, In, In, In, In, In, In, In weights, Out texels)>
        halve_wide;
};

extern const Kernels portable_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;
extern const Kernels neon_kernels;
extern const Kernels wasm_kernels;

template <typename T, int PerSample = 1>
struct alignas(64) SpanOf : std::array<T, std::size_t{span_samples} * PerSample> {};

template <typename T, int PerSample = 1>
using SimpleSpanOf = SpanOf<T, PerSample * simple_span_samples / span_samples>;

template <typename T> consteval SpanOf<T> filled_span(T value) {
    SpanOf<T> span{};
    span.fill(value);
    return span;
}

inline constexpr SpanOf<std::int32_t> span_of_zeros{};

constexpr int whole_blocks(int samples) {
    return (samples + block_samples - 1) / block_samples * block_samples;
}

// The shape of an output over (row, sample).
struct Rows {
    int count;
    int length;
    int pitch = length;
};

// An array as a kernel argument. Kernels read an input's address, and an output's address and
// extent; the rest is fixed when they are compiled.
class Arg {
  public:
    // NOLINTBEGIN(*-member-init): clearing what no kernel reads would slow every call
    explicit Arg(const void *data, int extent = 0, int stride = 1) {
        buffer_.host = static_cast<std::uint8_t *>(const_cast<void *>(data));
        buffer_.dim =
            extent == 0 ? const_cast<halide_dimension_t *>(no_shape.data())
                        : shape_.emplace(Shape{{{0, extent, stride}, {0, extent, stride}}}).data();
    }
    Arg(void *data, Rows rows) : shape_(Shape{{{0, rows.count, rows.pitch}, {0, rows.length, 1}}}) {
        buffer_.host = static_cast<std::uint8_t *>(data);
        buffer_.dim = shape_->data(); // NOLINT(bugprone-unchecked-optional-access)
    }
    // NOLINTEND(*-member-init)
    template <typename T, std::size_t Size>
    explicit Arg(const std::array<T, Size> &array, int extent = 0) : Arg(array.data(), extent) {}
    Arg(const Arg &) = delete;
    Arg &operator=(const Arg &) = delete;

    operator halide_buffer_t *() { return &buffer_; }

  private:
    using Shape = std::array<halide_dimension_t, 2>; // (sample) or (channel, sample)
    static constexpr Shape no_shape{};

    halide_buffer_t buffer_;
    std::optional<Shape> shape_;
};

struct ValueRange {
    std::int32_t least;
    std::int32_t most;
};

// `count` is whole blocks.
inline ValueRange range_of(const Kernels &kernels, const std::int32_t *values, int count) {
    ValueRange range{};
    kernels.range_of(Arg(values), count / block_samples, 1, 0, Arg(&range));
    return range;
}

// Of the low halves of some words, and of their high halves.
inline std::array<ValueRange, 2> range_of_halves(const Kernels &kernels, const void *words,
                                                 int count, std::uint32_t mask) {
    std::array<ValueRange, 2> ranges{};
    kernels.range_of_halves(Arg(words), count / block_samples, mask, Arg(ranges));
    return ranges;
}

} // namespace texq
