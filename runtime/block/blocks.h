// Images to and from compressed blocks.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// 0 for a format or a size that there is not.
std::uint64_t compressed_bytes(int format, int width, int height);

void compress(Context &context, const Image &source, int format,
              const texq_compress_options &options, void *blocks, std::size_t bytes);
void decompress(Context &context, int format, const void *blocks, std::size_t bytes,
                const Image &destination);

} // namespace texq
