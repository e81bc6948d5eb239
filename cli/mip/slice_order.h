// The slices of a 3D texture, which a shell's wildcard lists with slice10 before slice2.
#pragma once

#include <filesystem>
#include <vector>

namespace texq::cli {

// Puts files that are in alphabetical order into that of the one number in which their names
// differ. It warns if they have numbers that it cannot make out.
void order_slices(std::vector<std::filesystem::path> &files, bool quiet);

} // namespace texq::cli
