#include "cli/sphere/panorama.h"
#include "io/coordinates_file.h"
#include "io/shared/numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iostream>
#include <span>

namespace texq::cli {

namespace {

struct Point {
    std::uint32_t u; // a float's bits, or Q16.16
    std::uint32_t v;
    bool has_derivatives;
    std::array<float, 6> detail;      // a LOD, or derivatives
    std::array<float, 3> direction{}; // in place of u and v
    std::int32_t layer = 0;
    float reference = 0;
};

std::vector<Coordinate> given_coordinates(const Options &options) {
    if (!options.coordinates.empty()) {
        return read_coordinates(options.coordinates);
    }
    if (options.points.empty()) {
        throw UsageError("sample needs --at, --coords or --direction");
    }
    std::vector<Coordinate> coordinates;
    coordinates.reserve(options.points.size());
    for (const std::vector<double> &point : options.points) {
        coordinates.push_back({point[0], point[1], {point.begin() + 2, point.end()}});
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

std::vector<Point> given_points(const Options &options) {
    const auto as_float = [](double value) { return static_cast<float>(value); };
    std::vector<Point> points;
    for (const std::vector<double> &each : options.directions) {
        Point &point = points.emplace_back(Point{0, 0, each.size() > 4, {}});
        std::transform(each.begin(), each.begin() + 3, point.direction.begin(), as_float);
        std::transform(each.begin() + 3, each.end(), point.detail.begin(), as_float);
    }
    for (const Coordinate &each :
         points.empty() ? given_coordinates(options) : std::vector<Coordinate>()) {
        points.push_back({coordinate_bits(each.u, each.line, options),
                          coordinate_bits(each.v, each.line, options),
                          each.detail.size() > 1,
                          {}});
        std::ranges::transform(each.detail, points.back().detail.begin(), as_float);
    }
    for (Point &point : points) {
        point.layer = options.layer.value_or(0);
        point.reference = options.reference;
    }
    return points;
}

template <typename Number> void print(std::span<const Number> values, int on_a_line) {
    std::string text;
    for (std::size_t index = 1; const Number value : values) {
        text += shortest(value);
        text += index++ % on_a_line == 0 ? '\n' : ',';
    }
    std::cout << text;
}

// The points all have derivatives, or none has.
void answer(const Job &job, const texq_texture *texture, const texq_sampler &sampler,
            std::span<const Point> points, const Options &options) {
    const Layer &layer = job.image().picture();
    const bool as_float = (options.type || sampler.compare != 0) && !layer.ids;
    auto batch = tagged<texq_batch>();
    batch.coordinate_type = options.q16 ? TEXQ_COORDINATES_Q16 : TEXQ_COORDINATES_FLOAT;
    batch.result_type = static_cast<std::int16_t>(
        options.query.value_or(as_float ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL));
    batch.count = std::ssize(points);
    if (options.directions.empty()) {
        batch.u = &points[0].u;
        batch.v = &points[0].v;
    } else {
        batch.directions = points[0].direction.data();
    }
    batch.layers = &points[0].layer;
    batch.references = sampler.compare == 0 ? nullptr : &points[0].reference;
    batch.direction_stride = batch.layer_stride = batch.reference_stride = sizeof(Point);
    (points[0].has_derivatives ? batch.derivatives : batch.lod) = points[0].detail.data();
    batch.u_stride = batch.v_stride = batch.lod_stride = batch.derivative_stride = sizeof(Point);

    // In the order of TEXQ_RESULT_*; an index is as wide as two floats.
    const std::array formats{layer.format(), TexelFormat{TEXQ_TYPE_FLOAT, layer.format().channels},
                             TexelFormat{TEXQ_TYPE_FLOAT, 1}, TexelFormat{TEXQ_TYPE_FLOAT, 2}};
    const Pixels results(static_cast<int>(points.size()), 1, formats[batch.result_type]);
    batch.results = results.data();
    check(texq_sample(texture, &sampler, &batch));
    if (batch.result_type == TEXQ_RESULT_INDEX) {
        print<std::int32_t>(
            {reinterpret_cast<const std::int32_t *>(results.data()), 2 * points.size()}, 2);
    } else if (layer.ids && !options.query) {
        print<std::uint32_t>(
            {reinterpret_cast<const std::uint32_t *>(results.data()), points.size()}, 1);
    } else {
        print<float>(channel_values(job.context(), results), results.format.channels);
    }
}

void answer_all(const Job &job, texq_texture *texture, const texq_sampler &sampler,
                const std::vector<Point> &points) {
    const Options &options = job.options();
    const bool has_detail = std::ranges::any_of(
        points, [](const Point &point) { return point.detail != std::array<float, 6>{}; });
    const bool reads_mips =
        has_detail || options.sampler.lod_bias > 0 || options.sampler.min_lod > 0;
    if (reads_mips && texq_texture_level_count(texture) == 1) {
        check(texq_texture_build_mips(texture, nullptr));
    }
    for (auto first = points.begin(); first != points.end();) {
        const auto limit = first + std::min<std::ptrdiff_t>(points.end() - first, TEXQ_MAX_SIDE);
        const auto end =
            std::ranges::find(first, limit, !first->has_derivatives, &Point::has_derivatives);
        answer(job, texture, sampler, {first, end}, options);
        first = end;
    }
}

} // namespace

void run_sample(const Options &options) {
    const std::vector<Point> points = given_points(options);
    const ContextHandle context = start(options);
    const Options reading = for_panoramas(options);
    Job job(reading, context.get());
    const JobLayer &from = job.layers().front();
    if (options.layer) {
        chosen_layer(job);
    } else if (from.part.stack.layers > 1) {
        job.remark("read layer 0 of " + std::to_string(from.part.stack.layers));
    }
    if (!options.directions.empty()) {
        const Panorama source(job, from, Keep::directions, std::nullopt);
        answer_all(job, source.texture(), sampler_for(job, from, clamped), points);
    } else if (from.part.stack.faces > 1) {
        throw std::runtime_error(options.input.string() +
                                 " is a cube, so its samples need --direction");
    } else {
        const Source source(job, from, clamped);
        answer_all(job, source.texture(), source.sampler(), points);
    }
    job.finish();
}

} // namespace texq::cli
