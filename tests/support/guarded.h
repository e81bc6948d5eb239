// Caller's memory at its most awkward: any pitch, any alignment, against an unreadable page.
#pragma once

#include "corpus/inputs.h"

namespace texq::test {

using corpus::Random;

class Guarded {
  public:
    // Holds a copy of `content`, in a layout that `random` picks.
    Guarded(const Pixels &content, Random &random);
    ~Guarded();
    Guarded(const Guarded &) = delete;
    Guarded &operator=(const Guarded &) = delete;

    [[nodiscard]] const texq_image &image() const { return image_; }
    // Also fails the test if a byte outside the rows has changed.
    [[nodiscard]] Pixels content() const;

  private:
    [[nodiscard]] std::byte *row(int y) const;

    TexelFormat format_;
    texq_image image_;
    std::size_t usable_;
    std::byte *mapping_;
};

} // namespace texq::test
