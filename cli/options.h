// What the user asked for. arguments.cpp fills these in; the commands carry them out.
#pragma once

#include <texq/texq.h>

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

struct Options {
    std::filesystem::path input;
    std::filesystem::path output;
    std::string backend = "auto";
    int threads = 0;
    bool quiet = false;
    std::optional<int> color;
    std::optional<int> alpha;
    std::optional<int> type;

    texq_sampler sampler{}; // but for its size, address modes and border colour
    std::vector<int> address;
    std::vector<double> border;

    // sample
    std::vector<std::vector<double>> points;
    std::filesystem::path coordinates;
    bool q16 = false;
    std::optional<int> query;

    // warp
    std::optional<Size> size;
    std::vector<double> matrix;
    bool inverse = false;
    std::optional<double> rotate;
    std::optional<double> scale;
    std::vector<double> corners;
    std::optional<Region> region;

    // remap and stmap
    std::filesystem::path map;
    bool v_down = false;

    // info
    bool json = false;
};

using Command = void (*)(const Options &);

void run_sample(const Options &options);
void run_mip(const Options &options);
void run_warp(const Options &options);
void run_remap(const Options &options);
void run_stmap(const Options &options);
void run_info(const Options &options);
void run_backends(const Options &options);

// Null if there is nothing left to do, as after --help.
Command parse_arguments(int argc, char **argv, Options &options);

} // namespace texq::cli
