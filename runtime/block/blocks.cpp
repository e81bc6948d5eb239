#include "runtime/block/blocks.h"

#include "runtime/block/search.h"
#include "runtime/core/copy.h"

namespace texq {

namespace {

using search::batch_blocks;
using search::block_texels;

struct BlockTraits {
    const char *name;
    int bytes;
    TexelType type;
    decltype(&search::code_bc1) code = nullptr;
};

// In the order of TEXQ_BLOCK_*.
constexpr std::array<BlockTraits, TEXQ_BLOCK_EAC_RG11_SIGNED> block_traits{
    {{"BC1", 8, TexelType::u8, search::code_bc1},
     {"BC2", 16, TexelType::u8},
     {"BC3", 16, TexelType::u8, search::code_bc3},
     {"BC4", 8, TexelType::u8, search::code_bc4},
     {"signed BC4", 8, TexelType::f32},
     {"BC5", 16, TexelType::u8, search::code_bc5},
     {"signed BC5", 16, TexelType::f32},
     {"BC6H", 16, TexelType::f16, search::code_bc6h},
     {"signed BC6H", 16, TexelType::f16, search::code_bc6h},
     {"BC7", 16, TexelType::u8, search::code_bc7},
     {"ETC2", 8, TexelType::u8},
     {"ETC2", 8, TexelType::u8},
     {"ETC2", 16, TexelType::u8},
     {"EAC", 8, TexelType::u16},
     {"signed EAC", 8, TexelType::f32},
     {"EAC", 16, TexelType::u16},
     {"signed EAC", 16, TexelType::f32}}};

// One or two channels of data, where the other formats have colour.
bool holds_data(int format) {
    return (format >= TEXQ_BLOCK_BC4 && format <= TEXQ_BLOCK_BC5_SIGNED) ||
           format >= TEXQ_BLOCK_EAC_R11;
}

const BlockTraits &checked_traits(int format, const Image &image, const char *role,
                                  const void *blocks, std::size_t bytes) {
    const BlockTraits &traits =
        block_traits[in_range(format, 1, block_traits.size(), "format") - 1];
    if (image.format.type != traits.type) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " is ", image.format, "; ", traits.name, " holds ",
               name_of(traits.type), " texels");
    }
    require_pointer(blocks, "blocks");
    if (const std::uint64_t needed = compressed_bytes(format, image.width, image.height);
        bytes < needed) {
        refuse(TEXQ_ERROR_ARGUMENT, "blocks has ", bytes, " bytes, and ", image.width, "x",
               image.height, " texels of ", traits.name, " take ", needed);
    }
    return traits;
}

// The part of an image that one block covers.
Image block_of(const Image &image, std::int64_t index) {
    const std::int64_t across = pieces(image.width, 4);
    const auto x = static_cast<int>(index % across * 4);
    const auto y = static_cast<int>(index / across * 4);
    return {
        {image.at(x, y), image.pitch, std::min(4, image.width - x), std::min(4, image.height - y)},
        image.format};
}

// Calls work(first, count) for batches of blocks in reading order, `together` of them to a task.
template <typename Work>
void for_each_batch(Context &context, const Image &image, int together, const Work &work) {
    const std::int64_t blocks = pieces(image.width, 4) * pieces(image.height, 4);
    const int task_blocks = together * batch_blocks;
    context.threads.for_each(pieces(blocks, task_blocks), [&](std::int64_t task) {
        const std::int64_t end = std::min(blocks, (task + 1) * task_blocks);
        for (std::int64_t first = task * task_blocks; first < end; first += batch_blocks) {
            work(first, static_cast<int>(std::min<std::int64_t>(batch_blocks, end - first)));
        }
    });
}

// Texels past the image's edges repeat the last ones. Grey fills red, green and blue if it
// `spreads`.
template <typename Channel, int Channels>
void gather_block(const Image &block, bool spreads, search::Given &given, int lane) {
    constexpr int words = sizeof(Channel);
    for (int texel = 0; texel < block_texels; ++texel) {
        std::array<Channel, 4> rgba{0, 0, 0, 255};
        std::memcpy(rgba.data(),
                    block.row(std::min(texel / 4, block.height - 1)) +
                        std::min(texel % 4, block.width - 1) * Channels * sizeof(Channel),
                    Channels * sizeof(Channel));
        if (Channels < 3 && spreads) {
            rgba = {rgba[0], rgba[0], rgba[0], rgba[Channels == 2 ? 1 : 3]};
        }
        for (int word = 0; word < words; ++word) {
            std::memcpy(&given.texels[words * texel + word][lane], &rgba[2 * word], 4);
        }
    }
    given.present[lane] = ((1 << block.width) - 1) * 0x1111 & ((1 << 4 * block.height) - 1);
}

template <typename Channel>
constexpr std::array gatherers{gather_block<Channel, 1>, gather_block<Channel, 2>,
                               gather_block<Channel, 3>, gather_block<Channel, 4>};

search::Settings search_settings(const texq_compress_options &options, int format,
                                 const Format &texels) {
    check_flags(options.flags, TEXQ_COMPRESS_NORMAL_MAP);
    if (options.coder < 0 || options.coder > TEXQ_NEWEST_CODER) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "coder is ", options.coder,
               ", and this release's newest is ", TEXQ_NEWEST_CODER);
    }
    check_share(options.coverage, "coverage");
    // As for mips, a code passes if it is at least the cutoff in binary32.
    int cutoff = 0;
    while (static_cast<float>(cutoff / 255.0) < options.coverage) {
        ++cutoff;
    }
    const bool is_data = holds_data(format);
    constexpr std::array efforts{search::Effort::usual, search::Effort::fast, search::Effort::best};
    return {.effort = efforts[in_range(options.effort, 0, TEXQ_EFFORT_BEST, "effort")],
            .alpha_is_opacity = !is_data && texels.alpha != Alpha::data,
            .alpha_hides_colour = !is_data && texels.straight(),
            .is_normal_map = (options.flags & TEXQ_COMPRESS_NORMAL_MAP) != 0,
            .is_signed = format == TEXQ_BLOCK_BC6H_SIGNED,
            .cutoff = format == TEXQ_BLOCK_BC5 ? 0 : cutoff};
}

} // namespace

std::uint64_t compressed_bytes(int format, int width, int height) {
    if (format < 1 || format > std::ssize(block_traits) || std::min(width, height) < 1 ||
        std::max(width, height) > TEXQ_MAX_SIDE) {
        return 0;
    }
    return pieces(width, 4) * pieces(height, 4) * block_traits[format - 1].bytes;
}

void compress(Context &context, const Image &source, int format,
              const texq_compress_options &options, void *blocks, std::size_t bytes) {
    const BlockTraits &traits = checked_traits(format, source, "source", blocks, bytes);
    if (traits.code == nullptr) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "texq can decompress ", traits.name,
               ", but not compress it");
    }
    const search::Settings settings = search_settings(options, format, source.format);
    const auto gather =
        (traits.type == TexelType::u8 ? gatherers<std::uint8_t>
                                      : gatherers<std::uint16_t>)[source.format.channels - 1];
    for_each_batch(context, source, 4, [&](std::int64_t first, int count) {
        search::Given given; // NOLINT(*-member-init): it is filled as far as it is read
        for (int lane = 0; lane < batch_blocks; ++lane) {
            gather(block_of(source, first + std::min(lane, count - 1)), !holds_data(format), given,
                   lane);
        }
        const search::Blocks coded = traits.code(context.kernels, given, settings);
        for (int word = 0; word < traits.bytes / 4; ++word) {
            copy_items(coded[word].data(), 4,
                       static_cast<std::byte *>(blocks) + first * traits.bytes + 4 * word,
                       traits.bytes, 4, count);
        }
    });
}

void decompress(Context &context, int format, const void *blocks, std::size_t bytes,
                const Image &destination) {
    const BlockTraits &traits = checked_traits(format, destination, "destination", blocks, bytes);
    const std::ptrdiff_t stride = 4 * destination.format.channel_bytes();
    for_each_batch(context, destination, 32, [&](std::int64_t first, int count) {
        std::array<std::uint64_t, std::size_t{2} * batch_blocks> words{};
        std::memcpy(words.data(), static_cast<const std::byte *>(blocks) + first * traits.bytes,
                    std::size_t{1} * count * traits.bytes);
        alignas(64) std::array<std::byte, largest_texel_bytes * block_texels * batch_blocks> texels;
        context.kernels.decode_blocks[format - 1](Arg(words), Arg(texels));
        if (const std::ptrdiff_t size = stride / 4;
            destination.format.channels == 2 && !holds_data(format)) {
            copy_items(&texels[3 * size], stride, &texels[size], stride, size,
                       block_texels * count);
        }
        with_texel_bytes(destination.format.texel_bytes(), [&](auto size) {
            for (int lane = 0; lane < count; ++lane) {
                const Image block = block_of(destination, first + lane);
                for (int y = 0; y < block.height; ++y) {
                    for (int x = 0; x < block.width; ++x) {
                        std::memcpy(block.row(y) + x * size,
                                    &texels[(block_texels * lane + 4 * y + x) * stride], size);
                    }
                }
            }
        });
    });
}

} // namespace texq
