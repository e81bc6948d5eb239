#include "corpus/library_engine.h"

#include "common/float_control.h"
#include "corpus/block_jobs.h"

namespace texq::corpus {

namespace {

class LibraryEngine final : public Engine {
  public:
    LibraryEngine(texq_context *context, unsigned float_modes)
        : context_(context), float_modes_(float_modes) {}

    Pictures mips(const Pixels &image, const texq_mip_options &options) override {
        const ScopedFloatControl modes(float_modes_);
        return read_levels(mipped_texture(context_, image, &options).get());
    }

    void sample(const Stack &stack, std::span<const Batch> batches) override {
        const ScopedFloatControl modes(float_modes_);
        const TextureHandle texture = texture_of(stack, true);
        for (const Batch &job : batches) {
            auto batch = tagged<texq_batch>();
            batch.coordinate_type = job.q16 ? TEXQ_COORDINATES_Q16 : TEXQ_COORDINATES_FLOAT;
            batch.result_type = static_cast<std::int16_t>(job.result_type);
            batch.count = job.results.height;
            if (job.coordinates.format.channels == 3) {
                batch.directions = reinterpret_cast<const float *>(job.coordinates.data());
            } else {
                batch.u = job.coordinates.data();
                batch.v = job.coordinates.data() + sizeof(float);
                batch.u_stride = batch.v_stride = 2 * sizeof(float);
            }
            batch.w = job.depths ? job.depths->data() : nullptr;
            batch.layers =
                job.layers ? reinterpret_cast<const std::int32_t *>(job.layers->data()) : nullptr;
            batch.references =
                job.references ? reinterpret_cast<const float *>(job.references->data()) : nullptr;
            (job.details.format.channels == 1 ? batch.lod : batch.derivatives) =
                reinterpret_cast<const float *>(job.details.data());
            batch.results = job.results.data();
            check(texq_sample(texture.get(), &job.sampler, &batch));
        }
    }

    void reproject(const Stack &stack, std::span<const Reprojection> jobs) override {
        const ScopedFloatControl modes(float_modes_);
        for (const Reprojection &job : jobs) {
            const TextureHandle texture = texture_of(stack, job.prepared);
            const texq_image to = job.destination.image();
            if (!job.planned) {
                check(texq_reproject(texture.get(), &job.sampler, &job.options, &to));
                continue;
            }
            texq_plan *plan = nullptr;
            check(texq_plan_reproject(context_, stack.image.width, stack.image.height,
                                      &stack.options, &job.sampler, &job.options, to.width,
                                      to.height, &plan));
            check(texq_plan_apply(PlanHandle(plan).get(), texture.get(), &to));
        }
    }

    void prefilter(const Stack &sky, const texq_prefilter_options &options,
                   const Pictures &levels) override {
        const ScopedFloatControl modes(float_modes_);
        texq::prefilter(texture_of(sky, false).get(), options, levels);
    }

    std::array<double, 27> harmonics(const Stack &sky) override {
        const ScopedFloatControl modes(float_modes_);
        std::array<double, 27> coefficients{};
        check(texq_harmonics(texture_of(sky, false).get(), coefficients.data()));
        return coefficients;
    }

    void brdf_table(const Pixels &table) override {
        const ScopedFloatControl modes(float_modes_);
        const texq_image to = table.image();
        check(texq_brdf_table(context_, &to));
    }

    void draw(const Pixels &image, std::span<const Drawing> drawings) override {
        const ScopedFloatControl modes(float_modes_);
        const TextureHandle prepared = mipped_texture(context_, image);
        const TextureHandle view = make_texture(context_, image.image(), TEXQ_STORAGE_VIEW);
        for (const Drawing &job : drawings) {
            const texq_texture *const texture = (job.prepared ? prepared : view).get();
            const texq_image destination = job.destination.image();
            if (job.map) {
                const texq_image map = job.map->image();
                check(texq_remap(texture, &job.sampler, &map, &destination));
            } else {
                check(texq_warp(texture, &job.sampler, job.matrix.data(), &job.options,
                                &destination));
            }
        }
    }

    void resize(const Pixels &image, const texq_resize_options &options,
                const Pixels &destination) override {
        const ScopedFloatControl modes(float_modes_);
        texq::resize(context_, image, options, destination);
    }

    Pixels convert(const Pixels &image, const TexelFormat &format) override {
        const ScopedFloatControl modes(float_modes_);
        return converted(context_, image, format);
    }

    Pixels composite(const Pixels &image, const std::optional<Pixels> &mask,
                     const Pixels &plate) override {
        Pixels copy = convert(plate, plate.format);
        const ScopedFloatControl modes(float_modes_);
        texq::composite(context_, image, mask, copy);
        return copy;
    }

    Pixels mend(const Pixels &image) override {
        Pixels copy = convert(image, image.format);
        const ScopedFloatControl modes(float_modes_);
        const texq_image in_place = copy.image();
        check(texq_fix_nonfinite(context_, &in_place));
        return copy;
    }

    void render(const Pixels &image, const Rendering &job) override {
        const ScopedFloatControl modes(float_modes_);
        const auto texture = [&](const std::optional<Pixels> &pixels) {
            if (!pixels) {
                return TextureHandle();
            }
            return job.prepared ? mipped_texture(context_, *pixels)
                                : make_texture(context_, pixels->image(), TEXQ_STORAGE_VIEW);
        };
        const TextureHandle normals = texture(job.normal_map);
        const TextureHandle heights = texture(job.height_map);
        texq_render_options options = job.options;
        options.camera = job.camera ? job.camera->data() : nullptr;
        options.normal_map = normals.get();
        options.height_map = heights.get();
        const texq_mesh mesh = job.mesh.view();
        const texq_image destination = job.destination.image();
        check(texq_render(texture(image).get(), &job.sampler, &mesh, &options, &destination));
    }

    void render_stmap(const Rendering &job) override {
        const ScopedFloatControl modes(float_modes_);
        const texq_mesh mesh = job.mesh.view();
        const texq_image map = job.destination.image();
        texq_render_options options = job.options;
        options.camera = job.camera ? job.camera->data() : nullptr;
        check(texq_render_stmap(context_, &mesh, &options, &map));
    }

    TriangleMesh displace(const Pixels &heights, const texq_sampler &sampler,
                          const TriangleMesh &mesh, const texq_displacement &how) override {
        const ScopedFloatControl modes(float_modes_);
        return displaced(make_texture(context_, heights.image(), TEXQ_STORAGE_VIEW).get(), sampler,
                         mesh, how);
    }

    void normal_map(const Pixels &heights, double scale, const texq_normal_options &options,
                    const Pixels &destination) override {
        const ScopedFloatControl modes(float_modes_);
        const texq_image from = heights.image();
        const texq_image to = destination.image();
        check(texq_normal_map(context_, &from, scale, &options, &to));
    }

    Pixels compress(const Pixels &image, int format,
                    const texq_compress_options &options) override {
        const ScopedFloatControl modes(float_modes_);
        Pixels blocks = room_for_blocks(format, image.width, image.height);
        const texq_image from = image.image();
        check(texq_compress(context_, &from, format, &options, blocks.data(), blocks.size()));
        return blocks;
    }

    void decompress(int format, const Pixels &blocks, const Pixels &destination) override {
        const ScopedFloatControl modes(float_modes_);
        const texq_image to = destination.image();
        check(texq_decompress(context_, format, blocks.data(), blocks.size(), &to));
    }

    void copy_channel(const std::optional<Pixels> &source, const ChannelCopy &how,
                      const Pixels &destination) override {
        const ScopedFloatControl modes(float_modes_);
        texq::copy_channel(context_, source, how.from, destination, how.to, how.scale, how.offset);
    }

    texq_measures measure(const Pixels &image, const std::optional<Pixels> &other) override {
        const ScopedFloatControl modes(float_modes_);
        return measured(context_, image, other);
    }

    void bleed(const texq_bleed_options &options, const Pixels &image) override {
        const ScopedFloatControl modes(float_modes_);
        texq::bleed(context_, image, options);
    }

    Pictures levels_of(const Stack &stack) override {
        const ScopedFloatControl modes(float_modes_);
        return read_levels(texture_of(stack, true).get());
    }

    void resample(const Resample &job) override {
        const ScopedFloatControl modes(float_modes_);
        const texq_volume from = job.source.volume();
        const texq_volume to = job.destination.volume();
        if (job.coordinates.empty()) {
            check(texq_resample(context_, &from, job.matrix ? job.matrix->data() : nullptr,
                                &job.options, &to));
            return;
        }
        const std::array axes{job.coordinates[0].volume(), job.coordinates[1].volume(),
                              job.coordinates[2].volume()};
        const std::array given{axes.data(), &axes[1], &axes[2]};
        check(texq_resample_at(context_, &from, given.data(), &job.options, &to));
    }

    Pixels grade(const texq_lut_tables &tables, int interpolation, const Pixels &image) override {
        const ScopedFloatControl modes(float_modes_);
        texq_lut *lut = nullptr;
        check(texq_lut_create(context_, &tables, &lut));
        Pixels graded(image.width, image.height, image.format);
        apply_lut(LutHandle(lut).get(), interpolation, image, graded);
        return graded;
    }

  private:
    static Pictures read_levels(const texq_texture *texture) {
        Pictures levels;
        for (int level = 0; level < texq_texture_level_count(texture); ++level) {
            levels.push_back(read_level(texture, level));
        }
        return levels;
    }

    [[nodiscard]] TextureHandle texture_of(const Stack &stack, bool with_mips) const {
        TextureHandle texture = make_texture(context_, stack.image.image(), stack.options);
        if (with_mips) {
            check(texq_texture_build_mips(texture.get(), nullptr));
        }
        return texture;
    }

    texq_context *context_;
    unsigned float_modes_;
};

} // namespace

std::unique_ptr<Engine> library_engine(texq_context *context, unsigned float_modes) {
    return std::make_unique<LibraryEngine>(context, float_modes);
}

} // namespace texq::corpus
