#include "cli/bake/bake.h"
#include "cli/bake/report.h"
#include "cli/batch/batch.h"
#include "cli/job/console.h"
#include "cli/job/name_patterns.h"
#include "cli/job/pieces.h"
#include "cli/mip/chain.h"
#include "cli/mip/update.h"
#include "cli/sphere/panorama.h"

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

ImageFile only_level(ImageFile image, int level) {
    for (Part &part : image.parts) {
        for (Layer &layer : part.layers) {
            layer.levels = {layer.levels[level]};
        }
        part.stack = part.stack.on(level);
        const Pixels &kept = part.layers.front().levels.front();
        part.data = part.display = {0, 0, kept.width, kept.height};
    }
    return image;
}

// `resized` is the size that every part is about to get, if there is one.
void require_whole_chain(const Job &job, const std::optional<Size> &resized) {
    for (Part part : job.image().parts) {
        if (resized) {
            part.data = {0, 0, resized->width, resized->height * part.stack.slices()};
        }
        if (const int levels = job.options().levels;
            levels > 1 && levels < full_level_count(part)) {
            throw UsageError("an EXR holds one level or all of them; for --levels " +
                             std::to_string(levels) +
                             " write TX, KTX2, DDS or a pattern such as out_%d.exr");
        }
    }
}

// A wildcard with no OUT after it makes the last layer the output.
void refuse_layer_as_output(const Options &options) {
    if (!(options.array || options.volume) || options.stacked.size() < 2 ||
        !fs::is_regular_file(options.output) ||
        options.output.extension() != options.stacked.back().extension()) {
        return;
    }
    const auto shape = [&](const fs::path &path) {
        const Part part = first_part(path, options);
        return std::pair(part.data, part.stack.slices());
    };
    try {
        if (shape(options.output) != shape(options.stacked.back())) {
            return;
        }
    } catch (const std::runtime_error &) {
        return; // what cannot be read is no layer
    }
    throw UsageError(
        options.output.string() +
        " looks like one more layer or slice; name an output after it, or remove it first");
}

// Makes a true cube of a flat picture of one, for an output that can hold it.
void settle_faces(Job &job, const MipTask &task) {
    const Options &options = job.options();
    const JobLayer &first = job.layers().front();
    Part &part = first.part;
    if (!is_for_gpus(output_container(options))) {
        if (part.stack.slices() > 1 && !task.file_per_level && options.levels != 1) {
            throw std::runtime_error(
                options.input.string() +
                " is a cube, an array or a 3D texture, whose chain needs KTX2, DDS or a "
                "pattern such as out_%d.exr");
        }
        if (part.stack.slices() > 1) {
            job.remark(part.stack.depth > 0 ? "wrote its slices from the top down"
                                            : "wrote its faces and layers from the top down");
        }
    } else if (part.stack.slices() == 1 && options.stacked.empty() &&
               envmap_of(part.tags) == TEXQ_PROJECTION_CUBE) {
        PlanCache no_plans(0);
        auto how = tagged<texq_reproject_options>();
        how.projection = TEXQ_PROJECTION_CUBE;
        reproject_layers(job, Keep::directions, how, std::nullopt, no_plans);
        job.remark("resampled its faces to Vulkan's");
    } else if (options.cube && part.stack.depth > 0) {
        throw std::runtime_error(options.input.string() +
                                 " is a 3D texture, and --cube needs a picture");
    } else if (options.cube && part.stack.faces == 1) {
        job.place_on_display();
        const Pixels &flat = first.layer.levels.front();
        const Pixels cube =
            arranged(job, flat, layout_in(job, flat, TEXQ_PROJECTION_CUBE, std::nullopt),
                     TEXQ_CUBE_LAYOUT_COLUMN);
        first.layer.levels = {cube};
        part.data = part.display = {0, 0, cube.width, cube.height};
        part.stack = {6};
    }
}

void check_volume_size(const Job &job) {
    const Options &options = job.options();
    const Part &part = job.image().parts.front();
    for (const int side :
         {part.data.width, part.data.height / part.stack.depth, part.stack.depth}) {
        if ((options.max_size > 0 && side > options.max_size) ||
            (options.pow2 && !std::has_single_bit(static_cast<unsigned>(side)))) {
            throw UsageError(
                "--max-size and --pow2 do not resize a 3D texture; `texq resample --size` does");
        }
    }
}

// `options` are the job's own.
void fit_flags_to_cube(Job &job, Options &options) {
    if (has_face_placeholder(options.output)) {
        throw UsageError(
            "mip writes a cube's faces together; `reproject --to cube` writes a file for each");
    }
    if (!options.address.empty() || !options.border.empty()) {
        job.remark("a cube's faces meet one another, so it has no address mode or border");
        options.address.clear();
        options.border.clear();
    }
    if (job.image().parts.front().has_unread_levels && options.levels != 1) {
        job.remark("built its levels afresh from level 0, so any prefiltering is lost");
    }
}

void write_levels(Job &job, const MipTask &task) {
    const Options &options = job.options();
    if (!options.out_dir.empty()) {
        fs::create_directories(fs::absolute(options.output).parent_path());
    }
    WriteOptions how{.texture = !task.file_per_level, .software = recipe(task.options)};
    // The box is the same under every mode, so a source's own modes stay true of it.
    if (!options.address.empty() || !options.border.empty() || options.kernel > TEXQ_KERNEL_BOX) {
        how.address = options.address_or(clamped);
    }
    how.four_channels = options.platform.has_value();
    how.compressing.flags = options.is_normal_map() ? TEXQ_COMPRESS_NORMAL_MAP : 0;
    const Layer &picture = job.image().picture();
    if (has_coverage(job, picture) &&
        (picture.names.size() == 1) == (options.blocks.codec == BlockCodec::bc4)) {
        how.compressing.coverage = options.coverage;
    }
    if (task.file_per_level) {
        for (int level = 0; level < std::ssize(picture.levels); ++level) {
            job.write(with_printf_number(options.output, level), only_level(job.image(), level),
                      how);
        }
    } else {
        job.write(options.output, job.image(), how);
    }
    job.finish();
}

// `options` are the job's own.
void bake(Job &job, Options &options, const MipTask &task) {
    job.require_finite(", and --keep-nonfinite lets them through");
    settle_faces(job, task);
    if (const Part &first = job.image().parts.front(); first.stack.faces > 1) {
        fit_flags_to_cube(job, options);
    } else if (envmap_of(first.tags) != TEXQ_PROJECTION_FLAT &&
               (job.container() != Container::exr || task.file_per_level)) {
        job.remark("wrote it as a flat picture, which is no longer marked as an environment map");
    }
    const bool is_one_exr = job.container() == Container::exr && !task.file_per_level;
    const Part &part = job.image().parts.front();
    if (part.stack.depth > 0) {
        check_volume_size(job);
    }
    const Size size = baked_size(part, options);
    const bool is_resized = size.width != part.display.width ||
                            size.height * part.stack.slices() != part.display.height;
    if (is_one_exr && is_resized && envmap_of(part.tags) != TEXQ_PROJECTION_FLAT) {
        throw std::runtime_error(options.input.string() +
                                 " is an environment map; `texq reproject --size` resizes those");
    }
    if (is_one_exr) {
        require_whole_chain(job, is_resized ? std::optional(size) : std::nullopt);
    }
    if (!is_one_exr || is_resized) {
        job.check_fits_output({0, 0, size.width, size.height * part.stack.slices()});
        job.place_on_display();
    }
    build_chains(job);
    job.convert_for_output();
    if (options.bleed) {
        bleed_levels(job);
    }
}

// If it `is_done`, it is only reported on.
void mip_job(Options options, const MipTask &task, bool is_done, texq_context *context,
             Reports &reports) {
    options.takes_stacks = true;
    if (options.in_pieces() && !options.report.empty()) {
        throw NotHeld();
    }
    Job job(options, context, Job::Levels::first_only, {},
            [&](ImageFile &image, const MemoryBudget &budget) {
                rearrange_channels(image, options, context, budget);
                choose_for_platform(image, options, context);
            });
    bake(job, options, task);
    if (!is_done) {
        write_levels(job, task);
    }
    if (!options.report.empty()) {
        std::vector<fs::path> files{task.first_output()};
        for (int level = 1; task.file_per_level && level < std::ssize(job.image().picture().levels);
             ++level) {
            files.push_back(with_printf_number(options.output, level));
        }
        reports.add(job, files);
    }
}

// Returns false if there was nothing to write.
bool mip_file(const MipTask &task, texq_context *context, Reports &reports) {
    const bool is_done = task.options.update && is_current(task);
    if (is_done && task.options.report.empty()) {
        return false;
    }
    refuse_layer_as_output(task.options);
    whole_or_in_pieces(task.options, context,
                       [&](const Options &own) { mip_job(own, task, is_done, context, reports); });
    return !is_done;
}

void mip_batch(const std::vector<MipTask> &tasks, const Options &options, texq_context *context,
               Reports &reports) {
    std::vector<fs::path> inputs(tasks.size());
    std::ranges::transform(tasks, inputs.begin(),
                           [](const MipTask &task) { return task.options.input; });
    std::atomic<std::size_t> converted = 0;
    run_batch(inputs, options, [&](int index, const MemoryWatcher &watcher) {
        MipTask task = tasks[index];
        task.options.memory_watcher = watcher;
        try {
            converted += mip_file(task, context, reports) ? 1 : 0;
        } catch (const std::exception &failure) {
            reports.add_failure(task.options, failure.what());
            throw;
        }
    });
    if (!options.quiet) {
        say("converted " + std::to_string(converted) + " of " + std::to_string(tasks.size()) +
            " files" + (converted < tasks.size() ? "; the rest are current" : ""));
    }
}

} // namespace

void run_mip(const Options &options) {
    const std::vector<MipTask> tasks =
        options.out_dir.empty() ? std::vector{plan_one(options)} : plan_batch(options);
    const ContextHandle context = start(options);
    Reports reports;
    if (!options.out_dir.empty()) {
        try {
            mip_batch(tasks, options, context.get(), reports);
        } catch (const std::exception &) {
            // It tells of the files that failed too.
            reports.write();
            throw;
        }
    } else if (!mip_file(tasks.front(), context.get(), reports) && !options.quiet) {
        say(tasks.front().options.output.string() + " is current");
    }
    reports.write();
}

} // namespace texq::cli
