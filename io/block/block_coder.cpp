#include "io/block/block_coder.h"

#include "io/shared/parallel.h"

#include <astcenc.h>
#include <squish.h>
#include <sys/mman.h>

namespace texq {

namespace {

constexpr astcenc_swizzle as_they_are{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

void require(astcenc_error status) {
    if (status != ASTCENC_SUCCESS) {
        throw std::runtime_error(astcenc_get_error_string(status));
    }
}

astcenc_image astc_image(const Pixels &rgba, void *&slice) {
    slice = rgba.data();
    return {static_cast<unsigned>(rgba.width), static_cast<unsigned>(rgba.height), 1,
            ASTCENC_TYPE_U8, &slice};
}

int squish_flags(BlockCodec codec) {
    // In the order of BlockCodec.
    return std::array<int, 6>{0,
                              squish::kDxt1,
                              squish::kDxt3,
                              squish::kDxt5,
                              squish::kBc4,
                              squish::kBc5}[static_cast<int>(codec)];
}

using Block = std::array<std::array<squish::u8, 4>, 16>;

// `each(texel, index)` for the texels of a block that lie in the image.
template <typename Each>
void for_each_texel(const Pixels &rgba, std::size_t column, int row, const Each &each) {
    for (int index = 0; index < 16; ++index) {
        const int x = static_cast<int>(4 * column) + index % 4;
        const int y = 4 * row + index / 4;
        if (x < rgba.width && y < rgba.height) {
            each(rgba.row(y) + x * rgba.format.texel_bytes(), index);
        }
    }
}

Block decode_bc(const std::byte *bytes, BlockCodec codec) {
    Block texels{};
    if (codec != BlockCodec::bc4 && codec != BlockCodec::bc5) {
        squish::Decompress(texels[0].data(), bytes, squish_flags(codec));
        return texels;
    }
    // libsquish decodes neither, but each of their channels is stored as BC3's alpha is.
    for (int channel = 0; channel < (codec == BlockCodec::bc4 ? 1 : 2); ++channel) {
        std::array<std::byte, 16> bc3{};
        std::memcpy(bc3.data(), bytes + 8 * channel, 8);
        const Block decoded = decode_bc(bc3.data(), BlockCodec::bc3);
        for (std::size_t index = 0; index < texels.size(); ++index) {
            texels[index][channel] = decoded[index][3];
        }
    }
    return texels;
}

using SignedBlock = std::array<std::array<float, 4>, 16>;

// libsquish has no signed formats.
SignedBlock decode_signed_bc(const std::byte *bytes, BlockCodec codec) {
    SignedBlock texels{};
    for (int channel = 0; channel < (codec == BlockCodec::bc4 ? 1 : 2); ++channel) {
        std::uint64_t half = 0;
        std::memcpy(&half, bytes + 8 * channel, sizeof half);
        const auto end = [&](int shift) {
            return std::max<double>(static_cast<std::int8_t>(half >> shift), -127);
        };
        const int steps =
            static_cast<std::int8_t>(half) > static_cast<std::int8_t>(half >> 8) ? 7 : 5;
        std::array<double, 8> palette{end(0), end(8), 0, 0, 0, 0, -127, 127};
        for (int step = 1; step < steps; ++step) {
            palette[step + 1] = (end(0) * (steps - step) + end(8) * step) / steps;
        }
        for (std::size_t index = 0; index < texels.size(); ++index) {
            texels[index][channel] =
                static_cast<float>(palette[half >> (16 + 3 * index) & 7] / 127);
        }
    }
    return texels;
}

// astcenc 4 uses its tables without checking that it got the 33 MB for them.
void require_memory_for_astc(int threads) {
    const std::size_t bytes = (std::size_t{40} + threads) << 20;
    void *const trial =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial == MAP_FAILED) {
        throw std::bad_alloc();
    }
    munmap(trial, bytes);
}

} // namespace

BlockCoder::BlockCoder(const BlockFormat &format, bool srgb, int threads)
    : format_(format), threads_(threads) {
    if (format.codec == BlockCodec::astc) {
        astcenc_config config{};
        require(astcenc_config_init(srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, format.width,
                                    format.height, 1, ASTCENC_PRE_MEDIUM,
                                    threads == 0 ? ASTCENC_FLG_DECOMPRESS_ONLY
                                                 : ASTCENC_FLG_SELF_DECOMPRESS_ONLY,
                                    &config));
        // Making a context fills tables that all of them share.
        static std::mutex tables;
        const std::scoped_lock lock(tables);
        require_memory_for_astc(threads);
        astcenc_context *context = nullptr;
        require(astcenc_context_alloc(&config, std::max(threads, 1), &context));
        astc_.reset(context, astcenc_context_free);
    }
}

std::size_t BlockCoder::bytes_for(const Pixels &rgba) const {
    return format_.across(rgba.width) * format_.down(rgba.height) * format_.bytes();
}

void BlockCoder::encode(const Pixels &rgba, std::byte *blocks) const {
    if (astc_) {
        void *slice = nullptr;
        astcenc_image image = astc_image(rgba, slice);
        in_parallel(threads_, threads_, [&](int thread) {
            require(astcenc_compress_image(astc_.get(), &image, &as_they_are,
                                           reinterpret_cast<std::uint8_t *>(blocks),
                                           bytes_for(rgba), thread));
        });
        require(astcenc_compress_reset(astc_.get()));
        return;
    }
    const std::size_t across = format_.across(rgba.width);
    in_parallel(static_cast<int>(format_.down(rgba.height)), threads_, [&](int row) {
        for (std::size_t column = 0; column < across; ++column) {
            Block texels{};
            int present = 0;
            for_each_texel(rgba, column, row, [&](const std::byte *texel, int index) {
                std::memcpy(texels[index].data(), texel, 4);
                present |= 1 << index;
            });
            squish::CompressMasked(texels[0].data(), present,
                                   blocks + (row * across + column) * format_.bytes(),
                                   squish_flags(format_.codec));
        }
    });
}

void BlockCoder::decode(const std::byte *blocks, const Pixels &rgba) const {
    if (astc_) {
        void *slice = nullptr;
        astcenc_image image = astc_image(rgba, slice);
        require(astcenc_decompress_image(astc_.get(),
                                         reinterpret_cast<const std::uint8_t *>(blocks),
                                         bytes_for(rgba), &image, &as_they_are, 0));
        require(astcenc_decompress_reset(astc_.get()));
        return;
    }
    for (int row = 0; 4 * row < rgba.height; ++row) {
        for (std::size_t column = 0; column < format_.across(rgba.width);
             ++column, blocks += format_.bytes()) {
            const auto store = [&](const auto &texels) {
                for_each_texel(rgba, column, row, [&](std::byte *texel, int index) {
                    std::memcpy(texel, texels[index].data(), sizeof texels[index]);
                });
            };
            if (rgba.format.floating()) {
                store(decode_signed_bc(blocks, format_.codec));
            } else {
                store(decode_bc(blocks, format_.codec));
            }
        }
    }
}

} // namespace texq
