#include "runtime/tiled/built_mips.h"

#include "runtime/image/general_route.h"
#include "runtime/image/nonfinite.h"
#include "runtime/mip/retouch.h"
#include "runtime/tiled/sources.h"

namespace texq {

namespace {

Tiling in_built_tiles(Tiling tiling, const MipSettings &settings) {
    static_assert(BuiltMips::tile_side * BuiltMips::tile_side <= task_samples);
    tiling.levels = std::min(settings.levels, full_chain(tiling.base));
    tiling.tile_width = tiling.tile_height = BuiltMips::tile_side;
    return tiling;
}

} // namespace

BuiltMips::BuiltMips(TileCache &cache, const Pages &stored, const Tiling &tiling,
                     const MipSettings &settings, bool repairs)
    : CachedPages(cache, in_built_tiles(tiling, settings)), stored_(stored), settings_(settings),
      border_(
          settings.kernel == TEXQ_KERNEL_BOX
              ? Texel{}
              : texel_of(cache.context().kernels, tiling.base.format, settings.border, "border")),
      repairs_(repairs && tiling.base.format.floating()) {
    if (settings.coverage > 0) {
        refuse(TEXQ_ERROR_UNSUPPORTED,
               "coverage needs whole levels, which a texture in tiles or pieces never has");
    }
}

Page BuiltMips::page(int level, const Box &wanted) const {
    return level == 0 ? stored_.page(0, wanted) : CachedPages::page(level, wanted);
}

// A tile's taps reach a little way into the tiles round those below it. If all of those were built
// for that, a small cache would make each level several times as slow as the one before.
void BuiltMips::read(int level, const Box &wanted, std::byte *to, std::ptrdiff_t pitch) const {
    if (level == 0) {
        if (repairs_) {
            read_repaired(wanted, {to, pitch, wanted.width(), wanted.height()});
        } else {
            stored_.read(0, wanted, to, pitch);
        }
        return;
    }
    tiling().for_each_part(level, wanted, [&](int column, int row, const Box &part) {
        std::byte *const own = to + (part.y.least - wanted.y.least) * pitch +
                               (part.x.least - wanted.x.least) * texel_bytes;
        if (const TileCache::Pin held = cache().find(key(level, column, row));
            held || part.area() == tiling().tile(level, column, row).area()) {
            Pages::read(level, part, own, pitch);
        } else {
            fill(level, part, {{own, pitch, part.width(), part.height()}, tiling().base.format});
        }
    });
}

// One tile of a small level may stand for gigabytes, and every thread may want it. So each builds
// what lies below it, from the bottom up, and passes over the tiles that another has begun.
// NOLINTNEXTLINE(misc-no-recursion): each call is for a finer level
void BuiltMips::prepare(int level, const Box &tile) const {
    // With less room, those might be gone again before they were used.
    constexpr std::uint64_t fewest_tiles = 128;
    if (level == 1 || cache().budget() < fewest_tiles * tile_side * tile_side * texel_bytes) {
        return;
    }
    const std::uint64_t own = key(level, tile.x.least / tile_side, tile.y.least / tile_side);
    const Box below =
        Box::at(2 * tile.x.least, 2 * tile.y.least, 2 * tile.width(), 2 * tile.height());
    // NOLINTNEXTLINE(misc-no-recursion)
    tiling().for_each_part(
        level - 1, below.within(tiling().whole(level - 1)), [&](int column, int row, const Box &) {
            const auto is_wanted = [&] {
                return !cache().knows(own) && !cache().knows(key(level - 1, column, row));
            };
            const Box child = tiling().tile(level - 1, column, row);
            if (is_wanted()) {
                prepare(level - 1, child);
            }
            if (is_wanted()) {
                std::ignore = page(level - 1, child);
            }
        });
}

void BuiltMips::note(int level, const Box &wanted) const {
    if (level == 0) {
        stored_.note(0, repairs_ ? with_neighbours(wanted) : wanted);
    } else {
        source_of(level).note_window(taps_of(level, wanted));
    }
}

AddressedImage BuiltMips::source_of(int level) const {
    const Box whole = tiling().whole(level - 1);
    AddressedImage source{{{nullptr, 0, whole.width(), whole.height()}, tiling().base.format},
                          settings_.mode_x,
                          settings_.mode_y,
                          &border_};
    source.paged = {this, level - 1};
    return source;
}

Box BuiltMips::taps_of(int level, const Box &part) const {
    const auto along = [&](ValueRange texels, int side) {
        if (settings_.kernel == TEXQ_KERNEL_BOX) {
            return ValueRange{2 * texels.least, side == 1 ? 0 : 2 * texels.most + 1 + side % 2};
        }
        const WideAxis axis(settings_.kernel, side);
        return ValueRange{2 * texels.least - axis.reach,
                          2 * texels.most - axis.reach + axis.taps - 1};
    };
    const Box source = tiling().whole(level - 1);
    return {along(part.x, source.width()), along(part.y, source.height())};
}

const BuiltMips::Step &BuiltMips::step_to(int level) const {
    const std::scoped_lock lock(mutex_);
    Step &step = steps_[level];
    if (step.weights) {
        return step;
    }
    Context &context = cache().context();
    const Image source = source_of(level);
    if (settings_.kernel == TEXQ_KERNEL_BOX) {
        step.weights = context.allocator.allocate(BoxReducer::scratch_bytes(source));
        step.box.emplace(context, source, step.weights.get());
    } else {
        step.weights = context.allocator.allocate(WideReducer::scratch_bytes(source));
        step.wide.emplace(context, settings_, border_, source, step.weights.get());
    }
    return step;
}

void BuiltMips::read_taps(int level, const Box &taps, const Image &window) const {
    AddressedImage source = source_of(level);
    if (source.holds(taps)) {
        read(level - 1, taps, window.pixels, window.pitch);
        return;
    }
    // Taps past an edge repeat texels, which must not each be built again.
    GivenPieces distinct(tiling());
    std::vector<Workspace> parts;
    for (const Box &box : source.boxes_under(taps)) {
        const Image &part = parts.emplace_back(cache().context().allocator, box, window.format);
        read(level - 1, box, part.pixels, part.pitch);
        distinct.add(level - 1, box.x.least, box.y.least, part);
    }
    source.paged.pages = &distinct;
    source.copy_window(taps, window.pixels);
}

void BuiltMips::fill(int level, const Box &part, const Image &to) const {
    Context &context = cache().context();
    const Box taps = taps_of(level, part);
    const Workspace window(context.allocator, taps, to.format);
    read_taps(level, taps, window);
    if (const Step &step = step_to(level); step.wide) {
        step.wide->for_window(window, part.x.least, part.y.least).reduce(to);
    } else if (step.box &&
               halve_levels(context, std::array<Level, 2>{window, to}, to.format) == 0) {
        step.box->from(part.x.least, part.y.least).reduce(window, to);
    }
    if (settings_.normals != TEXQ_NORMALS_NONE) {
        renormalise(context, to, settings_.normals);
    }
}

Box BuiltMips::with_neighbours(const Box &box) const {
    return Box::at(box.x.least - 1, box.y.least - 1, box.width() + 2, box.height() + 2)
        .within(tiling().whole(0));
}

// It reads the neighbours whether or not they are needed, so that a survey finds them.
void BuiltMips::read_repaired(const Box &wanted, const Level &to) const {
    const Context &context = cache().context();
    const Box box = with_neighbours(wanted);
    const Workspace texels(context.allocator, box, tiling().base.format);
    stored_.read(0, box, texels.pixels, texels.pitch);
    fix_nonfinite(context, texels);
    copy_rows(texels.at(wanted.x.least - box.x.least, wanted.y.least - box.y.least), texels.pitch,
              to.pixels, to.pitch, to.width * texel_bytes, to.height, to.width == 1);
}

} // namespace texq
