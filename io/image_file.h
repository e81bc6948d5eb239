// Image files, as docs/files.md reads and writes them. Failures are exceptions that name the file.
#pragma once

#include "library.h"

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace texq {

// What a file says besides its texels, and which outputs pass on where they can.
struct Tags {
    std::optional<std::array<double, 8>> chromaticities; // x and y of red, green, blue and white
    std::vector<unsigned char> icc_profile;
    std::array<int, 2> origin{}; // of an EXR's windows
};

struct ImageFile {
    std::vector<Pixels> levels;
    Tags tags;
    std::vector<std::string> unread; // what the file holds that `levels` does not
};

enum class Container : std::uint8_t { png, exr };

// Goes by the file's content, not its name.
ImageFile read_image(const std::filesystem::path &path);

// Goes by the extension, in any letter case.
std::optional<Container> container_for(const std::filesystem::path &path);

// For readers: refuses a size past the library's limits.
void check_image_size(std::int64_t width, std::int64_t height);

} // namespace texq
