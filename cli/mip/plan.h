// From `mip`'s paths and rules to the files that it makes. Nothing is written yet.
#pragma once

#include "cli/job/options.h"

namespace texq::cli {

struct MipTask {
    Options options; // with this file's input, output and rules
    bool file_per_level;

    [[nodiscard]] std::filesystem::path first_output() const;
};

// For IN OUT.
MipTask plan_one(const Options &options);
// For --out-dir, in the order of the inputs' names.
std::vector<MipTask> plan_batch(const Options &options);

} // namespace texq::cli
