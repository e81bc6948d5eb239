// The commands that read and write ST-maps.
#include "cli/batch/batch.h"
#include "cli/job/console.h"
#include "cli/job/name_patterns.h"
#include "cli/job/source.h"
#include "io/read_image.h"
#include "io/shared/names.h"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace texq::cli {

namespace {

std::uint32_t v_direction(const Options &options) {
    return options.v_down ? 0 : TEXQ_SAMPLER_V_UP;
}

// Only u and v matter, and infinities lie outside as they should.
void warn_of_nan(const Options &options, texq_context *context, const ImageFile &map) {
    const Pixels &pixels = map.picture().levels.front();
    const texq_image image = pixels.image();
    auto found = tagged<texq_nonfinite>();
    check(texq_find_nonfinite(context, &image, &found));
    std::int64_t count = 0;
    std::string first;
    const Window &data = map.parts.front().data;
    for (int y = found.y; found.count > 0 && y < pixels.height; ++y) {
        const std::vector<float> row = channel_values(context, pixels.rows(y, 1));
        for (int x = 0; x < pixels.width; ++x) {
            const float *const uv = &row[std::size_t{1} * x * pixels.format.channels];
            if ((std::isnan(uv[0]) || std::isnan(uv[1])) && count++ == 0) {
                first =
                    "x=" + std::to_string(data.left + x) + ", y=" + std::to_string(data.top + y);
            }
        }
    }
    if (count > 0) {
        say_once(options.map, "warning: " + options.map.string() + ": it has NaN in " +
                                  std::to_string(count) + (count == 1 ? " pixel" : " pixels") +
                                  ", the first at " + first +
                                  "; NaN counts as 0, and --nan-outside puts it in the border");
    }
}

ImageFile read_map(const Options &options, texq_context *context) {
    ImageFile map = read_st_map(options.map, options.budget());
    if ((options.sampler.flags & TEXQ_SAMPLER_NAN_OUTSIDE) == 0) {
        warn_of_nan(options, context, map);
    }
    return map;
}

void warn_if_coarse(Job &job, const TexelFormat &map) {
    // Between the largest values below 1.
    constexpr std::array steps{1.0 / 255, 1.0 / 65535, 0x1p-11, 0x1p-24};
    const Window &source = job.image().parts.front().display;
    const double texels = steps[map.type] * std::max(source.width, source.height);
    if (texels > 0.25) {
        std::ostringstream text;
        text << "the map holds " << name_of(map.type, type_names())
             << " values, which step by up to " << std::setprecision(2) << texels
             << " texels of this source; use a float map";
        job.warn(text.str());
    }
}

void remap_file(const Options &options, texq_context *context, const ImageFile &map,
                PlanCache &plans) {
    Job job(options, context);
    warn_if_coarse(job, map.picture().format());
    const texq_image coordinates = map.picture().levels.front().image();
    redraw(job, bordered, map.parts.front().data, map.parts.front().display,
           [&](const Source &source, const texq_image &destination) {
               texq_sampler sampler = source.sampler();
               sampler.flags |= v_direction(options);
               check(plans.remap(context, source.texture(), sampler, coordinates, destination));
           });
    if (job.container() != Container::exr) {
        job.place_on_display();
    }
    job.convert_for_output();
    job.write(options.output, job.image());
    job.finish();
}

} // namespace

void run_remap(const Options &options) {
    output_container(options);
    const ContextHandle context = start(options);
    std::optional<ImageFile> fixed_map;
    if (!options.frames || !is_sequence(options.map)) {
        fixed_map = read_map(options, context.get());
    }
    PlanCache plans = plans_for(options);
    Options sequence = options;
    sequence.memory_in_use = fixed_map ? fixed_map->picture().levels.front().size() : 0;
    for_each_frame(sequence, [&](const Options &frame) {
        remap_file(frame, context.get(), fixed_map ? *fixed_map : read_map(frame, context.get()),
                   plans);
    });
}

void run_stmap(const Options &options) {
    require_map_output(options);
    const auto [width, height] = options.size.value_or(Size{});
    const Pixels map = MemoryBudget().allocate(width, height, {TEXQ_TYPE_FLOAT, 3});
    const texq_image destination = map.image();
    check(texq_identity_map(start(options).get(), v_direction(options), &destination));
    OutputFiles outputs;
    outputs.write(options.output, plain_image({map}), {});
    outputs.commit();
}

} // namespace texq::cli
