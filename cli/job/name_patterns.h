// File names that stand for many files. All their other text stays as it is.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

namespace texq::cli {

// The last %d or %02d.
bool has_printf_number(const std::filesystem::path &pattern);
std::filesystem::path with_printf_number(const std::filesystem::path &pattern, int level);

// The last run of # in the file's own name, which sets the fewest digits, or else the last %d or
// %04d there.
bool has_frame_number(const std::filesystem::path &pattern);
std::filesystem::path with_frame_number(const std::filesystem::path &pattern, int frame);

// The same for an input, where a file that has that very name with a % in it is only itself.
bool is_sequence(const std::filesystem::path &source);
std::filesystem::path frame_source(const std::filesystem::path &source, int frame);

constexpr std::array<std::string_view, 6> face_names{"px", "nx", "py", "ny", "pz", "nz"};

// The last %s in the file's own name, which stands for each of the faces' names.
bool has_face_placeholder(const std::filesystem::path &pattern);
std::vector<std::filesystem::path> face_files(const std::filesystem::path &pattern);
// The same for an input, where a file that has that very name is only itself.
bool names_faces(const std::filesystem::path &source);

} // namespace texq::cli
