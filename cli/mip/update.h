// What --update goes by.
#pragma once

#include "cli/mip/plan.h"

namespace texq::cli {

// Names the flags that decide an output's bytes. It is stored in the output.
std::string recipe(const Options &options);

// Whether the outputs are whole, newer than the inputs, and made by the same recipe.
bool is_current(const MipTask &task);

Part first_part(const std::filesystem::path &path, const Options &options);

} // namespace texq::cli
