#include "runtime/tiled/paging.h"

#include "runtime/image/convert.h"

namespace texq {

Paging::Paging(Context &context, const Tiling &tiling, std::unique_ptr<Pages> stored)
    : own_cache_(std::make_unique<TileCache>(context, std::uint64_t{32} << 20)),
      cache_(*own_cache_), tiling_(tiling), stored_(std::move(stored)) {}

void Paging::build_mips(const MipSettings &settings) {
    built_ = std::make_unique<BuiltMips>(cache_, *stored_, tiling_, settings, false);
}

const Pages &Paging::for_drawing(const MipSettings &settings) const {
    // The box is the same under every mode.
    const MipSettings own = settings.kernel == TEXQ_KERNEL_BOX ? MipSettings{} : settings;
    const std::scoped_lock lock(mutex_);
    return drawn_from_
        .try_emplace({own.kernel, own.mode_x, own.mode_y}, cache_, *stored_, tiling_, own, true)
        .first->second;
}

void Paging::forget_built_tiles() {
    if (built_) {
        built_->forget();
    }
    for (auto &[settings, mips] : drawn_from_) {
        mips.forget();
    }
}

void Paging::read(int level, const Box &box, const Image &destination) const {
    if (destination.pixels == nullptr) {
        pages().note(level, box);
        return;
    }
    constexpr int side = BuiltMips::tile_side;
    const Format &format = tiling_.base.format;
    const int first_column = box.x.least / side;
    const int first_row = box.y.least / side;
    const int columns = box.x.most / side - first_column + 1;
    const std::int64_t rows = box.y.most / side - first_row + 1;
    context().threads.for_each(columns * rows, [&](std::int64_t index) {
        const Box part = Box::at(static_cast<int>(first_column + index % columns) * side,
                                 static_cast<int>(first_row + index / columns) * side, side, side)
                             .within(box);
        const Image to = destination.crop(part.x.least - box.x.least, part.y.least - box.y.least,
                                          part.width(), part.height());
        if (to.format == format) {
            pages().read(level, part, to.pixels, to.pitch);
            return;
        }
        const Workspace own(context().allocator, part, format);
        pages().read(level, part, own.pixels, own.pitch);
        convert(context(), own, to);
    });
}

} // namespace texq
