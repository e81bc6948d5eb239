#include "cli/mip/plan.h"

#include "cli/bake/bake.h"
#include "cli/batch/folders.h"
#include "cli/job/console.h"
#include "cli/job/formats.h"
#include "cli/job/name_patterns.h"
#include "cli/mip/rules.h"
#include "cli/mip/slice_order.h"
#include "cli/sphere/face_order.h"

#include <span>

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

bool holds_one_level(std::optional<Container> container) {
    return container && (container == Container::png || is_for_delivery(*container));
}

void require_consistent(const MipTask &task) {
    const Options &options = task.options;
    if (holds_one_level(output_container(options)) && !task.file_per_level && options.levels != 1) {
        throw UsageError("a PNG, JPEG or WebP file holds one level; name an EXR, TX, KTX2 or DDS "
                         "file, or a pattern "
                         "such as out_%d" +
                         options.output.extension().string() + ", or give --levels 1");
    }
    if (options.is_normal_map() &&
        (options.color != TEXQ_COLOR_LINEAR || options.alpha != TEXQ_ALPHA_DATA)) {
        throw UsageError("--normal-map goes only with --color linear and --alpha data");
    }
    check_sizes(options);
    check_platform(options);
    if (!options.packed.empty() && (options.cube || options.array || options.volume)) {
        throw UsageError(
            "--pack does not go with --cube, --array or --volume; pack each file first");
    }
}

// A file that no rule is for, and that gives only its first channel to another, gets no output.
void drop_packed_files(std::vector<MipTask> &tasks, const Options &options) {
    std::set<fs::path> packed;
    for (const MipTask &task : tasks) {
        for (const PackedChannel &each : task.options.packed) {
            if (!each.file.empty() && each.from == 0) {
                packed.insert(fs::weakly_canonical(fs::absolute(each.file)));
            }
        }
    }
    std::erase_if(tasks, [&](const MipTask &task) {
        const fs::path &input = task.options.input;
        const bool is_dropped = task.options.packed.empty() &&
                                packed.contains(fs::weakly_canonical(fs::absolute(input))) &&
                                std::ranges::none_of(options.rules, [&](const Rule &rule) {
                                    return matches(rule, input);
                                });
        if (is_dropped && !options.quiet) {
            say(input.string() + " is packed into another file, and gets no output of its own");
        }
        return is_dropped;
    });
}

MipTask task_for(const FoundFile &input, Options options, const std::vector<Rule> &rules) {
    for (const Rule &rule : rules) {
        if (matches(rule, input.path)) {
            apply_rule_to(rule, input.path, options);
        }
    }
    const bool file_per_level = holds_one_level(container_for("name." + options.format));
    options.input = input.path;
    options.output =
        options.out_dir / input.within.parent_path() /
        (input.within.stem().string() + (file_per_level ? "_%d." : ".") + options.format);
    MipTask task{std::move(options), file_per_level};
    try {
        require_consistent(task);
    } catch (const UsageError &failure) {
        throw UsageError(input.path.string() + ": " + failure.what());
    }
    return task;
}

} // namespace

fs::path MipTask::first_output() const {
    return file_per_level ? with_printf_number(options.output, 0) : options.output;
}

MipTask plan_one(const Options &options) {
    const bool assembles = options.cube || options.array || options.volume;
    if (assembles ? options.paths.size() < 2 : options.paths.size() != 2) {
        throw UsageError(
            "mip takes IN and OUT, several files and OUT with --cube, --array or --volume, or "
            "files and folders with --out-dir and --format");
    }
    MipTask task{options, has_printf_number(options.paths.back())};
    task.options.input = options.paths.front();
    task.options.output = options.paths.back();
    // One picture may hold a whole cube.
    if (options.array || options.volume ||
        (options.cube && (options.paths.size() > 2 || names_faces(task.options.input)))) {
        for (const fs::path path : std::span(options.paths).first(options.paths.size() - 1)) {
            std::ranges::copy(options.cube && names_faces(path) ? face_files(path)
                                                                : std::vector{path},
                              std::back_inserter(task.options.stacked));
        }
    }
    std::vector<fs::path> &files = task.options.stacked;
    for (std::size_t first = 0; options.cube && first + 6 <= files.size(); first += 6) {
        if (undo_alphabetical_order(std::span(files).subspan(first).first<6>()) && !options.quiet) {
            say("ordered the faces by their names, from " + files[first].string());
        }
    }
    if (options.volume) {
        order_slices(files, options.quiet);
    }
    if (!assembles && names_faces(task.options.input) &&
        fs::exists(face_files(task.options.input).front())) {
        throw UsageError(task.options.input.string() + " names six faces, which need --cube");
    }
    if (assembles && !is_for_gpus(output_container(task.options))) {
        throw UsageError(
            "--cube, --array and --volume need an output whose name ends in .ktx2 or .dds");
    }
    require_consistent(task);
    return task;
}

std::vector<MipTask> plan_batch(const Options &options) {
    const std::vector<FoundFile> inputs = find_inputs(options);
    for (const Rule &rule : options.rules) {
        if (std::ranges::none_of(
                inputs, [&](const FoundFile &input) { return matches(rule, input.path); })) {
            say("warning: no file matches the rule for '" + rule.glob + "'");
        }
    }
    Options shared = options;
    shared.paths.clear();
    shared.rules.clear();
    std::vector<MipTask> tasks;
    tasks.reserve(inputs.size());
    for (const FoundFile &input : inputs) {
        tasks.push_back(task_for(input, shared, options.rules));
    }
    DistinctOutputs outputs;
    for (const MipTask &task : tasks) {
        for (const fs::path &file : task.options.packed_files()) {
            outputs.add_input(file);
        }
    }
    keep_distinct(
        tasks,
        [](const MipTask &task) { return Conversion{task.options.input, task.first_output()}; },
        outputs);
    drop_packed_files(tasks, options);
    return tasks;
}

} // namespace texq::cli
