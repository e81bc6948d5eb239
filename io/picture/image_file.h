// What an image file holds, whatever its format, and the options for reading and writing one.
#pragma once

#include "io/block/block_format.h"
#include "io/picture/tags.h"
#include "io/stream/streams.h"

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace texq {

// Up to four channels that are filtered together.
struct Layer {
    Strings names;
    std::vector<Pixels> levels;
    bool ids = false;              // one 32-bit integer, held as four bytes of data
    bool alpha_assumed = false;    // the file does not say what its alpha means
    bool multiplied_codes = false; // premultiplied alpha scales the codes, and not the light

    [[nodiscard]] const TexelFormat &format() const { return levels.front().format; }
};

// A texture's faces and array layers, or its depth. Each level has its slices from the top down.
struct Stacking {
    int faces = 1;
    int layers = 1;
    bool is_array = false; // even with one layer
    int depth = 0;         // above 0 only in a 3D texture

    [[nodiscard]] int slices() const { return depth > 0 ? depth : faces * layers; }
    // As a level has it, where the first has this.
    [[nodiscard]] Stacking on(std::size_t level) const {
        return {faces, layers, is_array, depth > 0 ? std::max(1, depth >> level) : 0};
    }
};

inline Pixels slice_of(const Pixels &level, const Stacking &stack, int slice) {
    const int rows = level.height / stack.slices();
    return level.rows(slice * rows, rows);
}

// Only EXR has several parts or layers, or windows that differ.
struct Part {
    std::vector<Layer> layers;
    Window data; // where level 0 lies
    Window display;
    Tags tags;
    Stacking stack{};
    bool has_unread_levels = false; // known only of KTX2 and DDS
    BlockFormat blocks{};           // as the file that was read stores it

    [[nodiscard]] bool has_overscan() const {
        return data.left < display.left || data.top < display.top ||
               std::int64_t{data.left} + data.width > std::int64_t{display.left} + display.width ||
               std::int64_t{data.top} + data.height > std::int64_t{display.top} + display.height;
    }
};

struct ImageFile {
    std::vector<Part> parts;
    Strings remarks; // what was left out or changed in reading
    Strings warnings{};

    // The first layer.
    [[nodiscard]] const Layer &picture() const { return parts.front().layers.front(); }
};

struct ReadOptions {
    MemoryBudget budget{};
    Strings channels{};      // names of channels, layers or parts; empty for all
    bool all_layers = false; // each channel in its own type, instead of one picture
    bool stored_levels = true;
    bool stacks = false;             // whether a cube, an array or a 3D texture will do
    texq_context *context = nullptr; // for blocks; by default one with one thread
    // With these, the levels of an EXR or a TIFF are deferred if they can be.
    std::shared_ptr<Streams> streams{};
};

enum class Container : std::uint8_t { png, exr, tiff, ktx2, dds, jpeg, webp };

// JPEG and WebP, which hold one level of 8-bit texels.
constexpr bool is_for_delivery(Container container) {
    return container == Container::jpeg || container == Container::webp;
}

// KTX2 and DDS, which alone hold cubes, arrays and 3D textures.
constexpr bool is_for_gpus(Container container) {
    return container == Container::ktx2 || container == Container::dds;
}

// EXR and TIFF, which alone are read and written a piece at a time.
constexpr bool has_pieces(Container container) {
    return container == Container::exr || container == Container::tiff;
}

// What becomes of EXIF, XMP and the resolution. By default only JPEG and WebP get them.
enum class MetadataChoice : std::uint8_t { by_format, keep, strip };

constexpr int default_quality = 90;

struct WriteOptions {
    Container container = Container::exr;
    bool texture = false; // tiled, and tagged with its address modes
    std::optional<std::array<int, 2>> address{};
    std::optional<int> exr_compression{}; // an Imf::Compression; by default ZIP
    BlockFormat blocks{};
    std::string software = "texq"; // up to 40 letters
    int threads = 0;
    int quality = default_quality; // of JPEG and WebP
    MetadataChoice metadata = MetadataChoice::by_format;
    std::function<void(double)> progress{}; // hears the share of the texels that are written
    std::uint64_t piece_bytes = UINT64_MAX; // for EXR and TIFF, which alone take deferred levels

    // For KTX2 and DDS.
    texq_context *context = nullptr; // by default one with one thread
    texq_compress_options compressing = tagged<texq_compress_options>();
    bool zstd = false;
    bool four_channels = false; // even where the API has a format with fewer
};

// One layer, with the usual names for its channels. A curve in the tags sets the colour of
// integers.
ImageFile plain_image(std::vector<Pixels> levels, Tags tags = {});

// The TEXQ_PROJECTION_* that an EXR's attribute names.
int envmap_of(const Tags &tags);

// What a PNG with no colour tag means, which other formats follow.
TexelFormat untagged_format(int type, int channels);

} // namespace texq
