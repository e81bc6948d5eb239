// What a --rule does to one input.
#pragma once

#include "cli/job/options.h"

namespace texq::cli {

// A glob may match the whole path, or its end from any folder on.
bool matches(const Rule &rule, const std::filesystem::path &path);

// Reads its flags over the options, and finds the files that it packs.
void apply_rule_to(const Rule &rule, const std::filesystem::path &input, Options &options);

} // namespace texq::cli
