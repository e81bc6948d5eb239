#include "runtime/mip/chain.h"

#include "runtime/image/convert.h"
#include "runtime/image/general_route.h"
#include "runtime/image/nonfinite.h"
#include "runtime/mip/box_reducer.h"
#include "runtime/mip/retouch.h"
#include "runtime/mip/wide_reducer.h"

namespace texq {

namespace {

std::ptrdiff_t weight_bytes(const Level &base, int kernel, int depth = 1) {
    return in_whole_lines(static_cast<std::ptrdiff_t>(kernel == TEXQ_KERNEL_BOX
                                                          ? BoxReducer::scratch_bytes(base, depth)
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

Levels slice_of(std::span<const Level> levels, int slice) {
    Levels own;
    std::transform(levels.begin(), levels.end(), own.begin(),
                   [&](const Level &level) { return level.slice(slice); });
    return own;
}

void reduce_finite(Context &context, std::span<const Level> levels, const Format &format,
                   const MipSettings &settings, std::byte *scratch) {
    reduce_levels(context, levels.first(2), format, settings, scratch);
    // Level 1 shows any value that would spread, in a quarter of the time.
    if (find_nonfinite(context, {levels[1], format}).count > 0) {
        Image fixed{level_shape(levels[0], format, 0), format};
        const Block copy = context.allocator.allocate(stored_bytes(fixed));
        fixed = {stored_at(fixed, copy.get()), format};
        convert(context, {levels[0], format}, fixed);
        fix_nonfinite(context, fixed);
        reduce_levels(context, std::array<Level, 2>{fixed, levels[1]}, format, settings, scratch);
    }
    reduce_levels(context, levels.subspan(1), format, settings, scratch);
    fill_aprons(levels.subspan(1), format);
}

void reduce_in_depth(Context &context, std::span<const Level> levels, const Format &format,
                     const Slicing &slices, std::byte *scratch) {
    for (int level = 1; level < std::ssize(levels); ++level) {
        BoxReducer(context, levels[level - 1], scratch, slices.on(level - 1))
            .reduce_slices({levels[level - 1], format}, {levels[level], format});
        for (int slice = 0; slice < slices.on(level); ++slice) {
            fill_apron({levels[level].slice(slice), format});
        }
    }
}

} // namespace

void build_chain(Context &context, std::span<const Level> levels, const Format &format,
                 const MipSettings &settings, const Slicing &slices) {
    const Scratch::Loan loan(
        context.scratch, context.allocator,
        weight_bytes(levels[0], settings.kernel, slices.is_depth ? slices.count : 1));
    if (slices.is_depth) {
        reduce_in_depth(context, levels, format, slices, loan.data());
        return;
    }
    for (int slice = 0; slice < slices.count; ++slice) {
        const Levels all = slice_of(levels, slice);
        const std::span own = std::span(all).first(levels.size());
        reduce_levels(context, own, format, settings, loan.data());
        if (settings.coverage > 0) {
            keep_coverage(context, {own[0], format}, own.subspan(1), settings.coverage);
        }
        fill_aprons(own.subspan(1), format);
    }
}

TemporaryChain::TemporaryChain(Context &context, const Image &base, const MipSettings &settings,
                               int count, int slices)
    : count_(count), levels_{base} {
    if (count == 1) {
        return;
    }
    const std::ptrdiff_t weights = weight_bytes(base, settings.kernel);
    const auto start = [&](int level) {
        return weights + slices * mip_start(base, base.format, level);
    };
    std::byte *const scratch =
        loan_.emplace(context.scratch, context.allocator, start(count)).data();
    for (int level = 1; level < count; ++level) {
        levels_[level] = stored_at(level_shape(base, base.format, level), scratch + start(level));
    }
    for (int slice = 0; slice < slices; ++slice) {
        const Levels own = slice_of(levels(), slice);
        reduce_finite(context, std::span(own).first(count), base.format, settings, scratch);
    }
}

} // namespace texq
