#include "cli/bake/bake.h"

#include "cli/job/source.h"
#include "io/picture/rearrange.h"
#include "io/shared/numbers.h"

#include <bit>
#include <numeric>

namespace texq::cli {

namespace {

// The allowed side that is nearest, and no more than `most` if it can be. Halves go up.
int allowed_side(int side, bool is_pow2, int multiple, int most) {
    if (is_pow2) {
        const auto below = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
        const int nearest = 2 * side >= 3 * below && 2 * below <= most ? 2 * below : below;
        return std::max(nearest, multiple);
    }
    return std::max(std::min((2 * side + multiple) / (2 * multiple), most / multiple), 1) *
           multiple;
}

// Engines want whole blocks, which a size that the flags fix may not allow.
int multiple_for(const Options &options, int block_side) {
    if (options.multiple_of > 0) {
        return options.multiple_of;
    }
    const bool can_be_whole =
        !options.pow2 || std::has_single_bit(static_cast<unsigned>(block_side));
    return options.platform && can_be_whole ? block_side : 1;
}

// Where alpha is faint, a sharp kernel's colour is one ripple divided by another. That hides behind
// the alpha, but a GPU's filter would show it. So it is laid over colour from a kernel with no
// ripples.
void calm_faint_colour(const Job &job, const Pixels &source, texq_resize_options how,
                       const Pixels &sharp) {
    const int last = sharp.format.channels - 1;
    Pixels smooth = job.budget().allocate(sharp.width, sharp.height, sharp.format);
    how.kernel = TEXQ_RESIZE_TRIANGLE;
    how.coverage = 0;
    resizing(job, source, how)(0, 0, smooth);
    bleed(job.context(), smooth, {sizeof(texq_bleed_options), how.address_u, how.address_v});
    copy_channel(job.context(), std::nullopt, 0, smooth, last, 1, 1);
    composite(job.context(), sharp, std::nullopt, smooth);
    ChannelOrder colour = same_channels(last);
    colour.push_back(kept_channel);
    copy_channels(smooth, colour, sharp);
}

// Gives whether the layer's alpha is now straight. It is made so if the output's will be.
bool straighten(const Job &job, const JobLayer &each) {
    Pixels &picture = each.layer.levels.front();
    if (picture.format.alpha == TEXQ_ALPHA_PREMULTIPLIED &&
        each.written_as.alpha == TEXQ_ALPHA_STRAIGHT) {
        TexelFormat format = picture.format;
        format.alpha = TEXQ_ALPHA_STRAIGHT;
        picture = converted(job.context(), picture, format, job.budget());
    }
    return picture.format.has_alpha() && picture.format.alpha == TEXQ_ALPHA_STRAIGHT;
}

Pixels fitted(const Job &job, const JobLayer &each, texq_resize_options how, const Size &size) {
    const bool is_straight = straighten(job, each);
    const Pixels &base = each.layer.levels.front();
    if (!base.is_held() && how.coverage > 0) {
        throw NotHeld();
    }
    if (!base.is_held() && !is_straight) {
        how.step[0] = 1.0 * base.width / size.width;
        how.step[1] = 1.0 * base.height / size.height;
        return drawn(job, size.width, size.height, base.format, resizing(job, base, how));
    }
    const Stacking &stack = each.part.stack;
    try {
        Pixels result = job.budget().allocate(
            size.width, std::int64_t{size.height} * stack.slices(), base.format);
        for (int slice = 0; slice < stack.slices(); ++slice) {
            const Pixels source = slice_of(base, stack, slice);
            resizing(job, source, how)(0, 0, slice_of(result, stack, slice));
            if (is_straight) {
                calm_faint_colour(job, source, how, slice_of(result, stack, slice));
            }
        }
        return result;
    } catch (const OverBudget &) {
        if (job.options().in_pieces()) {
            throw NotHeld();
        }
        throw;
    }
}

} // namespace

void check_sizes(const Options &options) {
    if (options.max_size > 0 && options.multiple_of > options.max_size) {
        throw UsageError("--multiple-of is more than --max-size");
    }
    if (options.pow2 && std::popcount(static_cast<unsigned>(options.multiple_of)) > 1) {
        throw UsageError("with --pow2, --multiple-of must be a power of two");
    }
}

Size baked_size(const Part &part, const Options &options) {
    Size size{part.display.width, part.display.height / part.stack.slices()};
    const int most = options.max_size > 0 ? options.max_size : TEXQ_MAX_SIDE;
    if (const int longest = std::max(size.width, size.height);
        options.max_size > 0 && longest > most) {
        size = scaled_size(size, 1.0 * most / longest, "--max-size");
    }
    std::array multiples{multiple_for(options, options.blocks.width),
                         multiple_for(options, options.blocks.height)};
    if (part.stack.faces > 1) {
        multiples.fill(std::lcm(multiples[0], multiples[1]));
    }
    if (!options.pow2 && multiples == std::array{1, 1}) {
        return size;
    }
    return {allowed_side(size.width, options.pow2, multiples[0], most),
            allowed_side(size.height, options.pow2, multiples[1], most)};
}

void fit_size(Job &job, const std::vector<texq_mip_options> &ways) {
    const Part &first = job.image().parts.front();
    const Size before{first.display.width, first.display.height / first.stack.slices()};
    const Size size = baked_size(first, job.options());
    if (size.width == before.width && size.height == before.height) {
        return;
    }
    for (auto way = ways.begin(); const JobLayer &each : job.layers()) {
        auto how = tagged<texq_resize_options>();
        how.kernel = each.layer.ids ? TEXQ_RESIZE_NEAREST : TEXQ_RESIZE_SHARP;
        how.address_u = way->address_u;
        how.address_v = way->address_v;
        std::ranges::copy(way->border, how.border);
        how.coverage = way->coverage;
        how.normals = (way++)->normals;
        each.layer.levels = {fitted(job, each, how, size)};
        each.part.data = each.part.display = {0, 0, size.width, each.layer.levels.front().height};
    }
    job.remark("resized it from " + size_text(before.width, before.height) + " to " +
               size_text(size.width, size.height));
}

} // namespace texq::cli
