// The texels that a span's probes reach on one level, and so the way to fetch them.
#pragma once

#include "runtime/sample/sampler.h"

namespace texq {

// Where probes land on a level, wherever that is kept. The count is whole blocks.
struct Positions {
    const std::int32_t *x;
    const std::int32_t *y;
    int count;
    Box box;
    bool addressed = false;
};

// Positions with their box.
inline Positions measured(const Kernels &kernels, const std::int32_t *x, const std::int32_t *y,
                          int count, bool addressed = false) {
    Positions at{x, y, count, {}, addressed};
    kernels.box_of(Arg(x), Arg(y), count / block_samples, 1, 0, Arg(&at.box));
    return at;
}

struct PositionSpan {
    SimpleSpanOf<std::int32_t> x;
    SimpleSpanOf<std::int32_t> y;
};

enum class Route : std::uint8_t {
    in_place, // the kernels read the level itself
    window,   // they read a copy of the box of texels, in which edges are already addressed
    gather,   // they read a copy of each probe's four taps
};

// The routes that the caller can take.
struct Choices {
    bool in_place;
    int largest_window; // texels
};

struct Reach {
    // Whether every tap with weight is the border colour.
    [[nodiscard]] bool is_all_border(const Sampler &sampler) const;
    // If the positions need addressing, they move to `spare_x` and `spare_y`.
    void survey(const Sampler &sampler, const Choices &choices);

    int level;
    Positions at;
    std::int32_t *spare_x;
    std::int32_t *spare_y;
    bool must_gather = false; // then the positions are addressed, and their box means nothing

    Route route = Route::gather;
    Box texels{};               // that the positions reach
    std::array<int, 2> shift{}; // whole periods, from the level itself to those texels
};

} // namespace texq
