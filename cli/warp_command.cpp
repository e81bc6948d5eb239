#include "job.h"

#include <cmath>

namespace texq::cli {

namespace {

struct Placement {
    Size size;
    std::array<double, 9> matrix{1, 0, 0, 0, 1, 0, 0, 0, 1};
    int direction = TEXQ_SOURCE_TO_DESTINATION;
};

int scaled_side(int side, double scale) {
    const double scaled = std::max(1.0, std::floor(side * scale + 0.5));
    if (scaled > TEXQ_MAX_SIDE) {
        throw std::runtime_error("--scale takes a side of " + std::to_string(side) +
                                 " past the limit of " + std::to_string(TEXQ_MAX_SIDE));
    }
    return static_cast<int>(scaled);
}

Placement place(const Options &options, const Size &source) {
    Placement placed{options.size.value_or(source)};
    if (options.scale) {
        const Size scaled{scaled_side(source.width, *options.scale),
                          scaled_side(source.height, *options.scale)};
        placed.size = options.size.value_or(scaled);
        placed.matrix[0] = static_cast<double>(source.width) / scaled.width;
        placed.matrix[4] = static_cast<double>(source.height) / scaled.height;
        placed.direction = TEXQ_DESTINATION_TO_SOURCE;
    } else if (options.rotate) {
        check(texq_rotation(*options.rotate, source.width / 2.0, source.height / 2.0,
                            placed.size.width / 2.0, placed.size.height / 2.0,
                            placed.matrix.data()));
    } else {
        std::ranges::copy(options.matrix, placed.matrix.begin());
        placed.direction =
            options.inverse ? TEXQ_DESTINATION_TO_SOURCE : TEXQ_SOURCE_TO_DESTINATION;
    }
    return placed;
}

} // namespace

void run_warp(const Options &options) {
    if (options.matrix.empty() && !options.rotate && !options.scale) {
        throw UsageError("warp needs --matrix, --rotate or --scale");
    }
    if (options.filter != TEXQ_FILTER_NEAREST && options.filter != TEXQ_FILTER_BILINEAR) {
        throw UsageError("warp needs --filter nearest or --filter bilinear");
    }
    Job job(options);
    const Placement placed =
        place(options, {job.levels().front().width, job.levels().front().height});
    check_image_size(placed.size.width, placed.size.height);
    const texq_sampler sampler =
        job.sampler(options.scale ? TEXQ_ADDRESS_CLAMP : TEXQ_ADDRESS_BORDER);
    auto settings = tagged<texq_warp_options>();
    settings.direction = placed.direction;

    Pixels result(placed.size.width, placed.size.height, job.format());
    const texq_image destination = result.image();
    check(texq_warp(job.texture().get(), &sampler, placed.matrix.data(), &settings, &destination));
    job.tags().origin = {};
    job.write(options.output, {&result, 1}, false);
    job.finish();
}

} // namespace texq::cli
