#include "runtime/mip/chain.h"

#include "runtime/image/convert.h"
#include "runtime/image/general_route.h"
#include "runtime/image/nonfinite.h"
#include "runtime/mip/box_reducer.h"
#include "runtime/mip/retouch.h"
#include "runtime/mip/wide_reducer.h"

namespace texq {

namespace {

std::ptrdiff_t weight_bytes(const Level &base, int kernel) {
    return in_whole_lines(static_cast<std::ptrdiff_t>(kernel == TEXQ_KERNEL_BOX
                                                          ? BoxReducer::scratch_bytes(base)
                                                          : WideReducer::scratch_bytes(base)));
}

// Makes at least the second level, and returns how many it made.
int reduce_once(Context &context, std::span<const Level> levels, const Format &format,
                const MipSettings &settings, std::byte *scratch) {
    const Image source{levels[0], format};
    const Image next{levels[1], format};
    if (settings.kernel != TEXQ_KERNEL_BOX) {
        const Texel border = texel_of(context.kernels, format, settings.border, "border");
        WideReducer(context, settings, border, source, scratch).reduce(next);
    } else if (const int made = halve_levels(context, levels, format); made > 0) {
        return made;
    } else {
        BoxReducer(context, source, scratch).reduce(source, next);
    }
    return 1;
}

void reduce_levels(Context &context, std::span<const Level> levels, const Format &format,
                   const MipSettings &settings, std::byte *scratch) {
    const bool normals = settings.normals != TEXQ_NORMALS_NONE;
    while (levels.size() > 1) {
        levels = levels.subspan(
            reduce_once(context, normals ? levels.first(2) : levels, format, settings, scratch));
        if (normals) {
            renormalise(context, {levels[0], format}, settings.normals);
        }
    }
}

void fill_aprons(std::span<const Level> levels, const Format &format) {
    for (const Level &level : levels) {
        fill_apron({level, format});
    }
}

} // namespace

void build_chain(Context &context, std::span<const Level> levels, const Format &format,
                 const MipSettings &settings) {
    const Scratch::Loan loan(context.scratch, context.allocator,
                             weight_bytes(levels[0], settings.kernel));
    reduce_levels(context, levels, format, settings, loan.data());
    if (settings.coverage > 0) {
        keep_coverage(context, {levels[0], format}, levels.subspan(1), settings.coverage);
    }
    fill_aprons(levels.subspan(1), format);
}

TemporaryChain::TemporaryChain(Context &context, const Image &base, const MipSettings &settings,
                               int count)
    : count_(count), levels_{base} {
    if (count == 1) {
        return;
    }
    const std::ptrdiff_t weights = weight_bytes(base, settings.kernel);
    std::byte *const scratch = loan_
                                   .emplace(context.scratch, context.allocator,
                                            weights + mip_start(base, base.format, count))
                                   .data();
    for (int level = 1; level < count; ++level) {
        levels_[level] = stored_at(level_shape(base, base.format, level),
                                   scratch + weights + mip_start(base, base.format, level));
    }
    reduce_levels(context, levels().first(2), base.format, settings, scratch);
    // Level 1 shows any value that would spread, in a quarter of the time.
    if (find_nonfinite(context, {levels_[1], base.format}).count > 0) {
        Image fixed{level_shape(base, base.format, 0), base.format};
        const Block copy = context.allocator.allocate(stored_bytes(fixed));
        fixed = {stored_at(fixed, copy.get()), base.format};
        convert(context, base, fixed);
        fix_nonfinite(context, fixed);
        reduce_levels(context, std::array<Level, 2>{fixed, levels_[1]}, base.format, settings,
                      scratch);
    }
    reduce_levels(context, levels().subspan(1), base.format, settings, scratch);
    fill_aprons(levels().subspan(1), base.format);
}

} // namespace texq
