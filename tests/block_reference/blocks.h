// docs/block-arithmetic.md, one block at a time and with no regard for speed. It shares only the
// specification's tables, in common/bptc.h, with the library.
#pragma once

#include "corpus/block_jobs.h"
#include "tests/reference/reference.h"

namespace texq::reference {

// Blocks are laid out as by room_for_blocks().
Pixels compress(const Pixels &image, int format, const texq_compress_options &options);
void decompress(int format, const Pixels &blocks, const Pixels &destination);

// The least alpha that passes a test, or 0 for none.
int cutoff_of(float coverage);

// Both change the last image that they are given.
void copy_channel(const std::optional<Pixels> &source, const ChannelCopy &how,
                  const Pixels &destination);
void bleed(const texq_bleed_options &options, const Pixels &image);

texq_measures measure(const Pixels &image, const std::optional<Pixels> &other);

} // namespace texq::reference
