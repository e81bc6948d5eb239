// The taps and weights of a resize's pixels along one axis: "Taps" in docs/sharp-arithmetic.md.
#pragma once

#include "common/resampling.h"
#include "runtime/core/table.h"
#include "runtime/image/window.h"
#include "runtime/resize/scaling.h"

namespace texq {

// Tables as the kernels of generators/resize/ take them. Entries start as the indices of texels,
// before addressing.
struct AxisTaps {
    // `axis` is 0 across, and 1 down.
    AxisTaps(const Allocator &allocator, const Scaling &scaling, int axis,
             const AddressedImage &source, const Image &destination);

    // The texels that some pixels read, and rules that go through no more taps than they have.
    [[nodiscard]] ValueRange reach_of(int first, int count) const;
    [[nodiscard]] LineRules rules_of(int first, int count) const;

    // For the kernels, which find a line by place(index).
    template <typename Place> void locate(const Place &place) {
        std::transform(entries.begin(), entries.end(), entries.begin(), place);
    }

    Table<ValueRange> reaches;
    Table<std::int32_t> entries;
    Table<std::uint32_t> weights; // with the same pitch
    LineRules rules{};
    int most_taps = 1;
    ValueRange whole_reach{};

  private:
    [[nodiscard]] LineRules rules_for(int taps) const;

    bool narrow_;
};

// The texel that a pixel copies, before addressing.
int nearest_texel(const Scaling &scaling, int axis, int pixel);

} // namespace texq
