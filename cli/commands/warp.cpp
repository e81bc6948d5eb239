#include "cli/commands/horizon.h"
#include "cli/job/batch.h"
#include "cli/job/source.h"

#include <cmath>

namespace texq::cli {

namespace {

struct Placement {
    Size size;
    Matrix matrix{1, 0, 0, 0, 1, 0, 0, 0, 1};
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
    } else if (!options.corners.empty()) {
        check(texq_corner_pin(source.width, source.height, options.corners.data(),
                              placed.matrix.data()));
    } else {
        std::ranges::copy(options.matrix, placed.matrix.begin());
        placed.direction =
            options.inverse ? TEXQ_DESTINATION_TO_SOURCE : TEXQ_SOURCE_TO_DESTINATION;
    }
    return placed;
}

Region region_of(const Options &options, const Size &whole) {
    const Region region = options.region.value_or(Region{0, 0, whole});
    if (region.left + region.size.width > whole.width ||
        region.top + region.size.height > whole.height) {
        throw UsageError("--region reaches outside the whole output, which is " +
                         std::to_string(whole.width) + "x" + std::to_string(whole.height));
    }
    return region;
}

void warp_file(const Options &options, texq_context *context, PlanCache &plans) {
    Job job(options, context);
    const Part &first = job.image().parts.front();
    Placement placed = place(options, {first.display.width, first.display.height});
    const Region region = region_of(options, placed.size);
    const AddressModes usual_address = options.scale ? clamped : bordered;
    texq_warp_options settings{sizeof settings, placed.direction, region.left, region.top,
                               options.horizon.value_or(TEXQ_HORIZON_CENTRE)};
    if (const std::optional<Matrix> other = for_other_side(
            placed.matrix, placed.direction, first, options.address_or(usual_address), placed.size);
        other && !options.horizon) {
        placed.matrix = *other;
        settings.horizon = TEXQ_HORIZON_POSITIVE;
        job.remark("drew the other side of the horizon, since the side with its centre would be "
                   "all border; --horizon chooses");
    }
    const Window drawn{0, 0, region.size.width, region.size.height};
    redraw(job, usual_address, drawn, drawn,
           [&](const Source &source, const texq_image &destination) {
               check(plans.warp(context, source.texture(), source.sampler(), placed.matrix,
                                settings, destination));
           });
    job.convert_for_output();
    job.write(options.output, job.image());
    job.finish();
}

} // namespace

void run_warp(const Options &options) {
    if (options.matrix.empty() && options.corners.empty() && !options.rotate && !options.scale) {
        throw UsageError("warp needs --matrix, --corners, --rotate or --scale");
    }
    const ContextHandle context = start(options);
    PlanCache plans = plans_for(options);
    for_each_frame(options, [&](const Options &frame) { warp_file(frame, context.get(), plans); });
}

} // namespace texq::cli
