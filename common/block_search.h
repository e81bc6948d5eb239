// What the block coder's kernels pass to one another. A Row has one word for each block of a batch,
// so that a vector's lanes are different blocks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace texq::search {

constexpr int batch_blocks = 32;
constexpr int block_texels = 16;

struct alignas(64) Row : std::array<std::uint32_t, batch_blocks> {};
template <std::size_t Count> using Rows = std::array<Row, Count>;

template <typename Struct> constexpr int rows_in = sizeof(Struct) / sizeof(Row);
// A member's place among a struct's rows.
#define TEXQ_ROW(Struct, member)                                                                   \
    static_cast<int>(offsetof(texq::search::Struct, member) / sizeof(texq::search::Row))

// A colour is two words of signed halves: red and green, and then blue and alpha.
using Colours = Rows<std::size_t{2} * block_texels>;
using Ends = Rows<4>;
// Four bits for each texel.
using Indices = Rows<2>;

constexpr std::uint32_t no_fit = 0x7FFFFFFF;
// For a texel that lands on the wrong side of an alpha test.
constexpr int crossing_error = 1 << 26;

struct Texels {
    Colours values;
    Colours weights;
    // A bit for each texel that is not one of BC1's clear ones or BC4's 0 and 255. In the high
    // half, a bit for each that is 255.
    Row on_line;
    // In BC7, whether every alpha is 255. In BC1 and BC4, whether every texel is on the line.
    Row is_opaque;
    // BC6H's values count units of 2^shift from a floor for each channel.
    Rows<3> floors;
    Row shift;
};

// The best line so far for one subset.
struct Line {
    Row error;
    Ends ends;
    Indices indices;
    Indices latest; // those of the last ends that were tried
};

// The least-squares line for some indices.
struct Ideal {
    Ends ends; // in sixteenths
    Ends whole_ends;
    Rows<12> costs; // for each channel, what moving the first end, both and the second cost
};

struct Partition {
    Row key; // its score, above six bits of its number
    Rows<3> subsets;
};

// BC6H's ends for up to two subsets.
struct HalfEnds {
    std::array<Ends, 2> codes;
    std::array<Ends, 2> values;
};

// A line with its ends in the order that the block needs.
struct StoredLine {
    Ends ends;
    Indices indices;
    Row anchor; // a bit for the texel whose index is one bit short
    Row error;
};

// All that a block's bits are copied from.
struct Fields {
    std::array<StoredLine, 3> lines;
    std::array<Rows<2>, 2> index_streams;
    Row partition;
};

// Bits of one row of Fields, which do not cross a word of the block.
struct BitRun {
    std::int32_t row;
    std::int32_t lowest;
    std::int32_t count;
    std::int32_t place;
};

struct Coded {
    Rows<4> words;
    Row error;
};

// The blocks that a trial is for.
enum class Wanted : std::uint8_t { translucent, opaque, all };

// Which low bits the ends of a line may have, as BC7's modes allow.
enum class Parities : std::uint8_t { none, shared, separate, ones };

// Of the kernel for a line of 3, 4, 6, 8 or 16 steps.
constexpr int palette_index(int steps) {
    return steps == 16 ? 4 : steps / 2 - 1;
}

} // namespace texq::search
