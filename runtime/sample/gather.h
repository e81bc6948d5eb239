// Copies located taps out of a texture, side by side, for the blend kernels. Halide emits no x86
// gather, and here a tap may also be the border colour or lie more than 2^31 bytes away.
#pragma once

#include "runtime/core/kernels.h"
#include "runtime/texture/tap_layout.h"

#include <span>

namespace texq {

// A span of addressed positions, with offsets into a TapLayout.
struct TapSpan {
    SpanOf<std::int32_t> x;
    SpanOf<std::int32_t> y;
    SpanOf<std::int32_t> offset;
    bool known_in_place = false; // saves a search for at_edge
};

// Some of a TapSpan's samples.
struct TapSlice {
    TapSlice(const TapSpan &at, const TapSpan &next, int first, int samples)
        : x(&at.x[first]), y(&at.y[first]), offset(&at.offset[first]), ahead(&next.offset[first]),
          count(samples), known_in_place(at.known_in_place) {}

    [[nodiscard]] TapSlice part(int first, int samples) const {
        TapSlice some = *this;
        some.x += first;
        some.y += first;
        some.offset += first;
        some.ahead += first;
        some.count = samples;
        return some;
    }

    const std::int32_t *x;
    const std::int32_t *y;
    const std::int32_t *offset;
    const std::int32_t *ahead; // offsets that are worth loading now, for later
    int count;
    bool known_in_place;
};

struct TapSource {
    std::span<const Level> levels;
    TapLayout layout;
    std::ptrdiff_t texel_bytes;
    bool wraps_x;
    bool wraps_y;
    Texel border;
    const std::int32_t *level_of = span_of_zeros.data(); // for samples that have no offset

    // Whether every addressed position has an offset. A hidden point has none even so.
    [[nodiscard]] bool has_no_edges() const {
        return layout.offsets.width == levels[0].width && layout.offsets.height == levels[0].height;
    }
};

// Where the kernels that fetch for themselves find each sample's top and bottom pair of taps.
struct TapPairs {
    const std::byte *top;
    const std::byte *bottom;
    const std::int32_t *offset;
};

inline bool all_in_place(const Kernels &kernels, const TapSlice &at) {
    return at.known_in_place || range_of(kernels, at.offset, at.count).least != at_edge;
}
TapPairs pairs_in_place(const TapSource &source, const TapSlice &at);
// Gathers four-byte slots, as gather_quads() does.
TapPairs gathered_pairs(const Kernels &kernels, const TapSource &source, const TapSlice &at,
                        std::byte *taps);

// Whether the samples lie so far past one edge that every tap with weight is the border colour.
bool all_in_border(const Kernels &kernels, const TapSource &source, const TapSlice &at);

// Whether samples that follow each other lie far apart, in a level that overflows the near caches.
bool is_scattered(const TapSource &source, const TapSlice &at);
// For the samples ahead.
void prefetch_every_tap(const TapSource &source, const TapSlice &at);

// One slot for each sample.
void gather_nearest(const TapSource &source, const TapSlice &at, std::byte *taps);

// Two slots for each sample's top taps, and after all of those, two for each one's bottom taps.
void gather_quads(const TapSource &source, const TapSlice &at, std::byte *taps);

} // namespace texq
