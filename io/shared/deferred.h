// Images whose texels are made a piece at a time, when they are asked for.
#pragma once

#include "io/shared/memory_budget.h"

namespace texq {

struct Window {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Window &) const = default;
};

// Empty if they do not meet.
Window overlap(const Window &a, const Window &b);

// Calls visit(tile) for each tile of `whole`, from its corner on, that `wanted` meets.
void for_each_tile(const Window &whole, int tile_width, int tile_height, const Window &wanted,
                   const std::function<void(const Window &)> &visit);

// Copies what two held images share. Each lies at its window.
void copy_overlap(const Pixels &from, const Window &from_window, const Pixels &to,
                  const Window &to_window);

// What went wrong while a piece was made, which is no fault of whatever asked for it.
class PieceFailure : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

// These take any image.

// Fills `to` with the bytes from (left, top).
void copy_piece(const Pixels &from, int left, int top, const Pixels &to);
// In memory. Whole rows of a held image are not copied.
Pixels piece_of(const Pixels &from, const Window &piece);
// A deferred image of the same texels.
Pixels deferred(const Pixels &pixels);
// An image in another format, of which make(from, to) fills any piece from the same piece of the
// source. It is deferred if the source is.
Pixels derived(const Pixels &source, const TexelFormat &format, const MemoryBudget &budget,
               const std::function<void(const Pixels &, const Pixels &)> &make);
// In place, by work on any piece.
void change(Pixels &pixels, const std::function<void(const Pixels &)> &work);
// Calls look(piece, left, top) for a held image, or on any threads for each tile of a deferred one.
using Look = std::function<void(const Pixels &, int, int)>;
void look_at_all(const Pixels &pixels, int threads, const Look &look);
// The same, but for a deferred image it is called whenever a piece is made.
void look_when_read(Pixels &pixels, const Look &look);

// Fills a piece by work that is right only some way inside its edges. make(window) gives the texels
// of the piece with that margin, as far as an image of the size of `whole` goes.
void fill_with_margin(const Pixels &to, int left, int top, const Pixels &whole, int margin,
                      const std::function<Pixels(const Window &)> &make);

// From a function that can only fill whole tiles, which end at the image's edges.
Pixels from_tiles(int width, int height, const Supply &tiles);

inline Pixels converted(texq_context *context, const Pixels &source, const TexelFormat &format,
                        const MemoryBudget &budget) {
    return derived(source, format, budget,
                   [context](const Pixels &from, const Pixels &to) { convert(context, from, to); });
}

// In place, to a format that takes no more bytes.
void narrow(texq_context *context, Pixels &pixels, const TexelFormat &format);

// Cuts images for a writer, in reading order, and tells of its progress.
class Cutter {
  public:
    // What the writer can take: a multiple of so many rows, and whether it must have all of each.
    struct Grain {
        int rows;
        bool whole_rows;
    };

    // It will be given so many texels in all. A piece passes `most_bytes` only to keep the grain.
    Cutter(std::int64_t texels, std::uint64_t most_bytes, std::function<void(double)> progress)
        : texels_(texels), most_bytes_(most_bytes), progress_(std::move(progress)) {}

    // The layers have one size. write(window, pieces) gets the same piece of each.
    void cut(const std::vector<Pixels> &layers, Grain grain,
             const std::function<void(const Window &, const std::vector<Pixels> &)> &write);
    // For a writer that needs all of it.
    Pixels held(const Pixels &pixels, const MemoryBudget &budget);

  private:
    std::int64_t texels_;
    std::int64_t done_ = 0;
    std::uint64_t most_bytes_;
    std::function<void(double)> progress_;
};

std::int64_t texels_in(const std::vector<Pixels> &levels);

} // namespace texq
