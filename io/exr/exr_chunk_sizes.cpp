// How much each of EXR's codecs would unpack from a chunk.
#include "io/exr/exr_chunks.h"
#include "io/picture/codecs.h"
#include "io/shared/inflate.h"
#include "io/shared/parallel.h"

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfThreading.h>

#include <span>

namespace texq {

namespace {

using Packed = std::span<const unsigned char>;

bool inflates_to(Packed packed, std::uint64_t bytes) {
    if (bytes / deflate_ratio > packed.size()) {
        return false;
    }
    const auto plain = std::make_unique_for_overwrite<std::byte[]>(bytes);
    return inflate_exactly(packed.data(), packed.size(), plain.get(), bytes);
}

std::uint64_t length_of_runs(Packed packed) {
    std::uint64_t length = 0;
    for (std::size_t at = 0; at < packed.size();) {
        const int count =
            static_cast<std::int8_t>(packed[at]); // NOLINT(bugprone-signed-char-misuse)
        length += count < 0 ? -count : count + 1;
        at += count < 0 ? 1 - count : 2;
    }
    return length;
}

// DWA codes each channel in one of three ways, and starts with the sizes of their streams.
bool dwa_covers(Packed packed, const exr_chunk_info_t &chunk, std::uint64_t bytes,
                bool subsampled) {
    struct {
        std::uint64_t version, plain_bytes, plain_packed, ac_packed, dc_packed, runs_packed,
            runs_coded, run_bytes, ac_count, dc_count, ac_coder;
    } sizes{};
    if (packed.size() < sizeof sizes + 2) {
        return false;
    }
    std::memcpy(&sizes, packed.data(), sizeof sizes);
    const std::size_t rules =
        sizes.version < 2 ? 0 : packed[sizeof sizes] | packed[sizeof sizes + 1] << 8;
    const Packed streams = packed.subspan(std::min(sizeof sizes + rules, packed.size()));
    if (sizes.plain_bytes > bytes || sizes.run_bytes > bytes - sizes.plain_bytes ||
        sizes.plain_packed > streams.size() ||
        (sizes.plain_bytes > 0 &&
         !inflates_to(streams.first(sizes.plain_packed), sizes.plain_bytes))) {
        return false;
    }
    const std::uint64_t blocks = std::uint64_t{(chunk.width + 7U) / 8} * ((chunk.height + 7U) / 8);
    const std::uint64_t lossy_values = sizes.dc_count / blocks * chunk.width * chunk.height;
    const std::uint64_t lossy_bytes = bytes - sizes.plain_bytes - sizes.run_bytes;
    return subsampled || (sizes.dc_count % blocks == 0 && lossy_bytes >= 2 * lossy_values &&
                          lossy_bytes <= 4 * lossy_values);
}

// The C++ reader makes up the rest of a short PIZ chunk, where this decoder notices.
bool decompresses(exr_const_context_t file, int part, const exr_chunk_info_t &chunk) {
    exr_decode_pipeline_t decoder{};
    require_exr(exr_decoding_initialize(file, part, &chunk, &decoder));
    exr_result_t result = exr_decoding_choose_default_routines(file, part, &decoder);
    decoder.unpack_and_convert_fn = [](exr_decode_pipeline_t * /*decoder*/) {
        return exr_result_t{EXR_ERR_SUCCESS};
    };
    result = result == EXR_ERR_SUCCESS ? exr_decoding_run(file, part, &decoder) : result;
    exr_decoding_destroy(file, &decoder);
    return result == EXR_ERR_SUCCESS;
}

// The library's own count is wrong for subsampled channels.
std::uint64_t bytes_in(const exr_chunk_info_t &chunk, const Imf::ChannelList &channels) {
    std::uint64_t bytes = 0;
    for (auto each = channels.begin(); each != channels.end(); ++each) {
        const Imf::Channel &channel = each.channel();
        std::uint64_t rows = 0;
        for (int y = 0; y < chunk.height; ++y) {
            rows += (chunk.start_y + y) % channel.ySampling == 0 ? 1 : 0;
        }
        bytes += rows * (chunk.width / channel.xSampling) * (channel.type == Imf::HALF ? 2 : 4);
    }
    return bytes;
}

bool is_subsampled(const Imf::ChannelList &channels) {
    bool subsampled = false;
    for (auto each = channels.begin(); each != channels.end(); ++each) {
        subsampled = subsampled || each.channel().xSampling > 1 || each.channel().ySampling > 1;
    }
    return subsampled;
}

} // namespace

void ExrChunks::check_sizes(int part, const Imf::Header &header, const List &chunks) const {
    const bool subsampled = is_subsampled(header.channels());
    const auto ends_level = [&](std::size_t index) {
        return index + 1 == chunks.size() || chunks[index + 1].level_x != chunks[index].level_x ||
               chunks[index + 1].level_y != chunks[index].level_y;
    };
    const auto fits = [&](int index) {
        const exr_chunk_info_t &chunk = chunks[index];
        const std::uint64_t bytes = bytes_in(chunk, header.channels());
        // A chunk that would not shrink is stored as it is.
        if (chunk.packed_size >= bytes || chunk.packed_size == 0 ||
            chunk.compression == EXR_COMPRESSION_NONE) {
            return chunk.packed_size == bytes;
        }
        const auto packed = [&] {
            Bytes stored(chunk.packed_size);
            require_exr(exr_read_chunk(file_.get(), part, &chunk, stored.data()));
            return stored;
        };
        switch (chunk.compression) {
        case EXR_COMPRESSION_RLE:
            return length_of_runs(packed()) == bytes;
        case EXR_COMPRESSION_ZIPS:
        case EXR_COMPRESSION_ZIP:
            return inflates_to(packed(), bytes);
        case EXR_COMPRESSION_PIZ:
            // That is slow, and a header that is wrong about a level is wrong about its last chunk.
            return subsampled || !ends_level(index) || decompresses(file_.get(), part, chunk);
        case EXR_COMPRESSION_DWAA:
        case EXR_COMPRESSION_DWAB:
            return dwa_covers(packed(), chunk, bytes, subsampled);
        default:
            return true; // their decoders count
        }
    };
    in_parallel(static_cast<int>(chunks.size()), std::max(Imf::globalThreadCount(), 1),
                [&](int index) {
                    if (!fits(index)) {
                        refuse_chunk();
                    }
                });
}

} // namespace texq
