#include "cli/commands/mip_plan.h"

#include "cli/job/console.h"
#include "cli/job/formats.h"
#include "cli/job/name_patterns.h"
#include "io/read_image.h"

#include <fnmatch.h>

#include <map>
#include <set>

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

struct Input {
    fs::path path;
    fs::path within; // from the folder that was named
};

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
    if (options.normal_map &&
        (options.color != TEXQ_COLOR_LINEAR || options.alpha != TEXQ_ALPHA_DATA)) {
        throw UsageError("--normal-map goes only with --color linear and --alpha data");
    }
}

// Returns how many files it passed over.
int add_folder(const fs::path &folder, const fs::path &out_dir, std::vector<Input> &inputs) {
    int others = 0;
    for (fs::recursive_directory_iterator each(folder), end; each != end; ++each) {
        const fs::path &path = each->path();
        std::error_code absent;
        if (path.filename().native().starts_with('.') || fs::equivalent(path, out_dir, absent)) {
            each.disable_recursion_pending();
        } else if (each->is_directory()) {
            if (each->is_symlink()) {
                say("warning: " + path.string() + " is a link to a folder, and was not followed");
            }
        } else if (has_image_extension(path)) {
            inputs.push_back({path, path.lexically_relative(folder)});
        } else {
            ++others;
        }
    }
    return others;
}

std::vector<Input> find_inputs(const Options &options) {
    std::vector<Input> inputs;
    int others = 0;
    for (const fs::path path : options.paths) {
        if (fs::is_directory(path)) {
            others += add_folder(path, options.out_dir, inputs);
        } else {
            inputs.push_back({path, path.filename()});
        }
    }
    if (inputs.empty()) {
        throw std::runtime_error("found no images in " + options.paths.front());
    }
    if (others > 0 && !options.quiet) {
        say("passed over " + std::to_string(others) +
            (others == 1 ? " file that is not an image" : " files that are not images"));
    }
    std::ranges::stable_sort(inputs, {}, &Input::path);
    return inputs;
}

// A glob may match the whole path, or its end from any folder on.
bool matches(const Rule &rule, const fs::path &path) {
    return std::ranges::any_of(
        std::array{rule.glob, "*/" + rule.glob}, [&](const std::string &glob) {
            const fs::path text = rule.glob.find('/') == std::string::npos ? path.filename() : path;
            return fnmatch(glob.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
        });
}

MipTask task_for(const Input &input, Options options, const std::vector<Rule> &rules) {
    for (const Rule &rule : rules) {
        if (matches(rule, input.path)) {
            apply_rule(rule, options);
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

// Drops an input that was named twice.
void require_distinct_outputs(std::vector<MipTask> &tasks) {
    std::set<fs::path> inputs;
    for (const MipTask &task : tasks) {
        inputs.insert(fs::weakly_canonical(fs::absolute(task.options.input)));
    }
    std::map<fs::path, fs::path> made_from;
    std::erase_if(tasks, [&](const MipTask &task) {
        const fs::path &input = task.options.input;
        const fs::path output = fs::weakly_canonical(fs::absolute(task.first_output()));
        if (inputs.contains(output)) {
            throw std::runtime_error("converting " + input.string() +
                                     " would overwrite the input " + task.first_output().string());
        }
        const auto [earlier, fresh] = made_from.emplace(output, input);
        if (std::error_code absent;
            earlier->second != input && !fs::equivalent(earlier->second, input, absent)) {
            throw std::runtime_error(earlier->second.string() + " and " + input.string() +
                                     " would both become " + task.first_output().string());
        }
        return !fresh;
    });
}

} // namespace

fs::path MipTask::first_output() const {
    return file_per_level ? with_printf_number(options.output, 0) : options.output;
}

MipTask plan_one(const Options &options) {
    if (options.paths.size() != 2) {
        throw UsageError("mip takes IN and OUT, or files and folders with --out-dir and --format");
    }
    MipTask task{options, has_printf_number(options.paths[1])};
    task.options.input = options.paths[0];
    task.options.output = options.paths[1];
    require_consistent(task);
    return task;
}

std::vector<MipTask> plan_batch(const Options &options) {
    const std::vector<Input> inputs = find_inputs(options);
    for (const Rule &rule : options.rules) {
        if (std::ranges::none_of(inputs,
                                 [&](const Input &input) { return matches(rule, input.path); })) {
            say("warning: no file matches the rule for '" + rule.glob + "'");
        }
    }
    Options shared = options;
    shared.paths.clear();
    shared.rules.clear();
    std::vector<MipTask> tasks;
    tasks.reserve(inputs.size());
    for (const Input &input : inputs) {
        tasks.push_back(task_for(input, shared, options.rules));
    }
    require_distinct_outputs(tasks);
    return tasks;
}

} // namespace texq::cli
