#include "cli/batch/batch.h"
#include "cli/commands/mip_chain.h"
#include "cli/commands/mip_plan.h"
#include "cli/job/console.h"
#include "cli/job/name_patterns.h"
#include "cli/sphere/panorama.h"
#include "io/read_image.h"
#include "io/shared/names.h"
#include "io/shared/sha256.h"
#include "io/written_file.h"

#include <nlohmann/json.hpp>

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

// Names the flags that decide an output's bytes. It is stored in the output, for --update.
std::string recipe(const Options &options) {
    nlohmann::json flags{options.color.value_or(-1),
                         options.alpha.value_or(-1),
                         options.channels,
                         options.type.value_or(-1),
                         options.exr_compression.value_or(Imf::ZIP_COMPRESSION),
                         options.blocks.codec,
                         options.blocks.width,
                         options.blocks.height,
                         options.address,
                         options.border,
                         options.kernel.value_or(TEXQ_KERNEL_BOX),
                         options.nonfinite,
                         options.levels,
                         options.coverage,
                         options.normal_map};
    // Only if they are given, so that what a release wrote without them stays current.
    if (options.quality || options.metadata != MetadataChoice::by_format) {
        flags.push_back({options.quality.value_or(default_quality), options.metadata});
    }
    if (options.cube || options.array) {
        flags.push_back(
            {options.cube, options.array, Strings(options.stacked.begin(), options.stacked.end())});
    }
    const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(flags);
    return "texq " + Sha256().add(std::string(bytes.begin(), bytes.end())).hex().substr(0, 16);
}

bool is_current(const fs::path &output, const Options &options) {
    std::error_code absent;
    const auto is_older = [&](const fs::path &input) {
        return fs::exists(input, absent) &&
               fs::last_write_time(output, absent) >= fs::last_write_time(input);
    };
    return std::ranges::all_of(
               options.stacked.empty() ? std::vector{options.input} : options.stacked, is_older) &&
           is_written_by(output, output_container(options), recipe(options));
}

Part first_part(const fs::path &path, const Options &options) {
    return read_image(path, {.budget = MemoryBudget(0, options.memory_watcher), .stacks = true})
        .parts.front();
}

// Faces and layers from the top down look like a taller picture, with a longer chain.
bool is_past_a_stacks_chain(const Options &options, int level) {
    const std::optional<Container> container = container_for(options.input);
    if (!container || !is_for_gpus(*container)) {
        return false;
    }
    const Part source = first_part(options.input, options);
    return source.stack.slices() > 1 && level == full_level_count(source);
}

bool is_current(const MipTask &task) {
    if (!is_current(task.first_output(), task.options)) {
        return false;
    }
    const int levels =
        task.file_per_level ? full_level_count(first_part(task.first_output(), task.options)) : 1;
    for (int level = 1; level < levels && level != task.options.levels; ++level) {
        if (!is_current(with_printf_number(task.options.output, level), task.options)) {
            return is_past_a_stacks_chain(task.options, level);
        }
    }
    return true;
}

ImageFile only_level(ImageFile image, int level) {
    for (Part &part : image.parts) {
        for (Layer &layer : part.layers) {
            layer.levels = {layer.levels[level]};
        }
        const Pixels &kept = part.layers.front().levels.front();
        part.data = part.display = {0, 0, kept.width, kept.height};
    }
    return image;
}

void require_whole_chain(const Job &job) {
    for (const Part &part : job.image().parts) {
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
    if (!options.array || options.stacked.size() < 2 || !fs::is_regular_file(options.output) ||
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
    throw UsageError(options.output.string() +
                     " looks like one more layer; name an output after it, or remove it first");
}

// Makes a true cube of a flat picture of one, for an output that can hold it.
void settle_faces(Job &job, const MipTask &task) {
    const Options &options = job.options();
    const JobLayer &first = job.layers().front();
    Part &part = first.part;
    if (!is_for_gpus(output_container(options))) {
        if (part.stack.slices() > 1 && !task.file_per_level && options.levels != 1) {
            throw std::runtime_error(options.input.string() +
                                     " is a cube or an array, whose chain needs KTX2, DDS or a "
                                     "pattern such as out_%d.exr");
        }
        if (part.stack.slices() > 1) {
            job.remark("wrote its faces and layers from the top down");
        }
    } else if (part.stack.slices() == 1 && options.stacked.empty() &&
               envmap_of(part.tags) == TEXQ_PROJECTION_CUBE) {
        PlanCache no_plans(0);
        auto how = tagged<texq_reproject_options>();
        how.projection = TEXQ_PROJECTION_CUBE;
        reproject_layers(job, Keep::directions, how, std::nullopt, no_plans);
        job.remark("resampled its faces to Vulkan's");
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

// Returns false if there was nothing to do.
bool mip_file(const MipTask &task, texq_context *context) {
    Options options = task.options;
    options.takes_stacks = true;
    if (options.update && is_current(task)) {
        return false;
    }
    refuse_layer_as_output(options);
    Job job(options, context, Job::Levels::first_only);
    job.require_finite(", and --keep-nonfinite lets them through");
    settle_faces(job, task);
    if (const Part &first = job.image().parts.front(); first.stack.faces > 1) {
        fit_flags_to_cube(job, options);
    } else if (envmap_of(first.tags) != TEXQ_PROJECTION_FLAT &&
               (job.container() != Container::exr || task.file_per_level)) {
        job.remark("wrote it as a flat picture, which is no longer marked as an environment map");
    }
    if (job.container() == Container::exr && !task.file_per_level) {
        require_whole_chain(job);
    } else {
        job.check_fits_output(job.image().parts.front().display);
        job.place_on_display();
    }
    build_chains(job);
    job.convert_for_output();

    if (!options.out_dir.empty()) {
        fs::create_directories(fs::absolute(options.output).parent_path());
    }
    WriteOptions how{.texture = !task.file_per_level, .software = recipe(task.options)};
    // The box is the same under every mode, so a source's own modes stay true of it.
    if (!options.address.empty() || !options.border.empty() || options.kernel > TEXQ_KERNEL_BOX) {
        how.address = job.options().address_or(clamped);
    }
    if (task.file_per_level) {
        for (int level = 0; level < std::ssize(job.image().picture().levels); ++level) {
            job.write(with_printf_number(options.output, level), only_level(job.image(), level),
                      how);
        }
    } else {
        job.write(options.output, job.image(), how);
    }
    job.finish();
    return true;
}

} // namespace

void run_mip(const Options &options) {
    const std::vector<MipTask> tasks =
        options.out_dir.empty() ? std::vector{plan_one(options)} : plan_batch(options);
    const ContextHandle context = start(options);
    if (options.out_dir.empty()) {
        if (!mip_file(tasks.front(), context.get()) && !options.quiet) {
            say(tasks.front().options.output.string() + " is current");
        }
        return;
    }
    std::vector<fs::path> inputs(tasks.size());
    std::ranges::transform(tasks, inputs.begin(),
                           [](const MipTask &task) { return task.options.input; });
    std::atomic<std::size_t> converted = 0;
    run_batch(inputs, options, [&](int index, const MemoryWatcher &watcher) {
        MipTask task = tasks[index];
        task.options.memory_watcher = watcher;
        converted += mip_file(task, context.get()) ? 1 : 0;
    });
    if (!options.quiet) {
        say("converted " + std::to_string(converted) + " of " + std::to_string(tasks.size()) +
            " files" + (converted < tasks.size() ? "; the rest are current" : ""));
    }
}

} // namespace texq::cli
