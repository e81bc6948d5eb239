#include "coordinates_file.h"
#include "job.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <iostream>

namespace texq::cli {

namespace {

struct Point {
    std::uint32_t u; // a float's bits, or Q16.16
    std::uint32_t v;
    float lod;
};

std::string shortest(auto number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), number).ptr};
}

std::vector<Coordinate> given_coordinates(const Options &options) {
    if (!options.coordinates.empty()) {
        return read_coordinates(options.coordinates);
    }
    if (options.points.empty()) {
        throw UsageError("sample needs --at or --coords");
    }
    std::vector<Coordinate> coordinates;
    coordinates.reserve(options.points.size());
    for (const std::vector<double> &point : options.points) {
        coordinates.push_back({point[0], point[1], point.size() > 2 ? point[2] : 0});
    }
    return coordinates;
}

std::uint32_t coordinate_bits(double value, std::size_t line, const Options &options) {
    if (!options.q16) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    }
    if (value >= INT32_MIN && value <= INT32_MAX && value == std::floor(value)) {
        return static_cast<std::int32_t>(value);
    }
    const std::string problem = "--q16 takes 32-bit integers, not " + shortest(value);
    if (options.coordinates.empty()) {
        throw UsageError(problem);
    }
    throw std::runtime_error(options.coordinates.string() + " line " + std::to_string(line) + ": " +
                             problem);
}

void print(const std::vector<float> &values, const TexelFormat &format) {
    std::string text;
    for (std::size_t index = 1; const float value : values) {
        text += format.floating() ? shortest(value) : shortest(static_cast<int>(value));
        text += index++ % format.channels == 0 ? '\n' : ',';
    }
    std::cout << text;
}

} // namespace

void run_sample(const Options &options) {
    std::vector<Point> points;
    for (const Coordinate &each : given_coordinates(options)) {
        points.push_back({coordinate_bits(each.u, each.line, options),
                          coordinate_bits(each.v, each.line, options),
                          static_cast<float>(each.lod)});
    }
    Job job(options);
    const texq_sampler sampler = job.sampler(TEXQ_ADDRESS_CLAMP);
    const TextureHandle texture = job.texture();
    const bool reads_mips =
        sampler.filter != TEXQ_FILTER_NEAREST && sampler.filter != TEXQ_FILTER_BILINEAR;
    if (reads_mips && job.levels().size() == 1) {
        check(texq_texture_build_mips(texture.get(), nullptr));
    }

    TexelFormat format = job.format();
    auto batch = tagged<texq_batch>();
    batch.coordinate_type = options.q16 ? TEXQ_COORDINATES_Q16 : TEXQ_COORDINATES_FLOAT;
    batch.u_stride = batch.v_stride = batch.lod_stride = sizeof(Point);
    if (options.type) {
        format = {TEXQ_TYPE_FLOAT, format.channels, TEXQ_COLOR_LINEAR, format.alpha};
        batch.result_type = TEXQ_RESULT_FLOAT;
    }
    for (std::size_t first = 0; first < points.size(); first += TEXQ_MAX_SIDE) {
        const Pixels results(
            static_cast<int>(std::min<std::size_t>(points.size() - first, TEXQ_MAX_SIDE)), 1,
            format);
        batch.count = results.width;
        batch.u = &points[first].u;
        batch.v = &points[first].v;
        batch.lod = &points[first].lod;
        batch.results = results.data();
        check(texq_sample(texture.get(), &sampler, &batch));
        print(channel_values(job.context(), results), format);
    }
    job.finish();
}

} // namespace texq::cli
