// What the user asked for. arguments.cpp fills these in; the commands carry them out.
#pragma once

#include "io/picture/image_file.h"

#include <texq/texq.h>

#include <array>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace texq::cli {

// Exits with 2, where other failures exit with 1.
class UsageError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Size {
    int width;
    int height;
};

struct Region {
    int left;
    int top;
    Size size;
};

struct Frames {
    int first;
    int last;
};

// Across and down.
using AddressModes = std::array<int, 2>;
constexpr AddressModes clamped{TEXQ_ADDRESS_CLAMP, TEXQ_ADDRESS_CLAMP};
constexpr AddressModes bordered{TEXQ_ADDRESS_BORDER, TEXQ_ADDRESS_BORDER};

enum class Nonfinite : std::uint8_t { report, fix, keep };

enum class Fit : std::uint8_t { stretch, contain, cover, pad };

struct Rule {
    std::string glob;
    std::string flags;
};

enum class Platform : std::uint8_t { desktop, mobile, web };
enum class Role : std::uint8_t { color, normal, data, hdr };

// Where --pack takes one channel from.
struct PackedChannel {
    int channel;
    std::filesystem::path file; // empty for a constant
    int from = 0;
    double scale = 1;
    double offset = 0;
    std::string fault{}; // why a rule found no file for it
};

using Triple = std::array<double, 3>;

struct ViewOptions {
    std::array<double, 2> orbit{30, 20};
    std::optional<Triple> eye{};
    std::optional<Triple> target{};
    double degrees = 40;
    std::optional<Triple> light{};
    float ambient = 0.15F;
};

struct Options {
    [[nodiscard]] AddressModes address_or(const AddressModes &by_default) const {
        if (!address.empty()) {
            return {address[0], address[address.size() > 1 ? 1 : 0]};
        }
        return border.empty() ? by_default : bordered;
    }

    [[nodiscard]] bool is_normal_map() const { return role == Role::normal; }

    [[nodiscard]] std::vector<std::filesystem::path> packed_files() const {
        std::vector<std::filesystem::path> files;
        for (const PackedChannel &each : packed) {
            if (!each.file.empty()) {
                files.push_back(each.file);
            }
        }
        return files;
    }

    [[nodiscard]] bool rearranges_channels() const {
        return !swizzle.empty() || !packed.empty() || flip_green;
    }

    [[nodiscard]] MemoryBudget budget() const {
        return MemoryBudget(max_memory, memory_watcher, cache_bytes);
    }

    // A batch shows its count of files instead.
    [[nodiscard]] bool shows_progress() const { return !quiet && !memory_watcher; }

    // Whether its results are deferred too.
    [[nodiscard]] bool in_pieces() const { return streams && streams->takes_rows(); }

    std::filesystem::path input;
    std::filesystem::path output;
    std::string backend = "auto";
    int threads = 0;
    bool quiet = false;
    std::optional<int> color;
    std::optional<int> alpha;
    std::vector<std::string> channels;
    std::uint64_t max_memory = 0;
    std::uint64_t memory_in_use = 0;  // by what all of a batch's jobs share
    MemoryWatcher memory_watcher;     // of the batch that this job is in
    std::shared_ptr<Streams> streams; // if levels may be deferred
    std::uint64_t cache_bytes = 0;    // of the budget, for a job in pieces

    std::optional<int> type;
    std::optional<int> exr_compression;
    BlockFormat blocks;
    bool blocks_are_given = false;
    std::optional<int> effort;
    bool zstd = false;
    std::optional<int> quality;
    MetadataChoice metadata = MetadataChoice::by_format;

    texq_sampler sampler{}; // but for its size, address modes and border colour
    std::vector<int> address;
    std::vector<double> border;
    std::optional<int> kernel;
    Nonfinite nonfinite = Nonfinite::report;

    // mip and resize
    std::vector<std::string> paths;
    std::filesystem::path out_dir;
    std::string format;

    // mip
    int levels = 0;
    float coverage = 0;
    bool update = false;
    std::vector<Rule> rules;
    int max_size = 0;
    bool pow2 = false;
    int multiple_of = 0;
    bool bleed = false;
    std::string swizzle;
    bool flip_green = false;
    std::vector<PackedChannel> packed;
    std::optional<Platform> platform;
    std::optional<Role> role;
    std::filesystem::path report;

    // sample
    std::vector<std::vector<double>> points;
    bool has_w = false; // then it follows u and v in each of the points
    std::vector<std::vector<double>> directions;
    float reference = 0;
    std::filesystem::path coordinates;
    bool q16 = false;
    std::vector<double> missing;
    std::optional<int> query;

    // resize
    std::optional<int> width;
    std::optional<int> height;
    Fit fit = Fit::stretch;
    int resize_kernel = TEXQ_RESIZE_SHARP;

    // warp and resize
    std::optional<Size> size;
    std::optional<double> scale;

    // warp
    std::vector<double> matrix;
    bool inverse = false;
    std::optional<int> horizon;
    std::optional<double> rotate;
    bool expand = false;
    bool crop = false;
    std::vector<double> corners;
    std::filesystem::path corner_table;
    std::filesystem::path over;
    std::optional<Region> region;

    // resize, warp and remap
    std::optional<Frames> frames;
    int frame_index = 0; // of this job, among those

    // resample, which has a matrix too
    std::optional<std::array<int, 3>> volume_size;
    texq_resample_options resampling{
        sizeof resampling, 0, 0, TEXQ_RESAMPLE_ANTIALIAS, 0, {}, nullptr};
    std::optional<int> boundary;

    // lut
    std::filesystem::path lut;
    int lut_interpolation = TEXQ_LUT_TETRAHEDRAL;

    // remap and stmap
    std::filesystem::path map;
    bool v_down = false;

    // render
    std::string mesh;
    ViewOptions view;
    bool unlit = false;
    bool two_d = false;
    bool stmap = false;
    std::vector<double> background;
    std::filesystem::path normals;
    std::filesystem::path heights;
    std::optional<double> parallax;
    std::optional<double> displace;
    std::optional<int> subdivide;

    // render and normals
    bool green_down = false;

    // sample, mip, reproject and prefilter
    bool takes_stacks = false;
    std::vector<std::filesystem::path> stacked; // faces, layers or slices, in place of the input
    bool cube = false;
    bool array = false;
    bool volume = false;

    // sample, reproject and prefilter
    std::optional<int> from;
    double from_fov = 0;
    std::optional<int> from_layout;
    bool mirror = false;
    std::optional<int> layer;

    // reproject
    texq_reproject_options reprojection{sizeof reprojection, 0, 0, 0, 0, 0};
    std::optional<int> layout;

    // prefilter
    std::optional<int> prefilter;
    int spacing = TEXQ_SPACING_LINEAR;
    std::filesystem::path harmonics;
    std::filesystem::path brdf;

    // demo
    int demo = 0;
    std::filesystem::path table;

    // info
    bool json = false;
};

using Command = void (*)(const Options &);

void run_sample(const Options &options);
void run_mip(const Options &options);
void run_resize(const Options &options);
void run_warp(const Options &options);
void run_remap(const Options &options);
void run_stmap(const Options &options);
void run_reproject(const Options &options);
void run_prefilter(const Options &options);
void run_resample(const Options &given);
void run_lut(const Options &options);
void run_render(const Options &options);
void run_normals(const Options &options);
void run_demo(const Options &options);
void run_info(const Options &options);
void run_backends(const Options &options);
void run_verify(const Options &options);

// Null if there is nothing left to do, as after --help.
Command parse_arguments(int argc, char **argv, Options &options);

// Reads the rule's flags over the options.
void apply_rule(const Rule &rule, Options &options);

} // namespace texq::cli
