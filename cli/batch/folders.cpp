#include "cli/batch/folders.h"

#include "cli/job/console.h"
#include "io/read_image.h"

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

// Returns how many files it passed over.
int add_folder(const fs::path &folder, const fs::path &out_dir, std::vector<FoundFile> &inputs) {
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

} // namespace

std::vector<FoundFile> find_inputs(const Options &options) {
    std::vector<FoundFile> inputs;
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
    std::ranges::stable_sort(inputs, {}, &FoundFile::path);
    return inputs;
}

void DistinctOutputs::add_input(const fs::path &input) {
    inputs_.insert(fs::weakly_canonical(fs::absolute(input)));
}

bool DistinctOutputs::add(const Conversion &conversion) {
    const auto &[input, named] = conversion;
    const fs::path output = fs::weakly_canonical(fs::absolute(named));
    if (inputs_.contains(output)) {
        throw std::runtime_error("converting " + input.string() + " would overwrite the input " +
                                 named.string());
    }
    const auto [earlier, fresh] = made_from_.emplace(output, input);
    if (std::error_code absent;
        earlier->second != input && !fs::equivalent(earlier->second, input, absent)) {
        throw std::runtime_error(earlier->second.string() + " and " + input.string() +
                                 " would both become " + named.string());
    }
    return fresh;
}

} // namespace texq::cli
