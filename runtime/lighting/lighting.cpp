#include "runtime/lighting/lighting.h"

#include "common/lighting.h"
#include "runtime/image/convert.h"
#include "runtime/lighting/light_tree.h"
#include "runtime/sphere/directions.h"

#include <cstring>

namespace texq {

namespace {

using Means = SpanOf<float, 4>;

void store_means(const Kernels &kernels, float *means, const Image &image, int x, int y,
                 int count) {
    convert_span(
        kernels,
        {image.format.as_linear_float(), reinterpret_cast<std::byte *>(means), 4 * sizeof(float)},
        {image.format, image.at(x, y), image.format.texel_bytes()}, count);
}

double alpha_of(const texq_prefilter_options &options, int level, int count) {
    const double share = level == 0 ? 0 : static_cast<double>(level) / (count - 1);
    const double roughness =
        options.spacing == TEXQ_SPACING_LINEAR ? share : 1 - std::sqrt(1 - share);
    return options.kind == TEXQ_PREFILTER_IRRADIANCE ? 1 : roughness * roughness;
}

// Sampling the sky would gain or lose some of a small sun, so its light is dealt out instead.
void fill_mirror(const Sky &sky, const Image &level) {
    Context &context = sky.texture().context();
    const Arrangement &arrangement = sky.texture().arrangement();
    const int side = level.width;
    const bool is_same_cube = arrangement.kind == ProjectionKind::cube &&
                              !arrangement.corner_aligned &&
                              sky.texture().levels()[0].width == side;
    constexpr std::ptrdiff_t texel_bytes = cell_rows * sizeof(double);
    const std::size_t bytes = (std::size_t{cube_faces} * side * side + block_samples) * texel_bytes;
    const Block sums = context.allocator.allocate(bytes);
    std::memset(sums.get(), 0, bytes);
    // Interpolating adds light next to a pole, and a fine sky's texels do not show without it.
    const bool is_fine_equirect = arrangement.kind == ProjectionKind::equirect &&
                                  std::min(sky.girths()[0], sky.girths()[1]) >= 3 * side;
    const int filter = is_fine_equirect ? TEXQ_FILTER_NEAREST : TEXQ_FILTER_BILINEAR;
    sky.for_each_span(
        is_same_cube ? 1 : std::clamp(2304, 18 * side, 48 * side), filter,
        [&](auto... span) { context.kernels.add_to_mirror(span..., side, Arg(sums.get())); });
    context.for_each_band(side, level.height, [&](int first, int end) {
        Means means;
        for (std::ptrdiff_t y = first; y < end; ++y) {
            for (int x = 0; x < side; x += span_samples) {
                const int count = std::min(span_samples, side - x);
                context.kernels.mirror_means(Arg(sums.get() + (y * side + x) * texel_bytes),
                                             Arg(means, whole_blocks(count)));
                store_means(context.kernels, means.data(), level, x, static_cast<int>(y), count);
            }
        }
    });
}

// Each worker has a list of its own, and takes every so many tiles.
void fill_rough(Context &context, const LightTree &tree, double alpha, const Image &level,
                std::int32_t *lists) {
    constexpr int tile = lighting_tile_side;
    const int side = level.width;
    const auto across = static_cast<int>(pieces(side, tile));
    const FrameTerms frame =
        frame_terms({TEXQ_PROJECTION_CUBE, 0, side, level.height, "a level"}, side, level.height);
    const auto sharpness = static_cast<float>((1 - alpha * alpha) / (4 * alpha * alpha));
    const int workers = context.threads.size();
    context.threads.for_each(workers, [&](std::int64_t worker) {
        std::int32_t *const listed = lists + worker * tree.leaves();
        Directions normals(context.kernels, false);
        Means means;
        for (auto index = static_cast<int>(worker); index < cube_faces * across * across;
             index += workers) {
            const FaceSquare first{index / (across * across), index % across * tile,
                                   index / across % across * tile, side};
            const int top = first.face * side + first.y;
            normals.of_pixels(frame, first.x, top, tile, tile * tile);
            const int count = tree.choose(first, alpha, listed);
            context.kernels.gather_light(Arg(normals.values()), Arg(tree.lights()), Arg(listed),
                                         count, sharpness, Arg(means, tile * tile));
            for (int row = 0; row < std::min(tile, side - first.y); ++row) {
                store_means(context.kernels, &means[std::size_t{4} * tile * row], level, first.x,
                            top + row, std::min(tile, side - first.x));
            }
        }
    });
}

} // namespace

void prefilter(const Texture &texture, const texq_prefilter_options &options,
               std::span<const Image> levels) {
    in_range(options.kind, 0, TEXQ_PREFILTER_IRRADIANCE, "kind");
    in_range(options.spacing, 0, TEXQ_SPACING_FILAMENT, "spacing");
    const Image &base = levels[0];
    const Optics cube(TEXQ_PROJECTION_CUBE, 0, base.width, base.height, "level 0");
    if (base.width > TEXQ_MAX_PREFILTER_SIDE) {
        refuse(TEXQ_ERROR_LIMIT, "level 0 has faces of ", base.width,
               " texels a side; the limit is ", TEXQ_MAX_PREFILTER_SIDE);
    }
    if (base.format.channels < 3) {
        refuse(TEXQ_ERROR_ARGUMENT, "level 0 is ", base.format, "; it must have 3 or 4 channels");
    }
    const auto count = static_cast<int>(levels.size());
    for (int level = 1; level < count; ++level) {
        check_level({base.sliced(cube.faces()), base.format}, level, levels[level], {cube.faces()});
    }
    Context &context = texture.context();
    const Sky sky(texture);
    const int first_rough = options.kind == TEXQ_PREFILTER_IRRADIANCE ? 0 : 1;
    // All that may fail comes before anything is written.
    std::optional<LightTree> tree;
    Block lists;
    if (first_rough < count) {
        const std::size_t leaves =
            tree.emplace(sky, alpha_of(options, first_rough, count)).leaves();
        lists = context.allocator.allocate(leaves * context.threads.size() * sizeof(std::int32_t));
    }
    if (first_rough == 1) {
        fill_mirror(sky, base);
    }
    for (int level = first_rough; tree && level < count; ++level) {
        fill_rough(context, *tree, alpha_of(options, level, count), levels[level],
                   reinterpret_cast<std::int32_t *>(lists.get()));
    }
}

void find_harmonics(const Texture &texture, double *coefficients) {
    const LightTree tree(Sky(texture), 1.0 / 16);
    texture.context().kernels.sum_harmonics(Arg(tree.lights()), tree.leaves(),
                                            Arg(coefficients, harmonics));
}

void fill_brdf_table(Context &context, const Image &table) {
    constexpr int longest_side = 4096;
    if (table.format.channels < 2) {
        refuse(TEXQ_ERROR_ARGUMENT, "table has 1 channel; it must have at least 2");
    }
    if (std::max(table.width, table.height) > longest_side) {
        refuse(TEXQ_ERROR_LIMIT, "table is ", table.width, "x", table.height, "; the limit is ",
               longest_side, " a side");
    }
    context.threads.for_each(table.height, [&](std::int64_t row) {
        Means means;
        for (int x = 0; x < table.width; x += span_samples) {
            const int count = std::min(span_samples, table.width - x);
            context.kernels.split_sum(x, static_cast<int>(row), table.width, table.height,
                                      Arg(means, whole_blocks(count)));
            store_means(context.kernels, means.data(), table, x, static_cast<int>(row), count);
        }
    });
}

} // namespace texq
