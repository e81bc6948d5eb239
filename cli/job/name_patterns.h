// File names that stand for many files. All their other text stays as it is.
#pragma once

#include <filesystem>

namespace texq::cli {

// The last %d or %02d.
bool has_level_number(const std::filesystem::path &pattern);
std::filesystem::path with_level_number(const std::filesystem::path &pattern, int level);

// The last run of # in the file's own name, which sets the fewest digits.
bool has_frame_number(const std::filesystem::path &pattern);
std::filesystem::path with_frame_number(const std::filesystem::path &pattern, int frame);

} // namespace texq::cli
