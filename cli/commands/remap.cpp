// The commands that read and write ST-maps.
#include "cli/batch/batch.h"
#include "cli/job/console.h"
#include "cli/job/name_patterns.h"
#include "cli/job/pieces.h"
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
texq_nonfinite nan_in(texq_context *context, const Pixels &map) {
    const texq_nonfinite any = nonfinite_in(context, map);
    texq_nonfinite found{};
    for (int y = any.y; any.count > 0 && y < map.height; ++y) {
        const std::vector<float> row = channel_values(context, map.rows(y, 1));
        for (int x = 0; x < map.width; ++x) {
            const float *const uv = &row[std::size_t{1} * x * map.format.channels];
            if ((std::isnan(uv[0]) || std::isnan(uv[1])) && found.count++ == 0) {
                found.x = x;
                found.y = y;
            }
        }
    }
    return found;
}

class MapToFollow {
  public:
    MapToFollow(const Options &options, texq_context *context)
        : name_(options.map),
          part_(read_st_map(options.map, options.budget(), options.streams).parts.front()) {
        Pixels &texels = part_.layers.front().levels.front();
        if ((options.sampler.flags & TEXQ_SAMPLER_NAN_OUTSIDE) == 0) {
            look_when_read(texels, [context, nan = nan_](const Pixels &piece, int left, int top) {
                nan->add(nan_in(context, piece), left, top);
            });
        }
        texels = cached(options.streams, texels);
    }

    [[nodiscard]] const Part &part() const { return part_; }
    [[nodiscard]] const Pixels &pixels() const { return part_.layers.front().levels.front(); }

    // Once it has been read.
    void warn_of_nan() const {
        if (const texq_nonfinite found = nan_->total(); found.count > 0) {
            say_once(name_, "warning: " + name_.string() + ": it has NaN in " +
                                std::to_string(found.count) +
                                (found.count == 1 ? " pixel" : " pixels") +
                                ", the first at x=" + std::to_string(part_.data.left + found.x) +
                                ", y=" + std::to_string(part_.data.top + found.y) +
                                "; NaN counts as 0, and --nan-outside puts it in the border");
        }
    }

  private:
    std::filesystem::path name_;
    Part part_;
    std::shared_ptr<Tally> nan_ = std::make_shared<Tally>();
};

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

void remap_file(const Options &options, texq_context *context, const MapToFollow &map,
                PlanCache &plans) {
    Job job(options, context);
    warn_if_coarse(job, map.pixels().format);
    job.once_read([&] { map.warn_of_nan(); });
    redraw(job, bordered, map.part().data, map.part().display,
           [&](const Source &source, int left, int top, const Pixels &piece) {
               texq_sampler sampler = source.sampler();
               sampler.flags |= v_direction(options);
               if (!options.in_pieces()) {
                   check(plans.remap(context, source.texture(), sampler, map.pixels().image(),
                                     piece.image()));
                   return;
               }
               fill_with_margin(piece, left, top, map.pixels(), TEXQ_MAP_REACH,
                                [&](const Window &wide) {
                                    const Pixels places = piece_of(map.pixels(), wide);
                                    Pixels texels(wide.width, wide.height, piece.format);
                                    const texq_image from = places.image();
                                    const texq_image to = texels.image();
                                    check(texq_remap(source.texture(), &sampler, &from, &to));
                                    return texels;
                                });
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
    std::optional<MapToFollow> fixed_map;
    try {
        if (options.frames && !is_sequence(options.map)) {
            fixed_map.emplace(options, context.get());
        }
    } catch (const OverBudget &) { // NOLINT(bugprone-empty-catch): each frame reads it in pieces
    }
    PlanCache plans = plans_for(options);
    Options sequence = options;
    sequence.memory_in_use = fixed_map ? fixed_map->pixels().size() : 0;
    for_each_frame(sequence, [&](const Options &frame) {
        whole_or_in_pieces(frame, context.get(), [&](const Options &own) {
            remap_file(own, context.get(), fixed_map ? *fixed_map : MapToFollow(own, context.get()),
                       plans);
        });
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
