// KTX2 and DDS files with seeded damage, each of which must be read or be refused with a reason.
// The environment's TEXQ_FUZZ_ROUNDS sets how many of each kind there are.
#include "io/block/block_coder.h"
#include "io/picture/codecs.h"
#include "io/texture/dds_formats.h"
#include "io/texture/gpu_levels.h"
#include "io/texture/ktx2_layout.h"
#include "tests/io/made_files.h"
#include "tests/support/calls.h"
#include "tests/support/guarded.h"

#include <zstd.h>

#include <bit>
#include <set>
#include <sstream>

namespace texq::test {
namespace {

int fuzz_rounds() {
    const char *const asked = std::getenv("TEXQ_FUZZ_ROUNDS");
    return asked == nullptr ? 2000 : std::stoi(asked);
}

template <typename Choices> auto one_of(Random &random, const Choices &choices) {
    return choices[random.below(static_cast<int>(choices.size()))];
}

// It has runs, so that zstd and zlib find matches.
std::string runs_of_noise(Random &random, std::size_t count) {
    std::string bytes;
    while (bytes.size() < count) {
        bytes.append(random.among({1, 1, 1, 1, 1, 1, 1, 9}), static_cast<char>(random.bits()));
    }
    return bytes.substr(0, count);
}

// All that an API has and texq reads. ASTC's decoder is slow to start, so it is drawn less often.
class FormatPool {
  public:
    explicit FormatPool(GpuApi api) {
        for (const std::uint32_t first : {0, 1000066000, 1000340000, 1000470000}) {
            for (std::uint32_t number = first; number < first + 200; ++number) {
                try {
                    add(find_gpu_format(api, number));
                } catch (const std::runtime_error &) {
                    refused_.push_back(number);
                }
            }
        }
    }

    [[nodiscard]] GpuFormat draw(Random &random) const {
        if (random.below(100) == 0 && !astc_.empty()) {
            return one_of(random, astc_);
        }
        return one_of(random, random.below(3) == 0 ? plain_ : blocks_);
    }
    [[nodiscard]] std::uint32_t refused_number(Random &random) const {
        return one_of(random, refused_);
    }

  private:
    void add(const GpuFormat &format) {
        if (format.block.is_astc()) {
            astc_.push_back(format);
        } else {
            (format.block.compressed() ? blocks_ : plain_).push_back(format);
        }
    }

    std::vector<GpuFormat> plain_;
    std::vector<GpuFormat> blocks_;
    std::vector<GpuFormat> astc_;
    std::vector<std::uint32_t> refused_;
};

struct SoundFile {
    std::string bytes;
    std::size_t head_bytes;         // before the first texel
    std::vector<std::size_t> vital; // where the words lie that decide its layout
    std::size_t format_at;
    std::array<std::uint32_t, 2> other_formats;
};

StoredChain random_chain(Random &random, const GpuFormat &format) {
    StoredChain chain{format, 0, 1 + random.below(21), 1 + random.below(21)};
    chain.stack = {random.among({1, 1, 6}), random.among({1, 1, 2, 3})};
    chain.height = chain.stack.faces == 6 ? chain.width : chain.height;
    chain.stack.depth = chain.stack.slices() == 1 ? random.among({0, 0, 2, 9}) : 0;
    const unsigned longest = std::max({chain.width, chain.height, chain.stack.depth});
    chain.levels.resize(1 + random.below(static_cast<int>(std::bit_width(longest))));
    return chain;
}

std::string supercompressed(const std::string &plain, Supercompression scheme) {
    if (scheme != Supercompression::zstd) {
        return scheme == Supercompression::zlib ? deflated(plain) : plain;
    }
    std::string packed(ZSTD_compressBound(plain.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
    return packed;
}

std::string random_pairs(Random &random, bool is_cube) {
    std::string pairs;
    for (const std::string &pair :
         {"KTXorientation\0"s + (is_cube ? "rd" : random.among({"rd", "ru", "ld", "lu"})),
          "KTXswizzle\0"s + random.among({"rgba", "bgr1", "rrrg", "aaa1", "01ab", "1111"}),
          "KTXwriter\0a name that is longer than any value that matters"s}) {
        if (random.below(3) == 0) {
            pairs += stored_as<std::uint32_t>({std::uint32_t(pair.size() + 1)}) + pair;
            pairs.resize(pairs.size() / 4 * 4 + 4);
        }
    }
    return pairs;
}

SoundFile sound_ktx2(Random &random) {
    static const FormatPool pool(&GpuFormat::vulkan);
    using enum Supercompression;
    const StoredChain chain = random_chain(random, pool.draw(random));
    const Supercompression scheme = random.among({none, none, zstd, zstd, zlib});
    const std::string pairs = random_pairs(random, chain.stack.faces == 6);
    ktx2::Descriptor descriptor{.total_bytes = sizeof(ktx2::Descriptor)};
    descriptor.primaries = random.below(12);
    descriptor.transfer = random.among({1, 2, random.below(20)});
    descriptor.flags = random.below(2);

    ktx2::Header header{.vulkan_format = chain.format.vulkan, .type_size = 1};
    header.width = chain.width;
    header.height = chain.height;
    header.depth = chain.stack.depth;
    header.layers = chain.stack.layers == 1 ? random.below(2) : chain.stack.layers;
    header.faces = chain.stack.faces;
    header.levels = chain.levels.size();
    header.supercompression = static_cast<std::uint32_t>(scheme);
    header.descriptor_offset = sizeof header + header.levels * sizeof(ktx2::Level);
    header.descriptor_bytes = sizeof descriptor;
    header.pairs_offset = header.descriptor_offset + header.descriptor_bytes;
    header.pairs_bytes = pairs.size();

    const std::size_t head_bytes = header.pairs_offset + header.pairs_bytes;
    std::vector<ktx2::Level> index(header.levels);
    std::string body;
    for (int level = static_cast<int>(header.levels); level-- > 0;) {
        const std::uint64_t bytes = chain.slice_bytes(level) * chain.slices(level);
        const std::string stored = supercompressed(runs_of_noise(random, bytes), scheme);
        index[level] = {head_bytes + body.size(), stored.size(), bytes};
        body += stored;
    }
    // The header from the width on, level 0's place, the curve, and the first pair's length.
    return {stored_as(std::vector{header}) + stored_as(index) + stored_as(std::vector{descriptor}) +
                pairs + body,
            head_bytes,
            {20, 24, 28, 32, 36, 40, 44, 48, 56, 60, 80, 84, 88, 92, header.descriptor_offset + 12,
             header.pairs_offset},
            offsetof(ktx2::Header, vulkan_format),
            {pool.draw(random).vulkan, pool.refused_number(random)}};
}

std::uint32_t legacy_code(Random &random) {
    constexpr std::string_view codes = "DXT1DXT2DXT3DXT4DXT5RXGBATI1BC4SATI2BC5SBC6HBC7LETC1ETCS"
                                       "ETCPETCUETCAETCTEAR EARG";
    return random.below(4) == 0 ? random.among({21, 23, 31, 36, 60, 110, 113, 116})
                                : dds::code(codes.substr(4 * random.below(codes.size() / 4)));
}

dds::Header legacy_header(Random &random) {
    using namespace dds;
    const auto masked = [](std::uint32_t flags, std::uint32_t bits,
                           const std::array<std::uint32_t, 4> &masks) {
        return Header{.format_flags = flags, .format_code = 0, .texel_bits = bits, .masks = masks};
    };
    if (random.below(2) == 0) {
        return {.format_code = legacy_code(random)};
    }
    return random.among(
        {masked(has_colour_masks, 16, {0xF800, 0x7E0, 0x1F}),
         masked(has_colour_masks, 24, {0xFF0000, 0xFF00, 0xFF}),
         masked(has_colour_masks | has_alpha_mask, 32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}),
         masked(has_colour_masks, 32, {0xFFFFFFFF}),
         masked(has_grey_mask | has_alpha_mask, 8, {0xF, 0, 0, 0xF0}),
         masked(has_only_alpha, 8, {0, 0, 0, 0xFF}), masked(has_bump_masks, 16, {0xFF, 0xFF00}),
         masked(has_bump_and_grey_masks, 16, {0x1F, 0x3E0, 0xFC00})});
}

SoundFile sound_dds(Random &random) {
    static const FormatPool pool(&GpuFormat::dxgi);
    const bool is_legacy = random.below(2) == 0;
    dds::Header header = is_legacy ? legacy_header(random) : dds::Header{};
    StoredChain chain =
        random_chain(random, is_legacy ? dds::legacy_texels(header).format : pool.draw(random));
    if (header.texel_bits != 0 && random.below(2) == 0) {
        chain.format.row_alignment = 4;
    }
    header.flags = dds::has_pitch;
    header.width = chain.width;
    header.height = chain.height;
    header.pitch_or_size = chain.format.row_bytes(chain.width);
    header.levels = chain.levels.size();
    header.depth = chain.stack.depth;
    header.abilities[1] = (chain.stack.faces == 6 ? 0xFE00 : 0) | (header.depth > 0 ? 0x200000 : 0);

    // The flags, the shape, the levels, the kind of format with its masks, and the faces.
    SoundFile file{stored_as(std::vector{header}),
                   0,
                   {8, 12, 16, 20, 24, 28, 80, 88, 92, 96, 100, 104, 112},
                   offsetof(dds::Header, format_code),
                   {legacy_code(random), dds::code("DX10")}};
    if (is_legacy) {
        chain.stack.layers = 1;
    } else {
        dds::Dx10Header extra{chain.format.dxgi};
        extra.flags = chain.stack.faces == 6 ? 4 : 0;
        extra.layers = chain.stack.layers;
        extra.dimension = header.depth > 0 ? 4 : 3;
        extra.alpha_mode = random.below(5);
        file.bytes += stored_as(std::vector{extra});
        file.vital = {12, 16, 24, 28, 80, 112, 132, 136, 140, 144};
        file.format_at = sizeof header;
        file.other_formats = {pool.draw(random).dxgi, pool.refused_number(random)};
    }
    file.head_bytes = file.bytes.size();
    for (int level = 0; level < std::ssize(chain.levels); ++level) {
        file.bytes += runs_of_noise(random, chain.slice_bytes(level) * chain.slices(level));
    }
    return file;
}

std::uint32_t wrong_word(Random &random, std::uint32_t right, std::uint32_t length) {
    const std::uint32_t power = 1U << random.below(32);
    const std::uint32_t small = random.below(9);
    return random.among<std::uint32_t>({0, small, right + small - 4, right / 2, right * 2,
                                        right ^ power, power, power - 1, ~small, length - small,
                                        TEXQ_MAX_SIDE + small - 4, random.bits()});
}

std::string with_damage(Random &random, const SoundFile &sound) {
    std::string bytes = sound.bytes;
    const auto length = static_cast<int>(bytes.size());
    const auto head_bytes = static_cast<int>(sound.head_bytes);
    const auto put = [&](std::size_t at, std::uint32_t word) {
        bytes.replace(at, 4, stored_as<std::uint32_t>({word}));
    };
    const auto spoil = [&](std::size_t at) {
        std::uint32_t word = 0;
        bytes.copy(reinterpret_cast<char *>(&word), 4, at);
        put(at, wrong_word(random, word, length));
    };
    for (int count = random.among({1, 1, 2, 4}); count > 0; --count) {
        switch (random.below(8)) {
        case 0:
            put(sound.format_at, one_of(random, sound.other_formats));
            break;
        case 1:
            spoil(4 * random.below(head_bytes / 4));
            break;
        case 2:
            bytes[random.below(head_bytes)] = static_cast<char>(random.bits());
            break;
        case 3:
            bytes[head_bytes + random.below(length - head_bytes)] ^= '\x55';
            break;
        default:
            spoil(one_of(random, sound.vital));
        }
    }
    // A longer file lets a false size past the first checks.
    if (const int change = random.below(8); change < 2) {
        bytes.resize(
            change == 0 ? random.among({random.below(head_bytes), random.below(length), length - 1})
                        : length + random.among({1, 1000, 300000}));
    }
    return bytes;
}

// Whether each level has the size that follows from the first, for all its slices.
bool has_whole_chain(const ImageFile &image) {
    const std::vector<Pixels> &levels = image.picture().levels;
    const Stacking &stack = image.parts.front().stack;
    for (int index = 0; const Pixels &level : levels) {
        if (level.width != std::max(1, levels.front().width >> index) ||
            level.height != stack.on(index).slices() *
                                std::max(1, levels.front().height / stack.slices() >> index)) {
            return false;
        }
        ++index;
    }
    return !levels.empty();
}

class DamagedTextures {
  protected:
    using Reader = decltype(&read_ktx2);

    void read_many(Reader read, SoundFile (*make)(Random &)) {
        const int rounds = fuzz_rounds();
        int refusals = 0;
        for (int round = 0; round < rounds; ++round) {
            BOOST_TEST_CHECKPOINT("round " << round);
            BOOST_TEST_INFO_SCOPE("round " << round);
            Random random(round);
            const SoundFile sound = make(random);
            // Damage to a file that was refused anyway would show little.
            if (round % 8 == 0) {
                BOOST_REQUIRE_EQUAL(refusal(read, sound.bytes, {.stacks = true}), "");
            }
            const std::string damaged = with_damage(random, sound);
            const ReadOptions options{
                .budget = MemoryBudget(random.among({1 << 12, 1 << 20, 1 << 20, 1 << 20}),
                                       [this](std::int64_t bytes) { held_ += bytes; }),
                .stored_levels = random.below(8) != 0,
                .stacks = random.below(16) != 0};
            if (const std::string reason = refusal(read, damaged, options); !reason.empty()) {
                reasons_.insert(reason);
                ++refusals;
            }
            BOOST_REQUIRE_EQUAL(held_, 0);
        }
        BOOST_TEST_MESSAGE(rounds - refusals << " were read and " << refusals << " refused");
        BOOST_TEST(refusals > rounds / 10);
        BOOST_TEST(rounds - refusals > rounds / 10);
    }

    // So that the damage keeps reaching these checks.
    void expect_reasons(std::initializer_list<const char *> parts) const {
        for (const char *const part : parts) {
            const auto has_part = [&](const std::string &reason) { return holds(reason, part); };
            BOOST_TEST(std::ranges::any_of(reasons_, has_part), "no refusal says " << part);
        }
    }

  private:
    // Empty if the file is read. Any other kind of exception fails the test.
    static std::string refusal(Reader read, const std::string &file, ReadOptions options) {
        std::istringstream in(file);
        options.context = best_context();
        try {
            BOOST_REQUIRE(has_whole_chain(read(in, options)));
            return "";
        } catch (const std::runtime_error &failure) {
            BOOST_REQUIRE(*failure.what() != '\0');
            return failure.what();
        }
    }

    std::int64_t held_ = 0;
    std::set<std::string> reasons_;
};

// The coder takes packed rows, so they are guarded as one.
Pixels guardable_row(const std::string &bytes) {
    const Pixels row(static_cast<int>(bytes.size()), 1, grey8);
    std::memcpy(row.data(), bytes.data(), bytes.size());
    return row;
}

// Sanitizers cannot see into the kernels or astcenc, but a guard page can.
void decode_between_guards(Random &random, const BlockFormat &block, texq_context *context,
                           int rounds) {
    const TexelFormat texel{block.traits().type};
    const BlockCoder coder(block, texel, context);
    for (int round = 0; round < rounds; ++round) {
        BOOST_TEST_INFO_SCOPE(block.name() << ", round " << round);
        const Pixels expected(1 + random.below(90), 1 + random.below(26), texel);
        const Pixels blocks = guardable_row(runs_of_noise(
            random, block.across(expected.width) * block.down(expected.height) * block.bytes()));
        // The two start unlike, so a texel that is left unwritten shows.
        std::memset(expected.data(), 0, expected.size());
        coder.decode(blocks.data(), expected);
        const Guarded input(blocks, random);
        const Guarded output(guardable_row(std::string(expected.size(), '\1')), random);
        const Pixels actual(
            expected.width, expected.height, texel,
            {std::shared_ptr<std::byte[]>(), static_cast<std::byte *>(output.image().pixels)});
        coder.decode(static_cast<const std::byte *>(input.image().pixels), actual);
        BOOST_REQUIRE(std::memcmp(output.content().data(), expected.data(), expected.size()) == 0);
    }
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(damaged_textures, DamagedTextures)

BOOST_AUTO_TEST_CASE(ktx2_is_read_or_refused) {
    read_many(read_ktx2, sound_ktx2);
    expect_reasons({"the file is truncated", "too short for", "does not decompress to its size",
                    "does not fit its faces", "too many for its size", "six square ones",
                    "rows in all", "past the limits", "--max-memory", "cannot be read"});
}

BOOST_AUTO_TEST_CASE(dds_is_read_or_refused) {
    read_many(read_dds, sound_dds);
    expect_reasons({"the file is truncated", "too short for", "too many for its size",
                    "lacks some of its six faces", "rows in all", "past the limits", "--max-memory",
                    "has gaps", "3D texture"});
}

BOOST_AUTO_TEST_CASE(any_blocks_decode_within_their_buffers) {
    Random random(1);
    const int rounds = 1 + fuzz_rounds() / 500;
    for (std::size_t number = 1; number < codec_traits.size(); ++number) {
        const BlockFormat block = four_by_four(static_cast<BlockCodec>(number));
        if (block.is_astc()) {
            for (const auto &[width, height] : astc_sizes) {
                decode_between_guards(random, {block.codec, width, height}, best_context(), rounds);
            }
            continue;
        }
        for (const ContextHandle &context : all_contexts()) {
            decode_between_guards(random, block, context.get(), rounds);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
