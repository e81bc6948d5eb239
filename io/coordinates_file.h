// Tables of U, V and an optional LOD or derivatives: "Coordinate files" in docs/files.md.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace texq {

struct Coordinate {
    double u = 0;
    double v = 0;
    std::vector<double> detail; // nothing, a LOD, or four derivatives
    std::size_t line = 0;
};

std::vector<Coordinate> parse_coordinates(std::string_view text);
std::vector<Coordinate> read_coordinates(const std::filesystem::path &path);

} // namespace texq
