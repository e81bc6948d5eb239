// Compressed blocks to and from four channels of their format's type: ASTC through astcenc, and the
// rest through the library.
#pragma once

#include "io/block/block_format.h"
#include "io/shared/library.h"

struct astcenc_context;

namespace texq {

class BlockCoder {
  public:
    // With no `threads` it only decodes. With no `context` it makes its own.
    BlockCoder(const BlockFormat &format, const TexelFormat &texels, texq_context *context,
               int threads = 0, const texq_compress_options &how = tagged<texq_compress_options>());

    // Whether encode() must be given a whole level, and not bands of it.
    [[nodiscard]] bool needs_whole_levels() const { return astc_ && how_.coverage > 0; }
    void encode(const Pixels &rgba, std::byte *blocks) const;
    void decode(const std::byte *blocks, const Pixels &rgba) const;

  private:
    void encode_astc(const Pixels &rgba, std::byte *blocks) const;
    void keep_astc_coverage(const Pixels &rgba, std::byte *blocks) const;
    // The share of the texels that pass the alpha test.
    [[nodiscard]] double passing(const Pixels &rgba) const;
    [[nodiscard]] std::size_t bytes_for(const Pixels &rgba) const;

    BlockFormat format_;
    texq_compress_options how_;
    int threads_;
    ContextHandle own_context_;
    texq_context *context_;
    std::shared_ptr<astcenc_context> astc_;
};

} // namespace texq
