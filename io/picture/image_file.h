// What an image file holds, whatever its format, and the options for reading and writing one.
#pragma once

#include "io/block/block_format.h"
#include "io/shared/memory_budget.h"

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

enum class Container : std::uint8_t { png, exr, tiff, ktx2, dds };

struct WriteOptions {
    Container container = Container::exr;
    bool texture = false; // tiled, and tagged with its address modes
    std::optional<std::array<int, 2>> address{};
    std::optional<int> exr_compression{}; // an Imf::Compression; by default ZIP
    BlockFormat blocks{};
    std::string software = "texq"; // up to 40 letters
    int threads = 0;
};

// One layer, with the usual names for its channels.
ImageFile plain_image(std::vector<Pixels> levels, Tags tags = {});

// What a PNG with no colour tag means, which other formats follow.
TexelFormat untagged_format(int type, int channels);

} // namespace texq
