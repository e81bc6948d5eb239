// The files that --out-dir converts.
#pragma once

#include "cli/job/options.h"

#include <map>
#include <set>

namespace texq::cli {

struct FoundFile {
    std::filesystem::path path;
    std::filesystem::path within; // from the folder that was named
};

// In the order of their names.
std::vector<FoundFile> find_inputs(const Options &options);

struct Conversion {
    std::filesystem::path input;
    std::filesystem::path output;
};

// Refuses an output that would replace an input or another output.
class DistinctOutputs {
  public:
    void add_input(const std::filesystem::path &input);
    // False if the same file is to be converted already. All the inputs come first.
    bool add(const Conversion &conversion);

  private:
    std::set<std::filesystem::path> inputs_;
    std::map<std::filesystem::path, std::filesystem::path> made_from_;
};

// Drops an input that was named twice. `outputs` may know of other inputs.
template <typename Task, typename Names>
void keep_distinct(std::vector<Task> &tasks, const Names &conversion_of,
                   DistinctOutputs outputs = {}) {
    for (const Task &task : tasks) {
        outputs.add_input(conversion_of(task).input);
    }
    std::erase_if(tasks, [&](const Task &task) { return !outputs.add(conversion_of(task)); });
}

} // namespace texq::cli
