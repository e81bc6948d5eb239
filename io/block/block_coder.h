// Compressed blocks to and from RGBA8, through astcenc and libsquish.
#pragma once

#include "io/block/block_format.h"
#include "io/shared/library.h"

struct astcenc_context;

namespace texq {

class BlockCoder {
  public:
    // With no `threads` it only decodes.
    BlockCoder(const BlockFormat &format, bool srgb, int threads);

    void encode(const Pixels &rgba, std::byte *blocks) const;
    // BC4 fills only red, and BC5 red and green. Into floats, they are read as signed.
    void decode(const std::byte *blocks, const Pixels &rgba) const;

  private:
    [[nodiscard]] std::size_t bytes_for(const Pixels &rgba) const;

    BlockFormat format_;
    int threads_;
    std::shared_ptr<astcenc_context> astc_;
};

} // namespace texq
