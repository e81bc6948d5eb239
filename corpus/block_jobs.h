// The corpus's jobs for compressed blocks and the other steps of a bake, and their inputs.
#pragma once

#include "corpus/jobs.h"

namespace texq::corpus {

inline constexpr std::array<int, 7> compressible_formats{
    TEXQ_BLOCK_BC1,  TEXQ_BLOCK_BC3,         TEXQ_BLOCK_BC4, TEXQ_BLOCK_BC5,
    TEXQ_BLOCK_BC6H, TEXQ_BLOCK_BC6H_SIGNED, TEXQ_BLOCK_BC7};

int block_texel_type(int format);
int bytes_in_block(int format);
// For an image of that size: a row of bytes for each row of blocks.
Pixels room_for_blocks(int format, int width, int height);

// Bytes or halves. Each block is flat, smooth, split by edges, noisy or made of extremes.
Pixels patchwork(Random &random, int width, int height, const TexelFormat &format);
texq_compress_options random_compress_options(Random &random);
// Noise, in which every mode is common, and so are extreme ends.
Pixels random_blocks(Random &random, int format, int width, int height);

ChannelCopy random_channel_copy(Random &random, const TexelFormat &from, const TexelFormat &to);
// Makes some of the last channel zero: none, specks, or all but a patch.
void cut_holes(Random &random, const Pixels &image);
texq_bleed_options random_bleed_options(Random &random);

// The first two take no more than a format from the `image`.
Pictures block_coding(Engine &engine, const Pixels &image, Random &random);
Pictures block_decoding(Engine &engine, const Pixels &image, Random &random);
Pictures baking(Engine &engine, const Pixels &image, Random &random);

} // namespace texq::corpus
