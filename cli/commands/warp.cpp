#include "cli/batch/batch.h"
#include "cli/commands/horizon.h"
#include "cli/commands/over.h"
#include "cli/commands/placement.h"
#include "cli/job/pieces.h"
#include "cli/job/source.h"
#include "io/corners_file.h"
#include "io/shared/numbers.h"

namespace texq::cli {

namespace {

Region region_of(const Options &options, const Size &whole) {
    const Region region = options.region.value_or(Region{0, 0, whole});
    if (region.left + region.size.width > whole.width ||
        region.top + region.size.height > whole.height) {
        throw UsageError("--region reaches outside the whole output, which is " +
                         size_text(whole.width, whole.height));
    }
    return region;
}

void warp_file(const Options &options, texq_context *context, PlanCache &plans) {
    Job job(options, context);
    const Part &first = job.image().parts.front();
    Placement placed = place(options, {first.display.width, first.display.height});
    const Region region = region_of(options, placed.size);
    const AddressModes usual_address = placed.fills_frame ? clamped : bordered;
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
    const Window frame{0, 0, region.size.width, region.size.height};
    redraw(job, usual_address, frame, frame,
           [&](const Source &source, int left, int top, const Pixels &piece) {
               texq_warp_options own = settings;
               own.left += left;
               own.top += top;
               check(plans.warp(context, source.texture(), source.sampler(), placed.matrix, own,
                                piece.image()));
           });
    job.convert_for_output();
    job.write(options.output, job.image());
    job.finish();
}

void require_convex(const Options &options, const std::vector<std::vector<double>> &corners,
                    int first_frame) {
    const auto crossed = std::ranges::find_if_not(corners, is_convex);
    if (crossed == corners.end()) {
        return;
    }
    std::string whose = "the corners";
    if (!options.corner_table.empty()) {
        whose = options.corner_table.string() + ": " + whose;
        whose += options.frames
                     ? " of frame " + std::to_string(first_frame + (crossed - corners.begin()))
                     : "";
    }
    throw std::runtime_error(
        whose + " make no convex outline; give them in order round it, from the top left");
}

} // namespace

void run_warp(const Options &options) {
    const bool has_corners = !options.corners.empty() || !options.corner_table.empty();
    if (options.matrix.empty() && !has_corners && !options.rotate && !options.scale) {
        throw UsageError("warp needs --matrix, --corners, --rotate or --scale");
    }
    if (options.inverse && options.matrix.empty() && !has_corners) {
        throw UsageError("--inverse requires --matrix or --corners");
    }
    const auto [first, last] = options.frames.value_or(Frames{0, 0});
    const std::vector<std::vector<double>> corners =
        options.corner_table.empty()
            ? std::vector<std::vector<double>>{options.corners}
            : read_corners(options.corner_table,
                           options.frames ? std::optional(std::array{first, last}) : std::nullopt);
    // Other warps may cross their corners on purpose, as they may draw a horizon.
    if (!options.corner_table.empty() || (has_corners && !options.over.empty())) {
        require_convex(options, corners, first);
    }
    Options whole = options;
    if (options.inverse && has_corners && !options.size && options.over.empty()) {
        whole.size = flattened_size(corners.front());
    }
    const ContextHandle context = start(options);
    PlanCache plans = plans_for(options);
    for_each_frame(whole, [&](Options frame) {
        frame.corners = corners[corners.size() == 1 ? 0 : frame.frame_index];
        whole_or_in_pieces(frame.region ? reading_tiles(frame, context.get(), small_cache) : frame,
                           context.get(), [&](const Options &own) {
                               (own.over.empty() ? warp_file : warp_over)(own, context.get(),
                                                                          plans);
                           });
    });
}

} // namespace texq::cli
