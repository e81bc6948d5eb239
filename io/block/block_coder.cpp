#include "io/block/block_coder.h"

#include "io/shared/parallel.h"

#include <astcenc.h>
#include <sys/mman.h>

#include <cmath>
#include <mutex>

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
            rgba.format.floating() ? ASTCENC_TYPE_F16 : ASTCENC_TYPE_U8, &slice};
}

astcenc_profile profile_for(const TexelFormat &texels) {
    if (texels.floating()) {
        // An opacity needs no more range than 0 to 1.
        return texels.alpha == TEXQ_ALPHA_DATA && texels.has_alpha() ? ASTCENC_PRF_HDR
                                                                     : ASTCENC_PRF_HDR_RGB_LDR_A;
    }
    return texels.color == TEXQ_COLOR_SRGB ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR;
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

BlockCoder::BlockCoder(const BlockFormat &format, const TexelFormat &texels, texq_context *context,
                       int threads, const texq_compress_options &how)
    : format_(format), how_(how), threads_(threads),
      own_context_(context == nullptr && format.compressed() ? make_context(nullptr, 1) : nullptr),
      context_(context == nullptr ? own_context_.get() : context) {
    if (format.is_astc()) {
        // In the order of TEXQ_EFFORT_*.
        const std::array presets{ASTCENC_PRE_MEDIUM, ASTCENC_PRE_FAST, ASTCENC_PRE_THOROUGH};
        astcenc_config config{};
        require(astcenc_config_init(
            profile_for(texels), format.width, format.height, 1, presets.at(how.effort),
            threads == 0 ? ASTCENC_FLG_DECOMPRESS_ONLY : ASTCENC_FLG_SELF_DECOMPRESS_ONLY,
            &config));
        // An alpha test turns a small error into a hole.
        config.cw_a_weight *= how.coverage > 0 ? 4 : 1;
        config.cw_b_weight /= (how.flags & TEXQ_COMPRESS_NORMAL_MAP) != 0 ? 4 : 1;
        // Making a context fills tables that all of them share.
        static std::mutex tables;
        const std::scoped_lock lock(tables);
        require_memory_for_astc(threads);
        astcenc_context *made = nullptr;
        require(astcenc_context_alloc(&config, std::max(threads, 1), &made));
        astc_.reset(made, astcenc_context_free);
    }
}

std::size_t BlockCoder::bytes_for(const Pixels &rgba) const {
    return format_.across(rgba.width) * format_.down(rgba.height) * format_.bytes();
}

void BlockCoder::encode_astc(const Pixels &rgba, std::byte *blocks) const {
    void *slice = nullptr;
    astcenc_image image = astc_image(rgba, slice);
    in_parallel(threads_, threads_, [&](int thread) {
        require(astcenc_compress_image(astc_.get(), &image, &as_they_are,
                                       reinterpret_cast<std::uint8_t *>(blocks), bytes_for(rgba),
                                       thread));
    });
    require(astcenc_compress_reset(astc_.get()));
}

double BlockCoder::passing(const Pixels &rgba) const {
    const Pixels passes(rgba.width, rgba.height, {TEXQ_TYPE_U8, 1});
    const Pixels none(rgba.width, rgba.height, passes.format);
    // So steep that each alpha becomes 0 or 1, whose mean square is then the share.
    constexpr double slope = 1 << 30;
    copy_channel(context_, rgba, 3, passes, 0, slope, 64 - slope * how_.coverage);
    copy_channel(context_, std::nullopt, 0, none, 0);
    return measured(context_, passes, none).mean_squared_error[0];
}

// astcenc knows nothing of alpha tests, so this looks for the scale of alpha that suits its blocks.
void BlockCoder::keep_astc_coverage(const Pixels &rgba, std::byte *blocks) const {
    constexpr int most_tries = 9;
    const double wanted = passing(rgba);
    const double near_enough = std::max(0.005, 0.5 / rgba.width / rgba.height);
    const Pixels scaled = converted(context_, rgba, rgba.format);
    const Pixels decoded(rgba.width, rgba.height, rgba.format);
    std::vector<std::byte> tried(bytes_for(rgba));
    double least_miss = 2;
    double shift = 0;
    for (int turn = 0; turn < most_tries && least_miss > near_enough; ++turn) {
        // The cutoff's alpha moves by `shift`, while 0 and 1 stay as they are.
        const double room = shift > 0 ? how_.coverage : 1 - how_.coverage;
        const double scale = 1 + std::abs(shift) / std::max(room, 1.0 / 255);
        copy_channel(context_, rgba, 3, scaled, 3, scale, shift > 0 ? 0 : 1 - scale);
        encode_astc(scaled, tried.data());
        decode(tried.data(), decoded);
        const double excess = passing(decoded) - wanted;
        if (std::abs(excess) < least_miss) {
            least_miss = std::abs(excess);
            std::ranges::copy(tried, blocks);
        }
        shift += std::ldexp(excess > 0 ? -0.0625 : 0.0625, -turn);
    }
}

void BlockCoder::encode(const Pixels &rgba, std::byte *blocks) const {
    if (needs_whole_levels()) {
        keep_astc_coverage(rgba, blocks);
    } else if (astc_) {
        encode_astc(rgba, blocks);
    } else {
        const texq_image source = rgba.image();
        check(texq_compress(context_, &source, format_.traits().library_format, &how_, blocks,
                            bytes_for(rgba)));
    }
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
    const texq_image destination = rgba.image();
    check(texq_decompress(context_, format_.traits().library_format, blocks, bytes_for(rgba),
                          &destination));
}

} // namespace texq
