// The steps that the search for every format takes, on one batch of blocks.
#pragma once

#include "common/block_search.h"
#include "common/bptc.h"
#include "runtime/core/kernels.h"

namespace texq::search {

// In rising order.
enum class Effort : std::uint8_t { fast, usual, best };

template <typename T> T by_effort(Effort effort, T fast, T usual, T best) {
    return std::array{fast, usual, best}[static_cast<int>(effort)];
}

// A batch's texels as the caller has them: RGBA8 in the first 16 rows, or halves.
struct Given {
    Colours texels;
    Row present; // a bit for each texel that lies in the image
};

struct Settings {
    Effort effort;
    bool alpha_is_opacity;
    bool alpha_hides_colour;
    bool is_normal_map;
    bool is_signed;
    int cutoff; // the least code that passes an alpha test, or 0
};

constexpr int rgb = 7;
constexpr int rgba = 15;
constexpr int only_alpha = 8;

// What a format lets a line be.
struct LineRules {
    int channels; // a bit for each
    int steps;
    std::array<std::int32_t, 4> bits;
    Parities parities = Parities::none;
    int cutoff = 0;
    int margin = 0;
};

// How long to work on a line.
struct Polish {
    int rounds;
    int stretches;
};

// Where a block's bits come from, in their order.
class Layout {
  public:
    // The header is the block's lowest bits.
    Layout(std::uint32_t header, int header_bits) : header_(header), place_(header_bits) {}

    void add(int row, int lowest, int count);
    // Ends are counted through all the lines.
    void add_end(int end, int channel, int lowest, int count);
    void add_indices(int stream, int count);

  private:
    friend class Search;

    std::uint32_t header_;
    int place_;
    int count_ = 0;
    std::array<BitRun, 40> runs_{};
};

// Kernels read one and write the other.
template <typename State> class Alternating {
  public:
    [[nodiscard]] const State &now() const { return states_[which_]; }
    // The state before is `before`, and the next is made by step(before, after).
    template <typename Step> void advance(const State &before, const Step &step) {
        step(Arg(&before), Arg(&states_[1 - which_]));
        which_ = 1 - which_;
    }

  private:
    std::array<State, 2> states_;
    int which_ = 0;
};

// One subset's weights, and its best line so far.
class LineFit {
  public:
    // It starts with the indices that two far texels give.
    void start(const Kernels &kernels, const Texels &texels, const Row &subset,
               const LineRules &rules);
    // The ends lie `from` and `to` 64ths along the line.
    void fit(const Indices &indices, int least, int most, int from = 0, int to = 64);
    void try_ends(const Ends &ends);
    // The same, but it forgets the lines before.
    void try_only(const Ends &ends, bool can_store = true);
    // For formats with ends of up to 8 bits.
    void polish(const Polish &how);

    [[nodiscard]] const Line &line() const { return line_.now(); }
    [[nodiscard]] const Ideal &ideal() const { return ideal_; }

  private:
    void advance(const Line &before, const Ends &ends, bool can_store);
    void try_fit(const Indices &indices, int from, int to);

    const Kernels *kernels_;
    const Texels *texels_;
    LineRules rules_;
    Colours weights_;
    Alternating<Line> line_;
    Ideal ideal_;
};

// A batch's texels, and the best blocks for them so far.
class Search {
  public:
    explicit Search(const Kernels &table);

    // `lone` is a channel that is coded by itself, or -1. BC1's texels are clear below
    // `clear_below`.
    void load_bytes(const Given &given, const Settings &settings, int lone = -1,
                    int clear_below = 0);
    [[nodiscard]] bool has_any(Wanted wanted) const;

    void score_partitions(int subsets, int channels);
    // Of the first `count` partitions, the best or else the one after the last.
    const Partition &next_partition(int count, bool is_first);

    // Of the lines from `first`.
    void join_indices(int stream, int first, int count, int bits);
    void keep_block(const Layout &layout, int lines, Wanted wanted);
    [[nodiscard]] const Coded &best() const { return *best_; }

    static const Row whole_block;

    const Kernels &kernels;
    Texels texels;
    Fields fields;

  private:
    const bptc::SubsetTable *table_ = nullptr;
    Rows<bptc::partition_count> keys_;
    Alternating<Partition> partition_;
    Alternating<Coded> coded_;
    const Coded *best_;
};

// Each gives a batch's blocks, of up to four words.
using Blocks = Rows<4>;
Blocks code_bc1(const Kernels &kernels, const Given &given, const Settings &settings);
Blocks code_bc3(const Kernels &kernels, const Given &given, const Settings &settings);
Blocks code_bc4(const Kernels &kernels, const Given &given, const Settings &settings);
Blocks code_bc5(const Kernels &kernels, const Given &given, const Settings &settings);
Blocks code_bc6h(const Kernels &kernels, const Given &given, const Settings &settings);
Blocks code_bc7(const Kernels &kernels, const Given &given, const Settings &settings);

} // namespace texq::search
