#include "cli/batch/batch.h"
#include "cli/job/job.h"
#include "cli/job/pieces.h"
#include "io/picture/channels.h"
#include "io/picture/curves.h"
#include "io/picture/rearrange.h"
#include "io/read_lut.h"
#include "io/shared/names.h"

namespace texq::cli {

namespace {

Pixels as_codes(Pixels pixels, int alpha) {
    pixels.format = {pixels.format.type, pixels.format.channels, TEXQ_COLOR_LINEAR, alpha};
    return pixels;
}

// Between any two types and alpha modes, with no curve on either side.
void grade(texq_context *context, const texq_lut *lut, int interpolation, Pixels from,
           const Pixels &to) {
    if (from.format.channels < to.format.channels) {
        const Pixels colour(
            from.width, from.height,
            {from.format.type, to.format.channels, from.format.color, from.format.alpha});
        copy_channels(from, rgba_channels(from.format, to.format.channels), colour);
        from = colour;
    }
    if (from.format.type == to.format.type && from.format.alpha == to.format.alpha) {
        apply_lut(lut, interpolation, from, to);
        return;
    }
    const int rows = std::max(1, (1 << 20) / from.width);
    for (int top = 0; top < from.height; top += rows) {
        const Pixels numbers = converted(context, as_codes(from.rows(top, rows), TEXQ_ALPHA_DATA),
                                         {TEXQ_TYPE_FLOAT, to.format.channels});
        apply_lut(lut, interpolation, numbers, numbers);
        convert(context, as_codes(numbers, from.format.alpha),
                as_codes(to.rows(top, rows), to.format.alpha));
    }
}

// The picture gets the output's type here, so that nothing converts what the table gives.
void grade_picture(ImageFile &image, const MemoryBudget &budget, const Options &options,
                   texq_context *context, const texq_lut *lut) {
    Part &part = image.parts.front();
    Layer &layer = part.layers.front();
    const TexelFormat stored = layer.format();
    const bool has_more = image.parts.size() > 1 || part.layers.size() > 1;
    if (layer.ids || (has_more && stored.channels < 3)) {
        throw std::runtime_error(options.input.string() + ": its first layer, with the channel " +
                                 layer.names.front() + ", is not colour; --channels picks another");
    }
    if (has_more) {
        image.remarks.emplace_back("left its other layers as they are");
    }
    TexelFormat format =
        output_format(stored, output_container(options), options, part.tags.other_curve());
    format.alpha = format.color == stored.color ? stored.alpha : format.alpha;
    if (stored.channels < 3) {
        format.channels += 2;
        layer.names = usual_names(format.channels);
        if (!part.tags.icc_profile.empty()) {
            forget_curve(part.tags);
        }
    }
    if (format.color != stored.color || format.floating() != stored.floating()) {
        forget_curve(part.tags);
        part.tags.curve = format.color == TEXQ_COLOR_SRGB ? Curve{} : linear_curve();
        image.remarks.push_back("stored the table's results as " +
                                name_of(format.type, type_names()) +
                                ", with no curve before or after it");
    }
    layer.levels = {derived(layer.levels.front(), format, budget,
                            std::bind_front(grade, context, lut, options.lut_interpolation))};
}

} // namespace

void run_lut(const Options &options) {
    output_container(options);
    const ContextHandle context = start(options);
    const LutHandle lut = read_lut(context.get(), options.lut);
    for_each_frame(options, [&](const Options &frame) {
        whole_or_in_pieces(frame, context.get(), [&](const Options &own) {
            Job job(own, context.get(), Job::Levels::first_only, {},
                    [&](ImageFile &image, const MemoryBudget &budget) {
                        grade_picture(image, budget, own, context.get(), lut.get());
                    });
            if (job.container() != Container::exr) {
                job.place_on_display();
            }
            job.convert_for_output();
            job.write(own.output, job.image());
            job.finish();
        });
    });
}

} // namespace texq::cli
