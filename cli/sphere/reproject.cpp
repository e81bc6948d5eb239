#include "cli/batch/batch.h"
#include "cli/job/name_patterns.h"
#include "cli/sphere/panorama.h"
#include "cli/sphere/photo_sphere.h"

namespace texq::cli {

namespace {

// None for a projection without faces, and for a cube that the file holds as one.
std::optional<int> output_layout(const Options &options) {
    const int to = options.reprojection.projection;
    if (!is_cube(to)) {
        if (options.layout) {
            throw UsageError("--layout is for --to cube and --to eac");
        }
        return std::nullopt;
    }
    if (options.size &&
        (options.size->width != options.size->height || options.size->width > TEXQ_MAX_CUBE_SIDE)) {
        throw UsageError("a cube's --size is one face's, so it must be square, and at most " +
                         std::to_string(TEXQ_MAX_CUBE_SIDE));
    }
    const bool has_placeholder = has_face_placeholder(options.output);
    if (options.layout == layout_of_files && !has_placeholder) {
        throw UsageError(
            "with --layout files, the output's name needs %s for px, nx, py, ny, pz and nz");
    }
    if (options.layout || has_placeholder) {
        return layout_for(to, options.layout.value_or(layout_of_files));
    }
    if (to == TEXQ_PROJECTION_EAC) {
        return TEXQ_CUBE_LAYOUT_EAC;
    }
    return is_for_gpus(output_container(options)) ? std::nullopt
                                                  : std::optional<int>(TEXQ_CUBE_LAYOUT_CROSS);
}

// change(pixels) gives each layer's new picture.
template <typename Change> ImageFile flattened(ImageFile image, const Change &change) {
    for (Part &part : image.parts) {
        for (Layer &layer : part.layers) {
            layer.levels = {change(layer.levels.front())};
        }
        const Pixels &picture = part.layers.front().levels.front();
        part.data = part.display = {0, 0, picture.width, picture.height};
        part.stack = {};
    }
    return image;
}

// A viewer would wrap the new picture round a sphere by the old one's geometry.
void refit_xmp(Job &job, bool is_equirect) {
    for (const JobLayer &each : job.layers()) {
        Metadata &metadata = each.part.tags.metadata;
        if (refit_photo_sphere(metadata.xmp,
                               is_equirect ? std::optional(each.part.display) : std::nullopt)) {
            metadata.others.emplace_back(is_equirect ? "photo sphere's other properties"
                                                     : "photo sphere's properties");
        }
    }
}

void reproject_file(const Options &options, texq_context *context, std::optional<int> layout,
                    PlanCache &plans) {
    Job job(options, context, Job::Levels::first_only);
    const int to = options.reprojection.projection;
    if (options.size) {
        const Size whole = layout ? size_in_layout(*layout, options.size->width) : *options.size;
        job.check_fits_output({0, 0, whole.width, whole.height});
    }
    job.warn_of_nonfinite("they stay out of the mips");
    reproject_layers(job, is_cube(to) && !layout ? Keep::directions : Keep::picture,
                     options.reprojection, options.size, plans);
    refit_xmp(job, to == TEXQ_PROJECTION_EQUIRECT);
    job.convert_for_output();
    if (layout == layout_of_files) {
        for (int face = 0; const std::filesystem::path &path : face_files(options.output)) {
            job.write(path, flattened(job.image(), [&](const Pixels &cube) {
                          return slice_of(cube, {.faces = 6}, face);
                      }));
            ++face;
        }
    } else if (layout) {
        job.write(options.output, flattened(job.image(), [&](const Pixels &cube) {
                      return arranged(job, cube, TEXQ_CUBE_LAYOUT_COLUMN, *layout);
                  }));
    } else {
        job.write(options.output, job.image());
    }
    job.finish();
}

} // namespace

void run_reproject(const Options &options) {
    output_container(options);
    const std::optional<int> layout = output_layout(options);
    const ContextHandle context = start(options);
    check_fov(context.get(), "--fov", options.reprojection.projection, options.reprojection.fov);
    PlanCache plans = plans_for(options);
    for_each_frame(options, [&](const Options &frame) {
        reproject_file(for_panoramas(frame), context.get(), layout, plans);
    });
}

} // namespace texq::cli
