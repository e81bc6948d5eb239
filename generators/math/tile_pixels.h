// The pixels of a mesh's tile, which kernels go through row by row.
#pragma once

#include "common/kernel_contract.h"

#include <Halide.h>

namespace texq {

struct TilePixel {
    TilePixel(const Halide::Expr &index, const Halide::Expr &left, const Halide::Expr &top)
        : x(left + index % mesh_tile_side), y(top + index / mesh_tile_side) {}

    // Of the interpolant whose gradients and constant are terms(first) onwards.
    [[nodiscard]] Halide::Expr value_of(const Halide::Func &terms,
                                        const Halide::Expr &first) const {
        return terms(first) * Halide::cast<double>(x) +
               (terms(first + 1) * Halide::cast<double>(y) + terms(first + 2));
    }

    Halide::Expr x;
    Halide::Expr y;
};

// A pixel that no facet covers stands in for the `spare` one, which one does. So it widens no range
// of levels, and keeps its span on the quickest route.
inline Halide::Expr covered_pixel(const Halide::Func &facets, const Halide::Expr &index,
                                  const Halide::Expr &spare) {
    return Halide::select(facets(index) == no_facet, spare, index);
}

// Where that pixel's facet starts in a table of facet_terms numbers for each.
inline Halide::Expr facet_start(const Halide::Func &facets, const Halide::Expr &index,
                                const Halide::Expr &spare) {
    const Halide::Expr facet =
        Halide::select(facets(index) == no_facet, facets(Halide::clamp(spare, 0, span_samples - 1)),
                       facets(index));
    return Halide::unsafe_promise_clamped(facet, 0, most_facets - 1) * facet_terms;
}

} // namespace texq
