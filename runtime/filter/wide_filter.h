// The filters with more taps than a quad, from a window of decoded texels. Counts are whole blocks.
#pragma once

#include "runtime/filter/number_window.h"
#include "runtime/sample/footprints.h"
#include "runtime/sample/hints.h"

namespace texq {

// Whether bicubic samples can be tried here, before the general route.
bool has_fast_bicubic(const Sampler &sampler);

class WideFilter {
  public:
    // Memory that is idle while it works. The stack has too little for more.
    struct Room {
        NumberWindow::Texels &texels;
        SlotSpan &sums;
        SlotSpan &lower;
        SlotSpan &upper;
    };

    WideFilter(const Sampler &sampler, TexelFilter kind, const Room &room);

    // At positions on level 0, before addressing. False if bicubic samples meet texels that need
    // the general route.
    [[nodiscard]] bool filter(const Positions &at, std::byte *results);
    // Sharp samples with any footprints, which have those positions.
    void filter(const Samples &samples, const Positions &at, std::byte *results);

  private:
    // These fill the sums and the bounds from sample `first` on.
    bool add_squares(const Positions &at, int first, bool wants_sums);
    bool add_gathered(const Positions &at, int first, bool wants_sums);
    bool add_from_window(const Positions &at, int first, int texels, int pitch, bool wants_sums);

    [[nodiscard]] Box taps_of(const Box &positions) const;
    [[nodiscard]] bool suits_bicubic(int texels) const;
    void settle(const float *totals, int count, std::byte *results);

    const Sampler &sampler_;
    const Kernels &kernels_;
    TexelFilter kind_;
    int side_;
    NumberWindow window_;
    SimpleSpanOf<std::int32_t> offsets_;
    SlotSpan &sums_;
    SlotSpan &lower_;
    SlotSpan &upper_;
};

// Whether the border's own bits are what filtering nothing but the border gives.
bool keeps_border(const Sampler &sampler);

} // namespace texq
