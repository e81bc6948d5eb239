#include "io/texture/gpu_levels.h"

#include "io/picture/codecs.h"
#include "io/shared/inflate.h"
#include "io/shared/input_file.h"
#include "io/shared/numbers.h"
#include "io/shared/parallel.h"

#include <boost/interprocess/streams/bufferstream.hpp>
#include <zstd.h>

#include <utility>

namespace texq {

namespace {

// What is read, written or coded at once: whole rows of blocks, and about a quarter of a million
// texels.
Pixels band_for(const GpuFormat &format, const Pixels &level) {
    const int rows =
        std::max(1, (1 << 18) / level.width / format.block.height) * format.block.height;
    return {level.width, std::min(rows, level.height),
            format.block.compressed() ? TexelFormat{format.texel.type} : format.texel};
}

ChannelOrder order_of(const GpuFormat &format) {
    if (!format.order.empty()) {
        return format.order;
    }
    return format.texel.channels == 2 ? ChannelOrder{0, 1, zero_channel}
                                      : same_channels(format.texel.channels);
}

// Returns whether a value rounded.
bool read_level(std::istream &in, const GpuFormat &format, const BlockCoder &coder,
                const Pixels &level) {
    std::vector<FieldReader> readers;
    readers.reserve(format.fields.size());
    for (const Field &field : format.fields) {
        readers.emplace_back(field, format.texel.type, BitOrder::low_first);
    }
    const Pixels band = band_for(format, level);
    std::vector<std::byte> bytes;
    bool rounded = false;
    for (int top = 0; top < level.height; top += band.height) {
        const Pixels stored = band.rows(0, level.height - top);
        const bool as_stored = !format.block.compressed() && readers.empty();
        bytes.resize(as_stored ? 0 : format.level_bytes(stored.width, stored.height));
        read_bytes(in, as_stored ? stored.data() : bytes.data(),
                   format.level_bytes(stored.width, stored.height));
        if (format.block.compressed()) {
            coder.decode(bytes.data(), stored);
        }
        for (std::size_t channel = 0; channel < readers.size(); ++channel) {
            for (int y = 0; y < stored.height; ++y) {
                rounded = readers[channel].read(
                              &bytes[y * format.row_bytes(stored.width)], 8 * format.block_bytes(),
                              stored.width, stored.row(y) + channel * stored.format.channel_bytes(),
                              stored.format.texel_bytes()) ||
                          rounded;
            }
        }
        copy_channels(stored, order_of(format), level.rows(top, stored.height));
    }
    return rounded;
}

std::shared_ptr<std::byte[]> decompressed(std::istream &in, Supercompression scheme,
                                          std::uint64_t packed_size, std::uint64_t plain_size,
                                          const MemoryBudget &budget) {
    const std::shared_ptr packed = budget.allocate_bytes(packed_size);
    const std::shared_ptr plain = budget.allocate_bytes(plain_size);
    read_bytes(in, packed.get(), packed_size);
    const bool whole =
        scheme == Supercompression::zstd
            ? ZSTD_decompress(plain.get(), plain_size, packed.get(), packed_size) == plain_size
            : inflate_exactly(packed.get(), packed_size, plain.get(), plain_size);
    if (!whole) {
        throw std::runtime_error("the file is damaged: a level does not decompress to its size");
    }
    return plain;
}

void check_levels(const StoredChain &chain, std::uint64_t length) {
    // Four bytes of Zstandard stand for at most a block of 128 KB.
    const std::uint64_t ratio =
        chain.supercompression == Supercompression::zstd ? 1 << 15 : deflate_ratio;
    for (int level = 0; const auto &[offset, packed_bytes, gap] : chain.levels) {
        const int width = std::max(1, chain.width >> level);
        const int height = std::max(1, chain.height >> level);
        const std::uint64_t needed = (chain.slice_bytes(level) + gap) * chain.slices(level) - gap;
        ++level;
        const std::uint64_t room = length - std::min(offset, length);
        if (chain.supercompression == Supercompression::none) {
            check_claim(width, height, needed, room);
        } else {
            check_claim(width, height, needed / ratio, packed_bytes);
            check_claim(width, height, packed_bytes, room);
        }
    }
}

} // namespace

LevelWriter::LevelWriter(GpuApi api, const TexelFormat &source, const std::vector<Pixels> &levels,
                         const WriteOptions &options, Strings &remarks)
    : format_(nearest_format(
          api,
          {source.type, options.four_channels && !options.blocks.compressed() ? 4 : source.channels,
           source.color},
          options.blocks)),
      order_(same_channels(source.channels)),
      coder_(format_.block, source, options.context, thread_count(options.threads),
             options.compressing),
      progress_(options.progress) {
    for (const Pixels &level : levels) {
        all_bytes_ += level.size();
    }
    const int kept = format_.texel.channels;
    if (!format_.block.holds_colour()) {
        order_.resize(4, zero_channel);
    } else if (kept != source.channels || format_.block.compressed()) {
        order_ = rgba_channels(source);
    }
    if (kept == 3 && source.has_alpha()) {
        remarks.emplace_back("left out its alpha, which BC6H cannot hold");
    } else if (kept < source.channels) {
        remarks.emplace_back(kept == 1 ? "kept only the first channel, for bc4"
                                       : "kept only the first two channels, for bc5");
    } else if (kept > source.channels) {
        remarks.push_back("stored it with " + std::to_string(kept) + " channels");
    }
    if (format_.block.codec == BlockCodec::bc1 && source.has_alpha()) {
        remarks.emplace_back("cut alpha to one bit, for bc1");
    }
}

void LevelWriter::write(const std::ostream &out, const Sink &sink, const Pixels &level) {
    Pixels band = coder_.needs_whole_levels()
                      ? Pixels(level.width, level.height, {format_.texel.type})
                      : band_for(format_, level);
    if (format_.block.compressed() && level.format.has_alpha()) {
        band.format.alpha = level.format.alpha;
    }
    std::vector<std::byte> blocks;
    for (int top = 0; top < level.height && out; top += band.height) {
        const Pixels stored = band.rows(0, level.height - top);
        const Pixels given = level.rows(top, stored.height);
        copy_channels(given, order_, stored);
        if (format_.block.compressed()) {
            blocks.resize(format_.level_bytes(stored.width, stored.height));
            coder_.encode(stored, blocks.data());
            sink(blocks.data(), blocks.size());
        } else {
            sink(stored.data(), stored.size());
        }
        done_bytes_ += given.size();
        if (progress_) {
            progress_(static_cast<double>(done_bytes_) / static_cast<double>(all_bytes_));
        }
    }
}

void LevelWriter::write(std::ostream &out, const Pixels &level) {
    write(
        out, [&](const std::byte *bytes, std::size_t count) { write_bytes(out, bytes, count); },
        level);
}

ImageFile read_gpu_levels(std::istream &in, const StoredChain &chain, Tags tags,
                          const ReadOptions &options) {
    check_levels(chain, length_of(in));
    const GpuFormat &format = chain.format;
    const bool unscaled = std::ranges::any_of(format.fields, &Field::is_unscaled);
    const bool is_data =
        unscaled || std::ranges::count(format.fields, Number::snorm, &Field::kind) > 0;
    TexelFormat texel = format.texel;
    texel.channels = static_cast<int>(order_of(format).size());
    texel.alpha = texel.has_alpha() && !is_data ? chain.alpha : TEXQ_ALPHA_DATA;
    std::vector<Pixels> levels;
    levels.reserve(chain.levels.size());
    for (int level = 0; level < (options.stored_levels ? std::ssize(chain.levels) : 1); ++level) {
        levels.push_back(options.budget.allocate(
            std::max(1, chain.width >> level),
            std::int64_t{std::max(1, chain.height >> level)} * chain.slices(level), texel));
    }
    const BlockCoder coder(format.block, texel, options.context);
    bool rounded = false;
    for (int index = 0; index < std::ssize(levels); ++index) {
        const Pixels &level = levels[index];
        const StoredLevel &place = chain.levels[index];
        const int slices = chain.slices(index);
        const auto read_slices = [&](std::istream &from) {
            for (int slice = 0; slice < slices; ++slice) {
                from.seekg(static_cast<std::streamoff>(slice == 0 ? 0 : place.slice_gap),
                           std::ios::cur);
                rounded = read_level(from, format, coder,
                                     slice_of(level, chain.stack.on(index),
                                              chain.last_first ? slices - 1 - slice : slice)) ||
                          rounded;
            }
        };
        in.seekg(static_cast<std::streamoff>(place.offset));
        if (chain.supercompression == Supercompression::none) {
            read_slices(in);
            continue;
        }
        const std::uint64_t bytes = chain.slice_bytes(index) * slices;
        const std::shared_ptr plain =
            decompressed(in, chain.supercompression, place.bytes, bytes, options.budget);
        boost::interprocess::ibufferstream from_memory(reinterpret_cast<const char *>(plain.get()),
                                                       bytes);
        read_slices(from_memory);
    }
    ImageFile image = plain_image(std::move(levels), std::move(tags));
    image.parts.front().stack = chain.stack;
    image.parts.front().blocks = format.block;
    image.parts.front().has_unread_levels = !options.stored_levels && chain.levels.size() > 1;
    if (unscaled) {
        image.remarks.emplace_back("read its integers as float, unscaled");
    }
    if (rounded) {
        image.warnings.emplace_back(rounding_warning);
    }
    return image;
}

Stacking checked_stack(const StoredChain &chain, std::uint32_t faces, std::uint32_t layers,
                       std::uint32_t depth, const ReadOptions &options) {
    layers = std::max(layers, 1U);
    if (depth > 1 && (faces != 1 || layers > 1)) {
        throw std::runtime_error("it is a 3D texture with faces or layers, which no GPU has");
    }
    if (depth > 1 && !options.stacks) {
        throw std::runtime_error("it is a 3D texture, and not a 2D one; only info, sample, mip and "
                                 "resample read those");
    }
    if (faces != 1 && (faces != 6 || chain.width != chain.height)) {
        throw std::runtime_error("it claims " + std::to_string(faces) + " faces of " +
                                 size_text(chain.width, chain.height) +
                                 ", and a cube has six square ones");
    }
    if (faces * std::uint64_t{layers} > 1 && !options.stacks) {
        throw std::runtime_error("it is a cube or an array, and not one 2D texture; only info, "
                                 "sample, mip, reproject and prefilter read those");
    }
    const std::uint32_t count = std::max(layers, depth);
    if (std::uint64_t{count} * faces > static_cast<unsigned>(TEXQ_MAX_SIDE / chain.height)) {
        throw std::runtime_error("it has " + std::to_string(count) +
                                 (depth > 1 ? " slices of " : " layers of ") +
                                 std::to_string(faces * chain.height) + " rows, and the limit is " +
                                 std::to_string(TEXQ_MAX_SIDE) + " rows in all");
    }
    return {static_cast<int>(faces), static_cast<int>(layers), layers > 1,
            depth > 1 ? static_cast<int>(depth) : 0};
}

int checked_level_count(std::uint32_t width, std::uint32_t height, std::uint32_t depth,
                        std::uint32_t levels) {
    check_image_size(width, height);
    if (std::cmp_greater(levels, std::bit_width(std::max({width, height, depth})))) {
        throw std::runtime_error("it claims " + std::to_string(levels) +
                                 " levels, too many for its size");
    }
    return std::max(static_cast<int>(levels), 1);
}

} // namespace texq
