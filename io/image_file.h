// Image files, as docs/files.md reads and writes them. Failures are exceptions that name the file.
#pragma once

#include "memory_budget.h"

#include <ImfForward.h>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace texq {

using Strings = std::vector<std::string>;

// x and y of red, green, blue and white.
using Chromaticities = std::array<double, 8>;

// What a file says besides its texels, and which outputs pass on where they can.
struct Tags {
    std::optional<Chromaticities> chromaticities{};
    std::vector<unsigned char> icc_profile{};
    std::shared_ptr<const Imf::Header> exr_header{};
};

struct Window {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Window &) const = default;
};

// Up to four channels that are filtered together.
struct Layer {
    Strings names;
    std::vector<Pixels> levels;
    bool ids = false; // one 32-bit integer, held as four bytes of data

    [[nodiscard]] const TexelFormat &format() const { return levels.front().format; }
};

// Only EXR has several parts or layers, or windows that differ.
struct Part {
    std::vector<Layer> layers;
    Window data; // where level 0 lies
    Window display;
    Tags tags;
};

struct ImageFile {
    std::vector<Part> parts;
    Strings remarks; // what was left out or changed in reading

    // The first layer.
    [[nodiscard]] const Layer &picture() const { return parts.front().layers.front(); }
};

struct ReadOptions {
    MemoryBudget budget{};
    Strings channels{};      // names of channels, layers or parts; empty for all
    bool all_layers = false; // each channel in its own type, instead of one picture
    bool stored_levels = true;
};

// Goes by the file's content, except for TGA, which has no signature.
ImageFile read_image(const std::filesystem::path &path, const ReadOptions &options = {});

// Refuses a file that has no red and green.
ImageFile read_st_map(const std::filesystem::path &path, const MemoryBudget &budget);

// Whether the extension is one of a format that read_image() knows.
bool has_image_extension(const std::filesystem::path &path);

// One layer, with the usual names for its channels.
ImageFile plain_image(std::vector<Pixels> levels, Tags tags = {});

// What a PNG with no colour tag means, which other formats follow.
TexelFormat untagged_format(int type, int channels);

} // namespace texq
