// The C boundary: nothing is thrown across it, and the caller's float settings stop at it.
#include "common/float_control.h"
#include "runtime/bake/bleed.h"
#include "runtime/bake/channels.h"
#include "runtime/batch/batch.h"
#include "runtime/batch/bound_sampler.h"
#include "runtime/block/blocks.h"
#include "runtime/image/composite.h"
#include "runtime/image/convert.h"
#include "runtime/image/nonfinite.h"
#include "runtime/lighting/lighting.h"
#include "runtime/lut/cube_file.h"
#include "runtime/lut/lut.h"
#include "runtime/mesh/displace.h"
#include "runtime/mesh/height_normals.h"
#include "runtime/mesh/render.h"
#include "runtime/resize/resize.h"
#include "runtime/sphere/cube_layouts.h"
#include "runtime/volume/resample.h"
#include "runtime/warp/matrix.h"
#include "runtime/warp/plan.h"
#include "runtime/warp/remap.h"
#include "runtime/warp/warp.h"

#include <cstdio>

struct texq_texture : texq::Texture {
    using Texture::Texture;
};

struct texq_cache : texq::TileCache {
    using TileCache::TileCache;
};

struct texq_bound_sampler : texq::BoundSampler {
    using BoundSampler::BoundSampler;
};

struct texq_plan : texq::Plan {
    using Plan::Plan;
};

struct texq_lut : texq::Lut {
    using Lut::Lut;
};

namespace {

using namespace texq;

// No destructor, which would keep a plugin from unloading.
thread_local std::array<char, 2048> last_error{};

Log log_of(const Log &log) {
    return log;
}

Log log_of(const Context *context) {
    return context == nullptr ? Log{} : context->log;
}

Log log_of(const Texture *texture) {
    return texture == nullptr ? Log{} : texture->context().log;
}

Log log_of(const TileCache *cache) {
    return cache == nullptr ? Log{} : cache->context().log;
}

Log log_of(const Lut *lut) {
    return lut == nullptr ? Log{} : lut->context().log;
}

Log log_of(const BoundSampler *bound) {
    return bound == nullptr ? Log{} : bound->log();
}

template <typename Owner, typename Body>
texq_status guarded(const Owner &owner, const Body &body) noexcept {
    const auto report = [&](texq_status status, const char *message) {
        std::snprintf(last_error.data(), last_error.size(), "%s", message);
        // A compiler's log has several lines.
        std::replace(last_error.begin(), last_error.end(), '\n', ' ');
        log_of(owner)(TEXQ_LOG_ERROR, message);
        return status;
    };
    try {
        // Worker threads inherit these modes from the call that starts them.
        const ScopedFloatControl modes(float_control::usual);
        body();
        return TEXQ_OK;
    } catch (const Refusal &refusal) {
        return report(refusal.status(), refusal.what());
    } catch (const std::bad_alloc &) {
        return report(TEXQ_ERROR_MEMORY, "out of memory");
    } catch (const std::exception &failure) {
        return report(TEXQ_ERROR_INTERNAL, failure.what());
    }
}

// For the calls that a GPU back end runs on its device.
Image check_on(const Context &context, const texq_image *image, const char *role) {
    return check_image(image, role, context.gpu != nullptr);
}

Image check_destination(const Texture &source, const texq_image *image) {
    const bool is_survey =
        source.paging() != nullptr && source.paging()->stored_as<Survey>() != nullptr;
    return check_image(image, "destination", source.context().gpu != nullptr, is_survey);
}

template <typename Kind> Kind &stored_as(const Texture &texture, const char *maker) {
    Kind *const stored =
        texture.paging() == nullptr ? nullptr : texture.paging()->stored_as<Kind>();
    if (stored == nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture is not from ", maker);
    }
    return *stored;
}

std::optional<Image> raw_if_given(const texq_image *image, const char *role) {
    return image == nullptr ? std::nullopt : std::optional(check_image(image, role).as_raw_data());
}

} // namespace

const char *texq_version(void) {
    return TEXQ_RELEASE;
}

const char *texq_last_error(void) {
    return last_error.data();
}

const char *texq_backend_name(int32_t index) {
    const Backend *backend = index < 0 ? nullptr : usable_backend(index);
    return backend == nullptr ? nullptr : backend->name;
}

texq_status texq_context_create(const texq_context_options *options, texq_context **context) {
    Log log;
    return guarded(log, [&] {
        const texq_context_options known = read_tagged(options, "texq_context_options");
        log = {known.log, known.user};
        texq_context *&created = required(context, "context");
        created = new texq_context(known);
    });
}

void texq_context_destroy(texq_context *context) {
    delete context;
}

const char *texq_context_backend(const texq_context *context) {
    return context == nullptr ? nullptr : context->backend.name;
}

void texq_context_release_scratch(texq_context *context) {
    if (context != nullptr) {
        context->scratch.release();
        if (context->gpu) {
            static_cast<void>(guarded(context, [&] { context->gpu->release_scratch(); }));
        }
    }
}

texq_status texq_convert(texq_context *context, const texq_image *source,
                         const texq_image *destination) {
    return guarded(context, [&] {
        convert(required(context, "context"), check_image(source, "source"),
                check_image(destination, "destination"));
    });
}

texq_status texq_composite(texq_context *context, const texq_image *source, const texq_image *mask,
                           const texq_image *destination) {
    return guarded(context, [&] {
        composite(required(context, "context"), check_image(source, "source"),
                  raw_if_given(mask, "mask"), check_image(destination, "destination"));
    });
}

texq_status texq_copy_channel(texq_context *context, const texq_image *source, int32_t from,
                              double scale, double offset, const texq_image *destination,
                              int32_t to) {
    return guarded(context, [&] {
        copy_channel(required(context, "context"), raw_if_given(source, "source"), from, scale,
                     offset, check_image(destination, "destination").as_raw_data(), to);
    });
}

texq_status texq_measure(texq_context *context, const texq_image *image, const texq_image *other,
                         texq_measures *measures) {
    return guarded(context, [&] {
        required(measures, "measures");
        write_tagged(measure(required(context, "context"),
                             check_image(image, "image").as_raw_data(),
                             raw_if_given(other, "other")),
                     measures, "texq_measures");
    });
}

texq_status texq_find_nonfinite(texq_context *context, const texq_image *image,
                                texq_nonfinite *found) {
    return guarded(context, [&] {
        required(found, "found");
        write_tagged(find_nonfinite(required(context, "context"), check_image(image, "image")),
                     found, "texq_nonfinite");
    });
}

texq_status texq_fix_nonfinite(texq_context *context, const texq_image *image) {
    return guarded(
        context, [&] { fix_nonfinite(required(context, "context"), check_image(image, "image")); });
}

texq_status texq_reduce(texq_context *context, const texq_image *const *levels, int32_t count,
                        const texq_mip_options *options) {
    return guarded(context, [&] {
        const Image base =
            check_on(required(context, "context"), required(levels, "levels"), "level 0");
        const MipSettings settings =
            mip_settings(read_tagged(options, "texq_mip_options"), base.format);
        count = std::min(in_range(count, 1, full_chain(base), "count"), settings.levels);
        std::array<Image, longest_chain> images{base};
        for (int level = 1; level < count; ++level) {
            images[level] = check_on(*context, levels[level], "a level");
            check_level(base, level, images[level]);
        }
        if (context->gpu) {
            context->gpu->reduce(std::span(images).first(count), settings);
            return;
        }
        Levels chain;
        std::copy(images.begin(), images.end(), chain.begin());
        build_chain(*context, std::span(chain).first(count), base.format, settings);
    });
}

texq_status texq_resize(texq_context *context, const texq_image *source,
                        const texq_resize_options *options, const texq_image *destination) {
    return guarded(context, [&] {
        Context &owner = required(context, "context");
        resize(owner, check_on(owner, source, "source"), {},
               read_tagged(options, "texq_resize_options"),
               check_on(owner, destination, "destination"));
    });
}

texq_status texq_bleed(texq_context *context, const texq_image *image,
                       const texq_bleed_options *options) {
    return guarded(context, [&] {
        bleed(required(context, "context"), check_image(image, "image"),
              read_tagged(options, "texq_bleed_options"));
    });
}

uint64_t texq_compressed_bytes(int32_t format, int32_t width, int32_t height) {
    return compressed_bytes(format, width, height);
}

texq_status texq_compress(texq_context *context, const texq_image *source, int32_t format,
                          const texq_compress_options *options, void *blocks, size_t bytes) {
    return guarded(context, [&] {
        compress(required(context, "context"), check_image(source, "source"), format,
                 read_tagged(options, "texq_compress_options"), blocks, bytes);
    });
}

texq_status texq_decompress(texq_context *context, int32_t format, const void *blocks, size_t bytes,
                            const texq_image *destination) {
    return guarded(context, [&] {
        decompress(required(context, "context"), format, blocks, bytes,
                   check_image(destination, "destination"));
    });
}

texq_status texq_texture_create(texq_context *context, const texq_image *image,
                                const texq_texture_options *options, texq_texture **texture) {
    return guarded(context, [&] {
        texq_texture *&created = required(texture, "texture");
        const texq_texture_options known = read_tagged(options, "texq_texture_options");
        const bool view =
            in_range(known.storage, 0, TEXQ_STORAGE_VIEW, "storage") == TEXQ_STORAGE_VIEW;
        Context &owner = required(context, "context");
        const Image base = check_on(owner, image, "image");
        created = new texq_texture(owner, base, view, {known, base.width, base.height});
    });
}

void texq_texture_destroy(texq_texture *texture) {
    delete texture;
}

texq_status texq_texture_set_level(texq_texture *texture, int32_t level, const texq_image *image) {
    return guarded(texture, [&] {
        Texture &changed = required(texture, "texture");
        changed.set_level(level, check_on(changed.context(), image, "image"));
    });
}

texq_status texq_texture_build_mips(texq_texture *texture, const texq_mip_options *options) {
    return guarded(texture, [&] {
        required(texture, "texture").build_mips(read_tagged(options, "texq_mip_options"));
    });
}

int32_t texq_texture_level_count(const texq_texture *texture) {
    return texture == nullptr ? 0 : static_cast<int32_t>(texture->levels().size());
}

texq_status texq_texture_describe(const texq_texture *texture, int32_t level, texq_image *image) {
    return guarded(texture,
                   [&] { describe_image(required(texture, "texture").whole_shape(level), image); });
}

texq_status texq_texture_read_level(const texq_texture *texture, int32_t level,
                                    const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        source.read_level(level, check_destination(source, destination));
    });
}

texq_status texq_texture_read_region(const texq_texture *texture, int32_t level, int32_t left,
                                     int32_t top, const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        source.read_region(level, left, top, check_destination(source, destination));
    });
}

texq_status texq_resize_texture(const texq_texture *texture, const texq_resize_options *options,
                                const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        const AddressedImage base = source.picture_on_cpu(0);
        resize(source.context(), base, base.paged, read_tagged(options, "texq_resize_options"),
               check_destination(source, destination));
    });
}

texq_status texq_cache_create(texq_context *context, uint64_t bytes, texq_cache **cache) {
    return guarded(context, [&] {
        texq_cache *&created = required(cache, "cache");
        created = new texq_cache(required(context, "context"), bytes);
    });
}

void texq_cache_destroy(texq_cache *cache) {
    delete cache;
}

texq_status texq_cache_count(const texq_cache *cache, texq_cache_counts *counts) {
    return guarded(cache, [&] {
        required(counts, "counts");
        write_tagged(required(cache, "cache").counts(), counts, "texq_cache_counts");
    });
}

texq_status texq_texture_create_tiled(texq_cache *cache, const texq_tiling *tiling, texq_load load,
                                      void *user, texq_texture **texture) {
    return guarded(cache, [&] {
        texq_texture *&created = required(texture, "texture");
        TileCache &shared = required(cache, "cache");
        const Tiling known(tiling, 64);
        created = new texq_texture(std::make_unique<Paging>(
            shared, known, std::make_unique<LoadedTiles>(shared, known, load, user)));
    });
}

texq_status texq_texture_create_partial(texq_context *context, const texq_tiling *tiling,
                                        texq_texture **texture) {
    return guarded(context, [&] {
        texq_texture *&created = required(texture, "texture");
        const Tiling known(tiling, TEXQ_MAX_SIDE);
        created = new texq_texture(std::make_unique<Paging>(required(context, "context"), known,
                                                            std::make_unique<GivenPieces>(known)));
    });
}

texq_status texq_texture_add_piece(texq_texture *texture, int32_t level, int32_t left, int32_t top,
                                   const texq_image *image) {
    return guarded(texture, [&] {
        stored_as<GivenPieces>(required(texture, "texture"), "texq_texture_create_partial()")
            .add(level, left, top, check_image(image, "image"));
    });
}

texq_status texq_texture_create_survey(texq_context *context, const texq_tiling *tiling,
                                       texq_texture **texture) {
    return guarded(context, [&] {
        texq_texture *&created = required(texture, "texture");
        Context &owner = required(context, "context");
        const Tiling known(tiling, TEXQ_MAX_SIDE);
        created = new texq_texture(std::make_unique<Paging>(
            owner, known, std::make_unique<Survey>(owner.allocator, known)));
    });
}

texq_status texq_texture_take_need(texq_texture *survey, texq_piece *need) {
    return guarded(survey, [&] {
        std::ignore = read_tagged(&required(need, "need"), "texq_piece");
        const Texture &texture = required(survey, "survey");
        write_tagged(stored_as<Survey>(texture, "texq_texture_create_survey()").take_need(), need,
                     "texq_piece");
        texture.paging()->forget_built_tiles();
    });
}

texq_status texq_sample(const texq_texture *texture, const texq_sampler *sampler,
                        const texq_batch *batch) {
    return guarded(texture, [&] {
        require_pointer(batch, "batch");
        const auto with = [&](const texq_sampler &settings) {
            sample_batch(required(texture, "texture"), settings, read_tagged(batch, "texq_batch"));
        };
        // The copy would show in a batch of 64.
        if (sampler != nullptr && sampler->struct_size == sizeof *sampler) {
            with(*sampler);
        } else {
            with(read_tagged(sampler, "texq_sampler"));
        }
    });
}

texq_status texq_bind_sampler(const texq_texture *texture, const texq_sampler *sampler,
                              int32_t result_type, texq_bound_sampler **bound) {
    return guarded(texture, [&] {
        texq_bound_sampler *&created = required(bound, "bound");
        created = new texq_bound_sampler(required(texture, "texture"),
                                         read_tagged(sampler, "texq_sampler"), result_type);
    });
}

void texq_bound_sampler_destroy(texq_bound_sampler *bound) {
    delete bound;
}

texq_status texq_sample_one(const texq_bound_sampler *bound, float u, float v, const float *lod,
                            const float *derivatives, void *result) {
    return guarded(bound,
                   [&] { required(bound, "bound").sample({1, &u, &v, lod, derivatives, result}); });
}

texq_status texq_sample_packet(const texq_bound_sampler *bound, int32_t count, const float *u,
                               const float *v, const float *lod, const float *derivatives,
                               void *results) {
    return guarded(
        bound, [&] { required(bound, "bound").sample({count, u, v, lod, derivatives, results}); });
}

texq_status texq_warp(const texq_texture *texture, const texq_sampler *sampler,
                      const double matrix[9], const texq_warp_options *options,
                      const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        warp(source, read_tagged(sampler, "texq_sampler"), matrix,
             read_tagged(options, "texq_warp_options"), check_destination(source, destination));
    });
}

texq_status texq_remap(const texq_texture *texture, const texq_sampler *sampler,
                       const texq_image *map, const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        remap(source, read_tagged(sampler, "texq_sampler"), check_on(source.context(), map, "map"),
              check_destination(source, destination));
    });
}

texq_status texq_reproject(const texq_texture *texture, const texq_sampler *sampler,
                           const texq_reproject_options *options, const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        reproject(source, read_tagged(sampler, "texq_sampler"),
                  read_tagged(options, "texq_reproject_options"),
                  check_destination(source, destination));
    });
}

texq_status texq_arrange_cube(texq_context *context, const texq_image *source, int32_t from_layout,
                              const texq_image *destination, int32_t to_layout) {
    return guarded(context, [&] {
        arrange_cube(required(context, "context"), check_image(source, "source"), from_layout,
                     check_image(destination, "destination"), to_layout);
    });
}

texq_status texq_prefilter(const texq_texture *sky, const texq_prefilter_options *options,
                           const texq_image *const *levels, int32_t count) {
    return guarded(sky, [&] {
        const Texture &source = required(sky, "sky");
        std::array<Image, longest_chain> images{check_image(required(levels, "levels"), "level 0")};
        in_range(count, 1, full_chain({nullptr, 0, images[0].width, 1}), "count");
        for (int level = 1; level < count; ++level) {
            images[level] = check_image(levels[level], "a level");
        }
        prefilter(source, read_tagged(options, "texq_prefilter_options"),
                  std::span(images).first(count));
    });
}

texq_status texq_harmonics(const texq_texture *sky, double coefficients[27]) {
    return guarded(sky, [&] {
        find_harmonics(required(sky, "sky"), &required(coefficients, "coefficients"));
    });
}

texq_status texq_brdf_table(texq_context *context, const texq_image *table) {
    return guarded(context, [&] {
        fill_brdf_table(required(context, "context"), check_image(table, "table").as_raw_data());
    });
}

texq_status texq_plan_warp(texq_context *context, int32_t source_width, int32_t source_height,
                           const texq_sampler *sampler, const double matrix[9],
                           const texq_warp_options *options, int32_t width, int32_t height,
                           texq_plan **plan) {
    return guarded(context, [&] {
        texq_plan *&created = required(plan, "plan");
        created = new texq_plan(required(context, "context"), {source_width, source_height},
                                read_tagged(sampler, "texq_sampler"), matrix,
                                read_tagged(options, "texq_warp_options"), {width, height});
    });
}

texq_status texq_plan_remap(texq_context *context, int32_t source_width, int32_t source_height,
                            const texq_sampler *sampler, const texq_image *map, texq_plan **plan) {
    return guarded(context, [&] {
        texq_plan *&created = required(plan, "plan");
        created = new texq_plan(required(context, "context"), {source_width, source_height},
                                read_tagged(sampler, "texq_sampler"), check_image(map, "map"));
    });
}

texq_status texq_plan_reproject(texq_context *context, int32_t source_width, int32_t source_height,
                                const texq_texture_options *source, const texq_sampler *sampler,
                                const texq_reproject_options *options, int32_t width,
                                int32_t height, texq_plan **plan) {
    return guarded(context, [&] {
        texq_plan *&created = required(plan, "plan");
        created = new texq_plan(required(context, "context"), {source_width, source_height},
                                read_tagged(source, "texq_texture_options"),
                                read_tagged(sampler, "texq_sampler"),
                                read_tagged(options, "texq_reproject_options"), {width, height});
    });
}

void texq_plan_destroy(texq_plan *plan) {
    delete plan;
}

texq_status texq_plan_apply(const texq_plan *plan, const texq_texture *texture,
                            const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        required(plan, "plan").apply(source, nullptr, check_destination(source, destination));
    });
}

texq_status texq_plan_apply_with_border(const texq_plan *plan, const texq_texture *texture,
                                        const float border[4], const texq_image *destination) {
    return guarded(texture, [&] {
        const Texture &source = required(texture, "texture");
        required(plan, "plan")
            .apply(source, &required(border, "border"), check_destination(source, destination));
    });
}

size_t texq_plan_bytes(const texq_plan *plan) {
    return plan == nullptr ? 0 : plan->bytes();
}

texq_status texq_identity_map(texq_context *context, uint32_t flags, const texq_image *map) {
    return guarded(context, [&] {
        fill_identity_map(required(context, "context"), flags, check_image(map, "map"));
    });
}

texq_status texq_corner_pin(double width, double height, const double corners[8],
                            double matrix[9]) {
    return guarded(Log{}, [&] {
        const Matrix pinned = corner_pin(width, height, &required(corners, "corners"));
        std::copy(pinned.begin(), pinned.end(), &required(matrix, "matrix"));
    });
}

texq_status texq_rotation(double degrees, double from_x, double from_y, double to_x, double to_y,
                          double matrix[9]) {
    return guarded(Log{}, [&] {
        const Matrix turned = rotation(degrees, from_x, from_y, to_x, to_y);
        std::copy(turned.begin(), turned.end(), &required(matrix, "matrix"));
    });
}

texq_status texq_render(const texq_texture *texture, const texq_sampler *sampler,
                        const texq_mesh *mesh, const texq_render_options *options,
                        const texq_image *destination) {
    return guarded(texture, [&] {
        const texq_render_options known = read_tagged(options, "texq_render_options");
        render(required(texture, "texture"), read_tagged(sampler, "texq_sampler"), Mesh(mesh),
               Camera(known.camera), Material(known, known.normal_map, known.height_map),
               std::to_array(known.background), check_image(destination, "destination"));
    });
}

texq_status texq_render_stmap(texq_context *context, const texq_mesh *mesh,
                              const texq_render_options *options, const texq_image *map) {
    return guarded(context, [&] {
        const texq_render_options known = read_tagged(options, "texq_render_options");
        if (Material(known, known.normal_map, known.height_map).heights != nullptr) {
            refuse(TEXQ_ERROR_UNSUPPORTED, "an ST-map cannot have parallax");
        }
        render_stmap(required(context, "context"), Mesh(mesh), Camera(known.camera),
                     check_image(map, "map"));
    });
}

texq_status texq_look_at(const double eye[3], const double target[3], const double up[3],
                         double degrees, double near_distance, double width, double height,
                         double camera[16]) {
    return guarded(Log{}, [&] {
        const auto vector = [](const double *given, const char *name) {
            return Vector3{required(given, name), given[1], given[2]};
        };
        const Camera::Entries entries =
            look_at(vector(eye, "eye"), vector(target, "target"), vector(up, "up"),
                    {degrees, near_distance, width, height});
        std::copy(entries.begin(), entries.end(), &required(camera, "camera"));
    });
}

texq_status texq_displace(const texq_texture *heights, const texq_sampler *sampler,
                          const texq_mesh *mesh, const texq_displacement *displacement) {
    return guarded(heights, [&] {
        require_pointer(displacement, "displacement");
        displace(required(heights, "heights"), read_tagged(sampler, "texq_sampler"), Mesh(mesh),
                 read_tagged(displacement, "texq_displacement"));
    });
}

texq_status texq_normal_map(texq_context *context, const texq_image *heights, double scale,
                            const texq_normal_options *options, const texq_image *destination) {
    return guarded(context, [&] {
        normals_from_heights(required(context, "context"), check_image(heights, "heights"), scale,
                             read_tagged(options, "texq_normal_options"),
                             check_image(destination, "destination"));
    });
}

texq_status texq_resample(texq_context *context, const texq_volume *source, const double matrix[12],
                          const texq_resample_options *options, const texq_volume *destination) {
    return guarded(context, [&] {
        resample(required(context, "context"), source, matrix,
                 read_tagged(options, "texq_resample_options"), destination);
    });
}

texq_status texq_resample_at(texq_context *context, const texq_volume *source,
                             const texq_volume *const coordinates[3],
                             const texq_resample_options *options, const texq_volume *destination) {
    return guarded(context, [&] {
        resample_at(required(context, "context"), source, coordinates,
                    read_tagged(options, "texq_resample_options"), destination);
    });
}

texq_status texq_lut_create(texq_context *context, const texq_lut_tables *tables, texq_lut **lut) {
    return guarded(context, [&] {
        texq_lut *&created = required(lut, "lut");
        require_pointer(tables, "tables");
        created =
            new texq_lut(required(context, "context"), read_tagged(tables, "texq_lut_tables"));
    });
}

texq_status texq_lut_parse(texq_context *context, const char *text, size_t bytes, texq_lut **lut) {
    return guarded(context, [&] {
        texq_lut *&created = required(lut, "lut");
        Context &owner = required(context, "context");
        require_pointer(text, "text");
        created = new texq_lut(owner, CubeFile({text, bytes}).tables);
    });
}

void texq_lut_destroy(texq_lut *lut) {
    delete lut;
}

texq_status texq_lut_describe(const texq_lut *lut, texq_lut_tables *tables) {
    return guarded(lut, [&] {
        required(tables, "tables");
        write_tagged(required(lut, "lut").tables(), tables, "texq_lut_tables");
    });
}

texq_status texq_lut_apply(const texq_lut *lut, int32_t interpolation, const texq_image *source,
                           const texq_image *destination) {
    return guarded(lut, [&] {
        required(lut, "lut")
            .apply(interpolation, check_image(source, "source"),
                   check_image(destination, "destination"));
    });
}
