// Tables of four corners for each frame: "Corner files" in docs/files.md.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

namespace texq {

// For each of the frames from the first to the last, x and y of the corners, clockwise from the top
// left. With no frames, the table must have one row.
std::vector<std::vector<double>> read_corners(const std::filesystem::path &path,
                                              const std::optional<std::array<int, 2>> &frames);

} // namespace texq
