#include "cli/bake/bake.h"

namespace texq::cli {

namespace {

// A few faint texels may round to a level that is all clear, and so has no colour of its own.
void take_colour_from(texq_context *context, Pixels larger, Pixels level) {
    larger.format.alpha = level.format.alpha = TEXQ_ALPHA_DATA;
    auto box = tagged<texq_resize_options>();
    box.kernel = TEXQ_RESIZE_BOX;
    resize(context, larger, box, level);
    copy_channel(context, std::nullopt, 0, level, level.format.channels - 1);
}

void bleed_layer(const Job &job, const JobLayer &each) {
    const AddressModes modes = job.options().address_or(clamped);
    const texq_bleed_options how{sizeof how, modes[0], modes[1]};
    const std::vector<Pixels> &levels = each.layer.levels;
    const int last = each.layer.format().channels - 1;
    const Stacking &stack = each.part.stack;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        for (int slice = 0; slice < stack.on(index).slices(); ++slice) {
            const Pixels level = slice_of(levels[index], stack.on(index), slice);
            if (index > 0 && measured(job.context(), level).most[last] == 0) {
                take_colour_from(job.context(),
                                 slice_of(levels[index - 1], stack.on(index - 1),
                                          stack.depth > 0 ? 2 * slice : slice),
                                 level);
            }
            bleed(job.context(), level, how);
        }
    }
}

} // namespace

void bleed_levels(Job &job) {
    bool has_bled = false;
    for (const JobLayer &each : job.layers()) {
        if (each.layer.format().has_alpha() && each.layer.format().alpha == TEXQ_ALPHA_STRAIGHT) {
            bleed_layer(job, each);
            has_bled = true;
        }
    }
    if (!has_bled) {
        job.remark("it has no straight alpha, so --bleed has nothing to fill");
    } else if (job.options().blocks.codec == BlockCodec::bc1) {
        job.warn("bc1's clear texels are always black, so --bleed is lost; bc3 and bc7 keep it");
    }
}

} // namespace texq::cli
