// Levels that are not each in one piece of memory. Their texels can only be copied out.
#pragma once

#include "runtime/cache/box.h"
#include "runtime/cache/tile_cache.h"

namespace texq {

// Some of a level's texels, which stay where they are while it lives.
struct Page {
    const std::byte *first = nullptr;
    std::ptrdiff_t pitch = 0;
    Box box{};
    int level = -1;
    TileCache::Pin pin{};
};

// Boxes lie inside their level, with rows counted from the top. Any thread may read.
class Pages {
  public:
    explicit Pages(std::ptrdiff_t bytes) : texel_bytes(bytes) {}
    virtual ~Pages() = default;

    // One that has the top-left texel of `wanted`, all of which is about to be read.
    [[nodiscard]] virtual Page page(int level, const Box &wanted) const = 0;
    // For a box that is read once.
    virtual void read(int level, const Box &wanted, std::byte *to, std::ptrdiff_t pitch) const;
    // In place of reading, for a survey.
    virtual void note(int /*level*/, const Box & /*wanted*/) const {}

    std::ptrdiff_t texel_bytes;
};

// One thread's way in. It keeps the last few pages, since a span's taps lie close together.
class PageReader {
  public:
    explicit PageReader(const Pages &pages) : pages_(pages) {}

    void copy(int level, const Box &wanted, std::byte *to, std::ptrdiff_t pitch);

    // As Pages::page(). It lasts until the next call.
    const Page &page(int level, const Box &wanted) {
        const Page &last = kept_[last_];
        return last.level == level && last.box.holds(wanted.corner()) ? last : turn(level, wanted);
    }
    [[nodiscard]] const std::byte *address(const Page &in, int x, int y) const {
        return in.first + (y - in.box.y.least) * in.pitch +
               (x - in.box.x.least) * pages_.texel_bytes;
    }
    const std::byte *texel(int level, int x, int y) {
        return address(page(level, Box::at(x, y, 1, 1)), x, y);
    }

  private:
    const Page &turn(int level, const Box &wanted);

    const Pages &pages_;
    std::array<Page, 4> kept_;
    std::size_t last_ = 0;
    std::size_t oldest_ = 0;
};

} // namespace texq
