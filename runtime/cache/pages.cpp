#include "runtime/cache/pages.h"

#include "runtime/core/copy.h"

namespace texq {

void Pages::read(int level, const Box &wanted, std::byte *to, std::ptrdiff_t pitch) const {
    PageReader(*this).copy(level, wanted, to, pitch);
}

const Page &PageReader::turn(int level, const Box &wanted) {
    for (std::size_t slot = 0; slot < kept_.size(); ++slot) {
        if (kept_[slot].level == level && kept_[slot].box.holds(wanted.corner())) {
            return kept_[last_ = slot];
        }
    }
    last_ = oldest_++ % kept_.size();
    // Its tile may be needed as room for the next.
    kept_[last_] = {};
    return kept_[last_] = pages_.page(level, wanted);
}

// In bands, each of which ends with the first of its pages that does.
void PageReader::copy(int level, const Box &wanted, std::byte *to, std::ptrdiff_t pitch) {
    const std::ptrdiff_t bytes = pages_.texel_bytes;
    for (Box part = wanted; part.y.least <= wanted.y.most;
         part = {wanted.x, {part.y.most + 1, wanted.y.most}}) {
        for (; part.x.least <= wanted.x.most; part.x = {part.x.most + 1, wanted.x.most}) {
            const Page &from = page(level, part);
            part = part.within(from.box);
            copy_rows(address(from, part.x.least, part.y.least), from.pitch,
                      to + (part.y.least - wanted.y.least) * pitch +
                          (part.x.least - wanted.x.least) * bytes,
                      pitch, part.width() * bytes, part.height(), part.width() == 1);
        }
    }
}

} // namespace texq
