#include "chain.h"

#include "box_reducer.h"
#include "convert.h"
#include "copy.h"
#include "planes.h"
#include "retouch.h"
#include "wide_reducer.h"

#include <bit>

namespace texq {

namespace {

constexpr std::ptrdiff_t cache_line = 64;

std::ptrdiff_t in_whole_lines(std::ptrdiff_t bytes) {
    return pieces(bytes, cache_line) * cache_line;
}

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

// A sampler blends in the border colour itself, so its levels must not hold it already.
AddressMode without_border(AddressMode mode) {
    return mode == AddressMode::border ? AddressMode::clamp : mode;
}

} // namespace

int full_chain(const Level &base) {
    static_assert(std::bit_width(unsigned{TEXQ_MAX_SIDE}) == longest_chain);
    return static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max(base.width, base.height))));
}

Level level_shape(const Level &base, const Format &format, int level) {
    const int width = std::max(1, base.width >> level);
    const std::ptrdiff_t row_bytes = (width + 1) * format.texel_bytes();
    // An odd number of cache lines, so that a column of texels spreads over all of a cache's sets.
    const std::ptrdiff_t pitch =
        row_bytes < 8 * cache_line ? row_bytes : in_whole_lines(row_bytes) | cache_line;
    return {nullptr, pitch, width, std::max(1, base.height >> level), true};
}

std::ptrdiff_t stored_bytes(const Level &shape) {
    return in_whole_lines(shape.pitch * (shape.height + 2));
}

Level stored_at(Level shape, std::byte *storage) {
    shape.pixels = storage + shape.pitch;
    return shape;
}

void fill_apron(const Image &level) {
    if (!level.has_apron) {
        return;
    }
    const std::ptrdiff_t bytes = level.format.texel_bytes();
    copy_items(level.pixels, level.pitch, level.at(level.width, 0), level.pitch, bytes,
               level.height);
    std::memcpy(level.row(-1), level.row(level.height - 1), (level.width + 1) * bytes);
    std::memcpy(level.row(level.height), level.row(0), (level.width + 1) * bytes);
}

void check_level(const Image &base, int level, const Image &image) {
    const Level shape = level_shape(base, base.format, level);
    if (image.width != shape.width || image.height != shape.height || image.format != base.format) {
        refuse(TEXQ_ERROR_ARGUMENT, "level ", level, " must be ", shape.width, "x", shape.height,
               " ", base.format, ", not ", image.width, "x", image.height, " ", image.format);
    }
}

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

MipSettings mips_for_sampler(const Settings &sampler) {
    return {sampler.mip_kernel, without_border(sampler.mode_x), without_border(sampler.mode_y)};
}

TemporaryChain::TemporaryChain(Context &context, const Image &base, const Settings &sampler,
                               int count)
    : count_(count), levels_{base} {
    if (count == 1) {
        return;
    }
    const MipSettings settings = mips_for_sampler(sampler);
    std::array<std::ptrdiff_t, longest_chain + 1> starts{};
    starts[1] = weight_bytes(base, settings.kernel);
    for (int level = 1; level < count; ++level) {
        const Level &shape = levels_[level] = level_shape(base, base.format, level);
        starts[level + 1] = starts[level] + stored_bytes(shape);
    }
    std::byte *const scratch =
        loan_.emplace(context.scratch, context.allocator, starts[count]).data();
    for (int level = 1; level < count; ++level) {
        levels_[level] = stored_at(levels_[level], scratch + starts[level]);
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
