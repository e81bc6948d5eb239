// The modes and partitions of BC6H and BC7, as the Khronos Data Format Specification gives them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace texq::bptc {

constexpr int partition_count = 64;

// A letter for each texel's subset, row by row. A capital marks the subset's anchor.
constexpr std::array<std::string_view, partition_count> two_subsets{
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB",
    "AaaaaaabaaabaabB", "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB",
    "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB", "AaaaaaababbbbbbB", "AaaaaaaaaaababbB",
    "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB", "AaaaaaaaaaaabbbB",
    "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB",
    "AaBbaaabaaabaaaa", "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa",
    "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa", "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa",
    "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba", "AabbaabbBbaabbaa",
    "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa",
    "AbBabaabbaababba", "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa",
    "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa", "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa",
    "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa", "AaBbbaabbbaaabba",
    "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB"};
constexpr std::array<std::string_view, partition_count> three_subsets{
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB",
    "AaaaaaaaBbccbbcC", "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB",
    "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC", "AaaabbBbcccccccC", "AabcaaBcaabcaabC",
    "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC", "AabBcaabCcaaccca",
    "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba",
    "AbcCaBccaabbaaaa", "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb",
    "AaccbbacBbacaacC", "AbbaaBbacaaccccC", "AabbabccabCcaabB", "AaaacaaaCcbbcccB",
    "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC", "AbcaaBcaabCaabca",
    "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC",
    "AacCaabbaaccaabB", "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB",
    "AbaBababababcccC", "AccCabbbacccabbB", "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC",
    "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC", "AaaaaaaacbBccbbC",
    "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca"};

// A subset as a word: a bit for each of its texels, and above those its anchor's number.
constexpr std::int32_t whole_block = 0xFFFF;

// Three words for each partition.
using SubsetTable = std::array<std::int32_t, std::size_t{3} * partition_count>;

constexpr SubsetTable subset_table(int subsets) {
    SubsetTable words{};
    for (int partition = 0; partition < partition_count; ++partition) {
        const std::array<std::string_view, 3> by_count{"Aaaaaaaaaaaaaaaa", two_subsets[partition],
                                                       three_subsets[partition]};
        const std::string_view letters = by_count[subsets - 1];
        for (int texel = 0; texel < 16; ++texel) {
            const bool is_anchor = letters[texel] < 'a';
            words[3 * partition + letters[texel] - (is_anchor ? 'A' : 'a')] |=
                1 << texel | (is_anchor ? texel << 16 : 0);
        }
    }
    return words;
}

// In the order that a block stores them. The counts are of bits, but for the first and `parities`.
struct Bc7Mode {
    int subsets;
    int partition_bits;
    int rotation_bits;
    int selection_bits;
    int colour_bits;
    int alpha_bits;
    int parities; // the low bits that a subset's channels share: one for both ends, or one each
    int index_bits;
    int second_index_bits;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 2, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 2, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 2, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 2, 2, 0}}};

struct Bc6hMode {
    int number; // its lowest bits
    int end_bits;
    std::array<int, 3> other_bits; // of every end but the first: a difference, if they are fewer
    // What follows the number: a channel, an end, and the lowest and highest bits in hexadecimal.
    std::string_view layout;

    [[nodiscard]] constexpr int number_bits() const { return number < 2 ? 2 : 5; }
    [[nodiscard]] constexpr int subsets() const { return number % 4 == 3 ? 1 : 2; }
    [[nodiscard]] constexpr bool has_differences() const { return other_bits[0] < end_bits; }

    // Calls each(end, channel, lowest bit, count) along the layout.
    template <typename Each> constexpr void for_each_run(const Each &each) const {
        const auto digit = [](char letter) { return letter - (letter < 'a' ? '0' : 'a' - 10); };
        for (std::size_t at = 0; at < layout.size(); at += 6) {
            const int lowest = digit(layout[at + 3]);
            each(digit(layout[at + 1]), static_cast<int>(std::string_view("rgb").find(layout[at])),
                 lowest, digit(layout[at + 4]) - lowest + 1);
        }
    }
};

constexpr std::array<Bc6hMode, 14> bc6h_modes{
    {{0,
      10,
      {5, 5, 5},
      "g2:44 b2:44 b3:44 r0:09 g0:09 b0:09 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 "
      "r2:04 b3:22 r3:04 b3:33"},
     {1,
      7,
      {6, 6, 6},
      "g2:55 g3:44 g3:55 r0:06 b3:00 b3:11 b2:44 g0:06 b2:55 b3:22 g2:44 b0:06 b3:33 b3:55 b3:44 "
      "r1:05 g2:03 g1:05 g3:03 b1:05 b2:03 r2:05 r3:05"},
     {2,
      11,
      {5, 4, 4},
      "r0:09 g0:09 b0:09 r1:04 r0:aa g2:03 g1:03 g0:aa b3:00 g3:03 b1:03 b0:aa b3:11 b2:03 r2:04 "
      "b3:22 r3:04 b3:33"},
     {6,
      11,
      {4, 5, 4},
      "r0:09 g0:09 b0:09 r1:03 r0:aa g3:44 g2:03 g1:04 g0:aa g3:03 b1:03 b0:aa b3:11 b2:03 r2:03 "
      "b3:00 b3:22 r3:03 g2:44 b3:33"},
     {10,
      11,
      {4, 4, 5},
      "r0:09 g0:09 b0:09 r1:03 r0:aa b2:44 g2:03 g1:03 g0:aa b3:00 g3:03 b1:04 b0:aa b2:03 r2:03 "
      "b3:11 b3:22 r3:03 b3:44 b3:33"},
     {14,
      9,
      {5, 5, 5},
      "r0:08 b2:44 g0:08 g2:44 b0:08 b3:44 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 "
      "r2:04 b3:22 r3:04 b3:33"},
     {18,
      8,
      {6, 5, 5},
      "r0:07 g3:44 b2:44 g0:07 b3:22 g2:44 b0:07 b3:33 b3:44 r1:05 g2:03 g1:04 b3:00 g3:03 b1:04 "
      "b3:11 b2:03 r2:05 r3:05"},
     {22,
      8,
      {5, 6, 5},
      "r0:07 b3:00 b2:44 g0:07 g2:55 g2:44 b0:07 g3:55 b3:44 r1:04 g3:44 g2:03 g1:05 g3:03 b1:04 "
      "b3:11 b2:03 r2:04 b3:22 r3:04 b3:33"},
     {26,
      8,
      {5, 5, 6},
      "r0:07 b3:11 b2:44 g0:07 b2:55 g2:44 b0:07 b3:55 b3:44 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 "
      "b1:05 b2:03 r2:04 b3:22 r3:04 b3:33"},
     {30,
      6,
      {6, 6, 6},
      "r0:05 g3:44 b3:00 b3:11 b2:44 g0:05 g2:55 b2:55 b3:22 g2:44 b0:05 g3:55 b3:33 b3:55 b3:44 "
      "r1:05 g2:03 g1:05 g3:03 b1:05 b2:03 r2:05 r3:05"},
     {3, 10, {10, 10, 10}, "r0:09 g0:09 b0:09 r1:09 g1:09 b1:09"},
     {7, 11, {9, 9, 9}, "r0:09 g0:09 b0:09 r1:08 r0:aa g1:08 g0:aa b1:08 b0:aa"},
     {11, 12, {8, 8, 8}, "r0:09 g0:09 b0:09 r1:07 r0:bb r0:aa g1:07 g0:bb g0:aa b1:07 b0:bb b0:aa"},
     {15,
      16,
      {4, 4, 4},
      "r0:09 g0:09 b0:09 r1:03 r0:ff r0:ee r0:dd r0:cc r0:bb r0:aa g1:03 g0:ff g0:ee g0:dd g0:cc "
      "g0:bb g0:aa b1:03 b0:ff b0:ee b0:dd b0:cc b0:bb b0:aa"}}};

// Of 64, for one of `steps` along a line.
constexpr int step_share(int step, int steps) {
    return (128 * step + steps - 1) / (2 * steps - 2);
}

} // namespace texq::bptc
