// Directions: from a picture's pixels or from a caller, and to a texture's points.
#pragma once

#include "runtime/sample/footprints.h"

namespace texq {

// The picture is `width` by `height` in all.
FrameTerms frame_terms(const Optics &optics, int width, int height,
                       const texq_reproject_options &turn = {});
LookupTerms lookup_terms(const Locator &locator, const Arrangement &arrangement);

// Those of a span. Counts are whole blocks.
class Directions {
  public:
    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    Directions(const Kernels &kernels, bool has_derivatives)
        : kernels_(kernels), has_derivatives_(has_derivatives) {}

    // Both are packed.
    void take(const void *directions, const void *derivatives, int count);
    // Of a tile, whose width is a power of two.
    void of_pixels(const FrameTerms &frame, int left, int top, int width, int count);

    // `derivatives` must be null unless it has them.
    void look_up(const LookupTerms &lookup, int count, std::int32_t *faces, Points &points,
                 Derivatives *derivatives) const;

    // An array for each value, as kernels take them.
    [[nodiscard]] const float *values() const { return values_[0].data(); }

  private:
    template <std::size_t Values, typename Call> void into_arrays(int count, const Call &call);

    const Kernels &kernels_;
    bool has_derivatives_;
    SimpleSpanOf<std::int32_t> hidden_;
    std::array<SimpleSpanOf<float>, values_with_derivatives> values_;
};

} // namespace texq
