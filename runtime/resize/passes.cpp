#include "runtime/resize/passes.h"

#include "common/processor.h"
#include "runtime/image/address_mode.h"
#include "runtime/image/levels.h"

#include <atomic>
#include <numeric>
#include <span>
#include <utility>

namespace texq {

namespace {

constexpr std::ptrdiff_t word_bytes = 4;

// What all tiles share. A tile has line_lanes rows of pixels. The pass down goes through the
// columns of texels under it in slices, and keeps the source's rows in a ring while later pixels
// need them.
struct Passes {
    Passes(Context &context, const AddressedImage &from, const Scaling &scaling, const Image &to)
        : kernels(context.kernels), source(from), destination(to),
          codec(kernels, from.format, to.format,
                scaling.is_narrow(from.format, to.format) ? NumberCodec::Kind::narrow
                                                          : NumberCodec::Kind::floats),
          across(context.allocator, scaling, 0, from, to),
          down(context.allocator, scaling, 1, from, to),
          texel_bytes(codec.number_bytes() * from.format.channels),
          reads_codes(codec.is_narrow() && !from.format.srgb && from.paged.pages == nullptr &&
                      std::abs(from.pitch) * down.most_taps < 1 << 30) {
        constexpr std::ptrdiff_t line_bytes = 8192;
        constexpr std::ptrdiff_t ring_bytes = 1 << 18;
        const int wanted = static_cast<int>(line_bytes / texel_bytes);
        // A tile is wide enough that it shares few of its columns with the next.
        const double fitting = std::max(wanted - across.most_taps, 3 * across.most_taps) /
                               std::max(scaling.axes[0].length(), 1.0);
        const bool is_long = across.most_taps > wanted;
        tile_width = static_cast<int>(pieces(
            to.width, pieces(to.width, is_long ? 1 : std::max(static_cast<int>(fitting), 1))));
        int columns = 0;
        for (int left = 0; left < to.width; left += tile_width) {
            const auto [least, most] = across.reach_of(left, std::min(tile_width, to.width - left));
            columns = std::max(columns, most - least + 1);
        }
        columns = in_lanes(columns);
        const auto affordable = static_cast<int>(ring_bytes / (down.most_taps * texel_bytes));
        slice_width = std::min({columns, in_lanes(2 * wanted), in_lanes(std::max(affordable, 1))});

        // An odd number of cache lines, so that a column spreads over all of a cache's sets.
        const auto pitch_for = [&](int texels) {
            return in_whole_lines(texels * texel_bytes + number_slack * word_bytes) | cache_line;
        };
        slice_pitch = pitch_for(slice_width);
        tile_pitch = pitch_for(in_lanes(tile_width));
        part_bytes = {in_whole_lines(down.rules.pitch * word_bytes),
                      in_whole_lines(slice_width * from.format.texel_bytes()),
                      down.most_taps * slice_pitch,
                      line_lanes * std::max(slice_pitch, tile_pitch),
                      line_lanes * texel_bytes * columns,
                      line_lanes * texel_bytes * in_lanes(tile_width)};

        if (!reads_codes) {
            down.locate(
                [&](int row) { return slot_of(row) * static_cast<int>(slice_pitch / word_bytes); });
        }
        across.locate([&](int column) { return place_of(column); });
    }

    static int in_lanes(int count) {
        return static_cast<int>(pieces(count, line_lanes)) * line_lanes;
    }

    [[nodiscard]] int slot_of(int row) const {
        return (row - down.whole_reach.least) % down.most_taps;
    }
    [[nodiscard]] int place_of(int column) const {
        return (column - across.whole_reach.least) *
               static_cast<int>(line_lanes * texel_bytes / word_bytes);
    }

    const Kernels &kernels;
    const AddressedImage &source;
    const Image &destination;
    NumberCodec codec;
    AxisTaps across;
    AxisTaps down;
    std::ptrdiff_t texel_bytes; // as numbers
    bool reads_codes;           // straight from the source, so that there is no ring
    int tile_width;
    int slice_width;
    std::ptrdiff_t slice_pitch;
    std::ptrdiff_t tile_pitch;
    std::array<std::ptrdiff_t, 6> part_bytes{}; // of a thread's memory, as TileResizer cuts it
};

class TileResizer {
  public:
    TileResizer(const Passes &passes, std::byte *memory) : passes_(passes) {
        for (int part = 0;
             std::byte **start : {&tags_, &staged_, &ring_, &rows_, &columns_, &pixels_}) {
            *start = std::exchange(memory, memory + passes.part_bytes[part++]);
        }
    }

    void draw(int left, int top) {
        const Image &destination = passes_.destination;
        const int width = std::min(passes_.tile_width, destination.width - left);
        const int height = std::min(line_lanes, destination.height - top);
        const ValueRange reach = passes_.across.reach_of(left, width);
        const std::ptrdiff_t column_bytes = line_lanes * passes_.texel_bytes;
        for (int first = reach.least; first <= reach.most; first += passes_.slice_width) {
            const ValueRange slice{first, std::min(first + passes_.slice_width - 1, reach.most)};
            const int lanes = Passes::in_lanes((slice.most - first + 1) * channels());
            if (passes_.reads_codes) {
                pass_down_codes(slice, lanes, top, height);
            } else {
                pass_down(slice, lanes, top, height);
            }
            transpose(rows_, passes_.slice_pitch, columns_ + (first - reach.least) * column_bytes,
                      {lanes, line_lanes});
        }
        filter(passes_.across, left, columns_, passes_.place_of(reach.least), pixels_,
               {width, static_cast<int>(column_bytes / word_bytes)});
        transpose(pixels_, line_lanes * number_bytes(), rows_,
                  {line_lanes, Passes::in_lanes(width * channels()),
                   static_cast<int>(passes_.tile_pitch / number_bytes())});
        for (int row = 0; row < height; ++row) {
            passes_.codec.encode(rows_ + row * passes_.tile_pitch, channels(), width,
                                 destination.at(left, top + row));
        }
    }

  private:
    [[nodiscard]] int channels() const { return passes_.source.format.channels; }
    [[nodiscard]] std::ptrdiff_t number_bytes() const { return passes_.codec.number_bytes(); }

    void pass_down(ValueRange slice, int lanes, int top, int height) {
        const AxisTaps &down = passes_.down;
        auto *const tags = reinterpret_cast<std::int32_t *>(tags_);
        std::fill_n(tags, down.most_taps, INT32_MIN);
        const int words = static_cast<int>(lanes * number_bytes() / word_bytes);
        for (int y = top; y < top + height; ++y) {
            const auto [least, most] = down.reaches[y];
            const int ahead =
                down.reaches[std::min(y + 2, passes_.destination.height - 1)].least - least;
            for (int row = least, slot = passes_.slot_of(row); row <= most; ++row, ++slot) {
                slot = slot == down.most_taps ? 0 : slot;
                if (std::exchange(tags[slot], row) != row) {
                    ask_for(slice, row + (ahead == 0 ? 1 : ahead));
                    decode(slice, row, ring_ + slot * passes_.slice_pitch);
                }
            }
            filter(down, y, ring_, 0, rows_ + (y - top) * passes_.slice_pitch, {1, words});
        }
    }

    // Whole vectors come from the source, and what is left from a copy.
    void pass_down_codes(ValueRange slice, int lanes, int top, int height) {
        const AddressedImage &source = passes_.source;
        const int inside =
            std::min(lanes, (source.width - slice.least) * channels() / line_lanes * line_lanes);
        for (int y = top; y < top + height; ++y) {
            const ValueRange rows = passes_.down.reaches[y];
            const int direct = source.holds({{slice.least, slice.least}, rows}) ? inside : 0;
            std::byte *const to = rows_ + (y - top) * passes_.slice_pitch;
            if (direct > 0) {
                filter_codes(y, source.at(slice.least, rows.least), source.pitch, to, direct);
            }
            if (direct < lanes) {
                const Box rest{{slice.least + direct / channels(), slice.most}, rows};
                source.copy_window(rest, ring_);
                filter_codes(y, ring_ + direct % channels(),
                             std::ptrdiff_t{rest.width()} * channels(),
                             to + direct * number_bytes(), lanes - direct);
            }
        }
    }

    void filter_codes(int y, const std::byte *first_row, std::ptrdiff_t pitch, std::byte *to,
                      int lanes) {
        const AxisTaps &down = passes_.down;
        const LineRules rules = down.rules_of(y, 1);
        const std::size_t start = static_cast<std::size_t>(rules.pitch) * y;
        auto *const offsets = reinterpret_cast<std::int32_t *>(tags_);
        std::transform(&down.entries[start], &down.entries[start] + rules.pitch, offsets,
                       [&](int row) {
                           return static_cast<std::int32_t>((row - down.reaches[y].least) * pitch);
                       });
        run(2, rules, {first_row, 0, offsets, &down.weights[start]}, to, {1, lanes / 2});
    }

    // The processor cannot guess at rows that are so short.
    void ask_for(ValueRange slice, int row) const {
        const AddressedImage &source = passes_.source;
        if (row < 0 || row >= source.height || source.paged.pages != nullptr) {
            return;
        }
        const std::byte *const end = source.at(std::clamp(slice.most + 1, 0, source.width), row);
        for (const std::byte *line = source.at(std::clamp(slice.least, 0, source.width), row);
             line < end; line += cache_line) {
            texq::prefetch(line);
        }
    }

    void decode(ValueRange slice, int row, std::byte *numbers) {
        const Box texels{slice, {row, row}};
        const bool inside = passes_.source.holds(texels) && passes_.source.paged.pages == nullptr;
        if (!inside) {
            passes_.source.copy_window(texels, staged_);
        }
        passes_.codec.decode(inside ? passes_.source.at(slice.least, row) : staged_, texels.width(),
                             numbers);
    }

    void filter(const AxisTaps &taps, int first, const std::byte *lines, int origin, std::byte *to,
                Rows shape) const {
        const LineRules rules = taps.rules_of(first, shape.count);
        const std::size_t start = static_cast<std::size_t>(rules.pitch) * first;
        run(passes_.codec.is_narrow() ? 1 : 0, rules,
            {lines, origin, &taps.entries[start], &taps.weights[start]}, to, shape);
    }

    struct Lines {
        const std::byte *start;
        int origin;
        const std::int32_t *entries;
        const std::uint32_t *weights;
    };

    void run(int kernel, const LineRules &rules, const Lines &lines, std::byte *to,
             Rows shape) const {
        passes_.kernels.filter_lines[kernel](
            Arg(lines.start), lines.origin, Arg(lines.entries), Arg(lines.weights), rules.pitch,
            rules.runs, rules.run, rules.first_inner, rules.inner, static_cast<int>(rules.limit),
            rules.keeps_peaks, Arg(to, shape));
    }

    void transpose(const std::byte *from, std::ptrdiff_t pitch, std::byte *to, Rows shape) const {
        passes_.kernels.transpose[passes_.codec.is_narrow() ? 1 : 0](
            Arg(from), static_cast<int>(pitch), Arg(to, shape));
    }

    const Passes &passes_;
    std::byte *tags_ = nullptr; // the source's row in each of the ring's slots, or offsets of rows
    std::byte *staged_ = nullptr;  // texels that pass an edge
    std::byte *ring_ = nullptr;    // decoded rows of a slice
    std::byte *rows_ = nullptr;    // a slice after the pass down, and at last the tile
    std::byte *columns_ = nullptr; // all the slices, on their side
    std::byte *pixels_ = nullptr;  // the tile, on its side
};

} // namespace

void filter_in_passes(Context &context, const AddressedImage &source, const Scaling &scaling,
                      const Image &destination) {
    const Passes passes(context, source, scaling, destination);
    const std::int64_t columns = pieces(destination.width, passes.tile_width);
    const std::int64_t tiles = columns * pieces(destination.height, line_lanes);
    const std::int64_t work = std::int64_t{destination.width} * destination.height *
                              std::max(passes.down.most_taps / 4, 1);
    const std::int64_t workers =
        std::min({std::int64_t{context.threads.size()}, tiles, pieces(work, 2 * task_samples)});
    const std::ptrdiff_t bytes = std::reduce(passes.part_bytes.begin(), passes.part_bytes.end());
    const Scratch::Loan loan(context.scratch, context.allocator, workers * bytes);
    std::atomic<std::int64_t> next = 0;
    context.threads.for_each(workers, [&](std::int64_t worker) {
        std::byte *const memory = loan.data() + worker * bytes;
        // Spare lanes hold what they find, and denormals there would be slow.
        std::memset(memory, 0, bytes);
        TileResizer resizer(passes, memory);
        for (std::int64_t tile = next++; tile < tiles; tile = next++) {
            resizer.draw(static_cast<int>(tile % columns) * passes.tile_width,
                         static_cast<int>(tile / columns) * line_lanes);
        }
    });
}

} // namespace texq
